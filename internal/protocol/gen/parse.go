package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// descriptionFiles is the files of package protocol that are read.
var descriptionFiles = []string{"requests.go", "setup.go", "event.go", "reply.go", "types.go", "screen.go"}

// reader reads the description from its syntax alone, so that a stale codec cannot keep it from being generated again.
type reader struct {
	description
	specs  map[string]*ast.TypeSpec
	known  map[string]*typ
	words  map[string][]string // of enums
	failed error
}

func parse(dir string) (*description, error) {
	r := &reader{specs: map[string]*ast.TypeSpec{}, words: map[string][]string{}, known: map[string]*typ{}}
	for name, kind := range map[string]kind{
		"bool": boolean, "int": integer, "int64": long, "float64": float, "string": text, "[]byte": bytes, "Value": anyValue, "Scalar": anyValue,
	} {
		r.known[name] = &typ{kind: kind, name: name}
	}
	var specs []*ast.TypeSpec
	for _, name := range descriptionFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		specs = append(specs, r.declarations(file)...)
	}
	for _, spec := range specs {
		if methods, ok := spec.Type.(*ast.InterfaceType); ok {
			r.receivers = append(r.receivers, r.readReceiver(spec, methods))
		} else {
			r.types = append(r.types, r.readType(spec.Name))
		}
	}
	return &r.description, r.failed
}

// declarations notes a file's constants, and returns the types that it defines.
func (r *reader) declarations(file *ast.File) (specs []*ast.TypeSpec) {
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				if spec.Doc == nil {
					spec.Doc = group.Doc
				}
				if !spec.Assign.IsValid() {
					r.specs[spec.Name.Name], specs = spec, append(specs, spec)
				}
			case *ast.ValueSpec:
				written := types.ExprString(spec.Values[0])
				if spec.Names[0].Name == "Version" {
					r.version = written
					continue
				}
				owner := types.ExprString(spec.Type)
				r.words[owner] = append(r.words[owner], strings.Trim(written, `"`))
			}
		}
	}
	return specs
}

func (r *reader) readType(e ast.Expr) *typ {
	name := types.ExprString(e)
	if t := r.known[name]; t != nil {
		return t
	}
	if items, ok := e.(*ast.ArrayType); ok {
		return &typ{kind: list, name: name, item: r.readType(items.Elt)}
	}
	spec := r.specs[name]
	if spec == nil || spec.Doc == nil {
		r.failed = fmt.Errorf("%s is not a documented type of the description", name)
		return r.known["Value"]
	}
	t := &typ{name: name, doc: sentence(name, spec.Doc.Text()), words: r.words[name]}
	r.known[name] = t
	switch members, isStruct := spec.Type.(*ast.StructType); {
	case isStruct:
		t.kind, t.fields = record, r.readFields(members.Fields)
	case t.words != nil:
		t.kind = enum
	case strings.HasSuffix(name, "ID"):
		t.kind = handle
	default:
		t.kind = r.readType(spec.Type).kind
	}
	return t
}

func (r *reader) readFields(written *ast.FieldList) (fields []field) {
	for _, w := range written.List {
		f := r.readField(w)
		if w.Names != nil {
			for _, name := range w.Names {
				f.goName = name.Name
				fields = append(fields, f)
			}
			continue
		}
		for _, inner := range f.fields {
			inner.kinds = f.kinds
			fields = append(fields, inner)
		}
	}
	return fields
}

// readField reads all of a field but its name.
func (r *reader) readField(w *ast.Field) field {
	f := field{doc: sentence("", w.Doc.Text()+w.Comment.Text())}
	if star, ok := w.Type.(*ast.StarExpr); ok {
		f.typ, f.pointer = r.readType(star.X), true
	} else {
		f.typ = r.readType(w.Type)
	}
	if w.Tag != nil {
		tag := reflect.StructTag(strings.Trim(w.Tag.Value, "`"))
		f.optional = tag.Get("json") == ",omitempty"
		if kinds, ok := tag.Lookup("kinds"); ok {
			f.kinds = strings.Split(kinds, ",")
		}
	}
	return f
}

func (r *reader) readReceiver(spec *ast.TypeSpec, methods *ast.InterfaceType) *receiver {
	to := &receiver{name: spec.Name.Name, doc: sentence(spec.Name.Name, spec.Doc.Text())}
	for _, method := range methods.Methods.List {
		name, signature := method.Names[0].Name, method.Type.(*ast.FuncType)
		q := request{goName: name, op: lowerFirst(name), doc: sentence(name, method.Doc.Text()), params: r.readFields(signature.Params)}
		if to.name != "Screen" {
			q.op = lowerFirst(to.name) + "." + q.op
		}
		for i, p := range q.params {
			q.params[i].optional = slices.Contains(directive(method.Doc, "optional"), p.goName)
		}
		for _, number := range directive(method.Doc, "quick") {
			q.quick, _ = strconv.Atoi(number)
		}
		if results := signature.Results.List; len(results) == 2 {
			q.result = new(r.readField(results[0]))
			q.result.optional = q.result.pointer
		}
		to.requests = append(to.requests, q)
	}
	return to
}

// directive returns the words after //weft:NAME in a comment.
func directive(doc *ast.CommentGroup, name string) []string {
	if doc == nil {
		return nil
	}
	for _, line := range doc.List {
		if words, ok := strings.CutPrefix(line.Text, "//weft:"+name+" "); ok {
			return strings.Fields(words)
		}
	}
	return nil
}

// sentence returns a Go comment without the name that it starts with, which other languages spell in their own ways.
func sentence(name, comment string) string {
	comment = strings.NewReplacer("[", "", "]", "").Replace(strings.TrimSpace(comment))
	if comment == "" {
		return ""
	}
	comment = strings.TrimPrefix(strings.TrimPrefix(comment, name+" is "), name+" ")
	return upperFirst(strings.TrimSuffix(comment, ".") + ".")
}
