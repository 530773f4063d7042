package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// cTypes returns every type that a C host sees, each after those that it uses, with the lists among them.
func cTypes(d *description) []*typ {
	var all []*typ
	var add func(t *typ)
	add = func(t *typ) {
		if slices.ContainsFunc(all, func(known *typ) bool { return cName(known) == cName(t) }) {
			return
		}
		if t.kind == list {
			add(t.item)
		}
		for _, f := range t.fields {
			add(f.typ)
		}
		all = append(all, t)
	}
	byHand := []*typ{d.named("Verb"), d.named("Call"), d.named("Status"), d.named("ProjectID"), {kind: list, item: d.named("File")}}
	for _, t := range slices.Concat(inputs(d.classes()...), results(d.classes()...), byHand) {
		add(t)
	}
	for _, r := range d.classes() {
		add(d.keys(r)[0].typ)
	}
	return all
}

// cName returns the word for a type in the names of its list and its shape.
func cName(t *typ) string {
	switch {
	case t.kind == list:
		return strings.TrimSuffix(cName(t.item), "_id") + "_list"
	case t.kind == handle:
		return snake(t.class()) + "_id"
	case t.doc != "":
		return snake(t.name)
	}
	return map[kind]string{boolean: "bool", integer: "int", long: "long", float: "number", text: "text", bytes: "bytes", anyValue: "value"}[t.kind]
}

// cType returns a type as it stands before a name.
func cType(t *typ) string {
	plain, ok := map[string]string{"bool": "bool ", "int": "int32_t ", "long": "int64_t ", "number": "double ", "text": "const char *"}[cName(t)]
	if ok {
		return plain
	}
	return "weft_" + strings.TrimSuffix(cName(t), "_id") + " "
}

// cPointer returns a pointer to a constant of a type, as it stands before a name.
func cPointer(t *typ) string {
	if t.kind == text {
		return "const char *const *"
	}
	return "const " + cType(t) + "*"
}

func cDoc(o *out, doc string) {
	if doc != "" {
		o.line("/* %s */", strings.ReplaceAll(doc, "\n", "\n   "))
	}
}

// cHeaderTypes returns the types of weft.h.
func cHeaderTypes(d *description) string {
	var o out
	o.line("#define WEFT_PROTOCOL_VERSION %s", d.version)
	for _, t := range cTypes(d) {
		name := strings.TrimSpace(cType(t))
		if t.kind == handle || t.doc == "" && t.kind != list {
			continue
		}
		o.line("")
		cDoc(&o, t.doc)
		switch t.kind {
		case list:
			o.line("typedef struct { %sitems; size_t count; } %s;", cPointer(t.item), name)
		case enum:
			prefix := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, "_kind"), "_type"), "_mode")
			o.line("typedef enum {\n%s\n} %s;", join(t.words, ",\n", func(word string) string { return "  " + strings.ToUpper(prefix+"_"+word) }), name)
		case record:
			o.line("typedef struct {")
			for _, f := range t.fields {
				cField(&o, f)
			}
			o.line("} %s;", name)
		default:
			o.line("typedef int64_t %s;", name)
		}
	}
	return o.String()
}

func cField(o *out, f field) {
	declared := cType(f.typ)
	if f.pointer {
		declared = cPointer(f.typ)
	}
	line := fmt.Sprintf("  %s%s;", declared, cMember(f))
	if doc := f.fullDoc(); doc != "" {
		line += " /* " + doc + " */"
	}
	o.line("%s", line)
}

func cMember(f field) string {
	if f.goName == "Default" { // a keyword
		return "default_text"
	}
	return snake(f.goName)
}

// cSelf returns the handle that a receiver's functions take first.
func cSelf(d *description, r *receiver) field {
	keys := d.keys(r)
	return keys[len(keys)-1]
}

func cPrototype(d *description, r *receiver, q request) string {
	var params []string
	for _, p := range append([]field{cSelf(d, r)}, q.params...) {
		if p.kind == record {
			params = append(params, cPointer(p.typ)+cMember(p))
		} else {
			params = append(params, cType(p.typ)+cMember(p))
		}
	}
	switch {
	case q.result == nil:
	case q.result.optional:
		params = append(params, cPointer(q.result.typ)+"*out")
	default:
		params = append(params, cType(q.result.typ)+"*out")
	}
	return fmt.Sprintf("const weft_error *weft_%s_%s(%s)", snake(r.name), snake(q.goName), strings.Join(params, ", "))
}

// cHeaderRequests returns the functions of weft.h.
func cHeaderRequests(d *description) string {
	var o out
	for _, r := range d.classes() {
		o.line("\n/* ---- %s. %s ---- */", r.name, r.doc)
		for _, q := range r.requests {
			o.line("")
			cDoc(&o, q.doc)
			o.line("WEFT_API %s;", cPrototype(d, r, q))
		}
	}
	return o.String()
}

// cSource returns the shapes of those types and the bodies of those functions.
func cSource(d *description) string {
	var o out
	o.line("/* %s */\n#include \"shape.h\"\n", notice)
	for _, t := range cTypes(d) {
		cShape(&o, t)
	}
	for _, r := range d.classes() {
		for _, q := range r.requests {
			cFunction(&o, d, r, q)
		}
	}
	return o.String()
}

func cShape(o *out, t *typ) {
	name, declared, rest := cName(t), strings.TrimSpace(cType(t)), ""
	is := map[kind]string{
		boolean: "bool", integer: "int", long: "long", float: "float", text: "text", bytes: "bytes", anyValue: "value",
		enum: "enum", handle: "handle", record: "record", list: "list",
	}[t.kind]
	switch {
	case t.name == "StoryID":
		is = "story"
	case t.kind == list:
		rest = fmt.Sprintf(", .item = &weft_%s_shape", cName(t.item))
	case t.kind == enum:
		rest = fmt.Sprintf(", .count = %d, .words = (const char *const[]){%s}", len(t.words), join(t.words, ", ", strconv.Quote))
	case t.kind == record:
		rest = fmt.Sprintf(", .count = %d, .members = (const member[]){%s}", len(t.fields), join(t.fields, ",", func(f field) string {
			return fmt.Sprintf("\n  {%q, offsetof(%s, %s), &weft_%s_shape, %t}", f.wire(), declared, cMember(f), cName(f.typ), f.pointer)
		}))
	}
	o.line("const shape weft_%s_shape = {.kind = is_%s, .size = sizeof(%s)%s};", name, is, declared, rest)
}

func cFunction(o *out, d *description, r *receiver, q request) {
	self := cMember(cSelf(d, r))
	owner := map[string]string{"game": ".owner = game", "story": ".owner = story.game"}[self]
	if owner == "" {
		owner = fmt.Sprintf(".owner.engine = %s.engine", self)
	}
	var arguments, numbers []string
	for _, f := range slices.Concat(d.keys(r), q.params) {
		name := cMember(f)
		if name == "game" && self == "story" {
			name = "story.game"
		}
		address := "&" + name
		if f.kind == record {
			address = name
		}
		if f.kind == handle {
			name += ".id"
		}
		arguments, numbers = append(arguments, fmt.Sprintf("{%q, &weft_%s_shape, %s}", f.wire(), cName(f.typ), address)), append(numbers, name)
	}
	o.line("\n%s {\n  return weft_request(&(request){\n    %s,", cPrototype(d, r, q), owner)
	if q.quick != 0 {
		o.line("    .quick = %d, .numbers = {%s},", q.quick, strings.Join(numbers, ", "))
	} else {
		o.line("    .op = %q, .count = %d, .arguments = (argument[]){%s},", q.op, len(arguments), strings.Join(arguments, ", "))
	}
	if q.result != nil {
		o.line("    .result = &weft_%s_shape, .optional = %t, .into = (void *)out,", cName(q.result.typ), q.result.optional)
	}
	o.line("  });\n}")
}
