package storyflow

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// kindOf returns the kind that holds a StoryFlow type.
func kindOf(t string) value.Kind {
	switch t {
	case "boolean":
		return value.Bool
	case "integer":
		return value.Int
	case "float":
		return value.Number
	case "map":
		return value.Map
	}
	return value.String
}

// shape returns the type of a declaration, parameter or character node, as a variable with no value.
func shape(j *source.JSON, typeKey string) ir.Var {
	v := ir.Var{Type: j.Get(typeKey).Str()}
	v.Kind = kindOf(v.Type)
	switch {
	case v.Kind == value.Map:
		v.ValueType = j.Get("valueType").Str()
		v.KeyKind, v.Element = kindOf(j.Get("keyType").Str()), kindOf(j.Get("valueType").Str())
	case j.Get("isArray").True():
		v.Kind, v.Element = value.List, v.Kind
	}
	return v
}

// scalar reads an authored value of type t. Text is a string key if keyed is set.
func (s *scope) scalar(b *lower.Builder, t string, j *source.JSON, keyed bool) (value.Value, *diag.Diagnostic) {
	switch kind := kindOf(t); {
	case t == "string" && keyed && j.Is(value.String):
		return s.authored(b, j.Text), nil
	case t == "image" || t == "audio":
		path, problem := s.asset(j.Str())
		if problem != nil {
			b.Note(diag.As(problem, diag.Error))
		}
		return value.OfString(path), problem
	case kind == value.Int && j.Is(value.Number):
		return value.OfInt(j.Int()), nil
	case kind == value.Bool && j.Is(value.String):
		return value.OfBool(j.Text == "true"), nil
	case !value.Fits(j.Value(), kind):
		problem := s.file.At(int(j.Offset), 1, diag.Warnf(diag.BadArgument, "%s is not of the type %s, and reads as zero", ir.Describe(j.Value()), t))
		b.Note(problem)
		return value.Convert(value.Value{}, kind), problem
	default:
		return value.Convert(j.Value(), kind), nil
	}
}

// valueFor reads an authored value for a declaration.
func (s *scope) valueFor(b *lower.Builder, decl, j *source.JSON, keyed bool) value.Value {
	v := shape(decl, "type")
	read := func(t string, j *source.JSON, keyed bool) value.Value {
		val, _ := s.scalar(b, t, j, keyed) // the checker has been told
		return val
	}
	if v.Kind < value.List {
		return read(v.Type, j, keyed)
	}
	out := value.New(v.Kind, 0)
	for item := range j.All {
		if v.Kind == value.List {
			out = value.Append(out, read(v.Type, item, keyed))
		} else {
			out = value.Put(out, read(decl.Get("keyType").Str(), item.Get("key"), false), read(decl.Get("valueType").Str(), item.Get("value"), keyed))
		}
	}
	return value.Freeze(out)
}

func localizable(decl *source.JSON) bool { return decl.Get("localizable").Str() != "false" }

func (s *scope) variable(b *lower.Builder, decl *source.JSON) ir.Var {
	v := shape(decl, "type")
	v.Name, v.Default = cmp.Or(decl.Get("name").Str(), decl.Key), s.valueFor(b, decl, decl.Get("value"), localizable(decl))
	v.In, v.Out, v.File, v.Offset, v.Declared = decl.Get("isInput").True(), decl.Get("isOutput").True(), s.file, decl.Offset, true
	v.ID = id(decl)
	if v.Type == "enum" {
		v.Choices = decl.Get("enumValues").Strings()
	}
	return v
}

// id returns what nodes call a variable.
func id(decl *source.JSON) string { return cmp.Or(decl.Key, decl.Get("id").Str()) }

// DeclareShared adds the export's globals, characters and data assets to a program.
func (e *Export) DeclareShared(b *lower.Builder) {
	b.Findings = append(b.Findings, e.Broken...)
	globals := e.files[globalsFile]
	for decl := range globals.doc.Get("variables").All {
		v := globals.variable(b, decl)
		slot := b.Global(v.Name)
		if b.Shared[slot].Type == "" {
			b.DeclareGlobal(v)
		}
		e.globals[id(decl)] = slot
	}
	characters := e.files[charactersFile]
	for j := range characters.doc.Get("characters").All {
		r := &ir.Record{Name: j.Key}
		name, _ := characters.scalar(b, "string", j.Get("name"), true)
		image, _ := characters.scalar(b, "image", j.Get("image"), true)
		addField(b, r, "", ir.Var{Name: "Name", Type: "string", Reg: ir.Reg{Kind: value.String}, Default: name})
		addField(b, r, "", ir.Var{Name: "Image", Type: "image", Reg: ir.Reg{Kind: value.String}, Default: image})
		for decl := range j.Get("variables").All {
			if v := characters.variable(b, decl); r.Field(v.Name) == nil {
				addField(b, r, id(decl), v)
			}
		}
		b.Records.Add(r.Name, r)
	}
	for entry := range e.files[indexFile].doc.Get("characters").All {
		if r := b.Records.Find(entry.Text); r != nil && entry.Key != r.Name {
			b.Records.Add(entry.Key, r)
		}
	}
	e.declareAssets(b)
}

func addField(b *lower.Builder, r *ir.Record, id string, v ir.Var) {
	v.Role, v.Record, v.ID = ir.RecordField, r, id
	v.Index = b.AddShared(v)
	r.Add(id, v)
}

// maxAncestors is how deep data assets may inherit.
const maxAncestors = 100

// declareAssets gives each asset a slot for every variable it has or inherits.
// An inherited one starts as its override or as null, which reads as the parent's.
func (e *Export) declareAssets(b *lower.Builder) {
	s := e.files[assetsFile]
	keyedOverrides := s.doc.Get("localizationVersion").Float() == 2
	docs, records := map[string]*source.JSON{}, map[string]*ir.Record{}
	for j := range s.doc.Get("dataAssets").All {
		docs[j.Key], records[j.Key] = j, &ir.Record{Name: j.Key, Asset: true}
	}
	for j := range s.doc.Get("dataAssets").All {
		r, chain := records[j.Key], []*source.JSON{j}
		for up := docs[j.Get("parent").Str()]; up != nil && len(chain) <= maxAncestors; up = docs[up.Get("parent").Str()] {
			chain = append(chain, up)
		}
		if len(chain) > maxAncestors {
			b.Note(s.file.At(int(j.Offset), 1, diag.Errorf(diag.Syntax, "the data asset %q inherits from itself, or from more than %d others", j.Key, maxAncestors)))
			chain = chain[:1]
		} else {
			r.Parent = records[j.Get("parent").Str()]
		}
		for _, level := range slices.Backward(chain) {
			for decl := range level.Get("variables").All {
				v := s.variable(b, decl)
				if override := j.Get("overrides").Get(id(decl)); override.Given() {
					v.Default = s.valueFor(b, decl, override, keyedOverrides && localizable(decl))
				} else if level != j {
					v.Default = value.Value{}
				}
				if r.FieldByID(id(decl)) == nil && r.Field(v.Name) == nil {
					addField(b, r, id(decl), v)
				}
			}
		}
		b.Records.Add(r.Name, r)
	}
}
