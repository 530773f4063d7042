package main

import (
	"fmt"
	"go/format"
	"strconv"
)

// golang returns the engine's side: a table of the requests, a reader for each record in one, and a writer for each in a reply.
func golang(d *description) (string, error) {
	var o out
	o.line("// %s\n\npackage protocol\n", notice)
	o.line(`import (
		"github.com/weft/weft/internal/jsonout"
		"github.com/weft/weft/internal/source"
	)`)
	screen := d.receiver("Screen")
	o.line("var screenRequests = []request[Screen]{")
	for _, q := range screen.requests {
		goRequest(&o, q, nil, "target Screen", "")
	}
	o.line("}")
	for _, t := range reach(inputs(d.receivers...)...) {
		if t.kind == record {
			goReader(&o, t)
		}
	}
	for _, t := range reach(append(results(d.receivers...), d.named("News"))...) {
		if t.kind == record {
			goWriter(&o, t)
		}
	}
	formatted, err := format.Source([]byte(o.String()))
	return string(formatted), err
}

// goRequest adds a row of a table of requests. Keys are the fields that name its target, and find is the code that looks that up.
func goRequest(o *out, q request, keys []field, first, find string) {
	o.line("{%q, %s, func(%s, r *source.JSON, w *jsonout.Writer) error {%s", q.op, goFields(append(keys, q.params...)), first, find)
	call := fmt.Sprintf("target.%s(%s)", q.goName, join(q.params, ", ", func(p field) string { return goRead(p, "r") }))
	if q.result == nil {
		o.line("return done(%s, w)\n}},", call)
		return
	}
	o.line("result, err := %s\nif err != nil {\nreturn err\n}", call)
	o.line(`Begin(w).Key("result")`)
	goWrite(o, *q.result, "result")
	o.line("return nil\n}},")
}

func goFields(fields []field) string {
	if len(fields) == 0 {
		return "nil"
	}
	wants := map[kind]string{
		boolean: "Bool", integer: "Int", long: "Int", handle: "Int", float: "Float", text: "String", enum: "String", bytes: "Bytes", anyValue: "Value", record: "Object",
	}
	return "[]field{" + join(fields, ", ", func(f field) string {
		t, row := f.typ, fmt.Sprintf("{name: %q", f.wire())
		if t.kind == list {
			t, row = t.item, row+", list: true"
		}
		row += ", want: want" + wants[t.kind]
		if f.optional {
			row += ", optional: true"
		}
		if t.kind == enum {
			row += ", words: []string{" + join(t.words, ", ", strconv.Quote) + "}"
		}
		if t.kind == record {
			row += ", fields: " + goFields(t.fields)
		}
		return row + "}"
	}) + "}"
}

// goRead returns the expression that reads a field of an object which has been checked.
func goRead(f field, object string) string {
	return goReadItem(f.typ, fmt.Sprintf("%s.Get(%q)", object, f.wire()))
}

func goReadItem(t *typ, json string) string {
	switch t.kind {
	case boolean:
		return json + ".True()"
	case integer, long, handle:
		return fmt.Sprintf("%s(%s.Int())", t.name, json)
	case float:
		return json + ".Float()"
	case text:
		return json + ".Str()"
	case enum:
		return fmt.Sprintf("%s(%s.Str())", t.name, json)
	case bytes:
		return fmt.Sprintf("readBytes(%s)", json)
	case anyValue:
		return json + ".Value()"
	case record:
		return fmt.Sprintf("read%s(%s)", t.name, json)
	default:
		return fmt.Sprintf("readList(%s, func(j *source.JSON) %s { return %s })", json, t.item.name, goReadItem(t.item, "j"))
	}
}

func goReader(o *out, t *typ) {
	o.line("\nfunc read%s(j *source.JSON) (v %[1]s) {", t.name)
	for _, f := range t.fields {
		o.line("v.%s = %s", f.goName, goRead(f, "j"))
	}
	o.line("return v\n}")
}

func goWriter(o *out, t *typ) {
	o.line("\n// Write writes v as an object.\nfunc (v *%s) Write(w *jsonout.Writer) {\nw.Object()\nv.WriteFields(w)\nw.EndObject()\n}", t.name)
	o.line("\n// WriteFields adds v's fields to an open object.\nfunc (v *%s) WriteFields(w *jsonout.Writer) {", t.name)
	defer o.line("}")
	if !t.isUnion() {
		goMembers(o, t.fields)
		return
	}
	goMembers(o, t.fields[:1])
	o.line("switch v.Kind {")
	for _, v := range t.variants() {
		o.line("case %s:", join(v.kinds, ", ", strconv.Quote))
		goMembers(o, v.fields)
	}
	o.line("}")
}

func goMembers(o *out, fields []field) {
	for _, f := range fields {
		name := "v." + f.goName
		if f.optional {
			o.line("if %s {", goGiven(f, name))
		}
		o.line("w.Key(%q)", f.wire())
		goWrite(o, f, name)
		if f.optional {
			o.line("}")
		}
	}
}

// goGiven returns the test that a field is not its zero.
func goGiven(f field, name string) string {
	switch {
	case f.pointer:
		return name + " != nil"
	case f.kind == boolean:
		return name
	case f.kind == text || f.kind == enum:
		return name + ` != ""`
	case f.kind == anyValue:
		return "!" + name + ".IsNull()"
	case f.kind == list:
		return "len(" + name + ") > 0"
	}
	return name + " != 0"
}

func goWrite(o *out, f field, name string) {
	if f.pointer && !f.optional {
		o.line("if %s == nil {\nw.Raw(\"null\")\n} else {", name)
		defer o.line("}")
	}
	if f.pointer && f.kind != record {
		name = "*" + name
	}
	switch f.kind {
	case boolean:
		o.line("w.Bool(%s)", name)
	case integer, long, handle:
		o.line("w.Int(int64(%s))", name)
	case float:
		o.line("w.Float(%s)", name)
	case text:
		o.line("w.String(%s)", name)
	case enum:
		o.line("w.Word(string(%s))", name)
	case anyValue:
		o.line("w.Value(%s)", name)
	case record:
		o.line("%s.Write(w)", name)
	default:
		o.line("w.List()\nfor i := range %s {", name)
		goWrite(o, field{typ: f.item}, name+"[i]")
		o.line("}\nw.EndList()")
	}
}
