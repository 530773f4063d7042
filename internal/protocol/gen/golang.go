package main

import (
	"fmt"
	"go/format"
	"slices"
	"strconv"
)

// golang returns the engine's side: a table of the requests, a reader for each record in one, and a writer for each in a reply.
func golang(d *description) (string, error) {
	var o out
	o.line("// %s\n\npackage protocol\n", notice)
	o.line(`import (
		"github.com/weft/weft/internal/jsonout"
		"github.com/weft/weft/internal/source"
		"github.com/weft/weft/internal/value"
	)`)
	goServer(&o, d)
	goQuick(&o, d)
	o.line("var screenRequests = []request[Screen]{")
	for _, q := range d.receiver("Screen").requests {
		o.line("{%q, %s, func(target Screen, r *source.JSON, w *jsonout.Writer) error {", q.op, goFields(q.params))
		goCall(&o, q, goMember)
		o.line("}},")
	}
	o.line("}")
	for _, t := range reach(inputs(d.receivers...)...) {
		if t.kind == record {
			goReader(&o, t)
		}
	}
	for _, t := range reach(append(results(d.receivers...), d.named("News"), d.named("Reply"))...) {
		if t.kind == record {
			goWriter(&o, t)
		}
	}
	formatted, err := format.Source([]byte(o.String()))
	return string(formatted), err
}

// goServer adds the interface that finds the receivers, and the table of their requests.
func goServer(o *out, d *description) {
	o.line("// Server is an engine that finds what the handles in a request stand for.\ntype Server interface {\nEngine")
	for _, r := range d.classes() {
		o.line("%s(%s) (%[1]s, error)", r.name, join(d.keys(r), ", ", func(f field) string { return f.name }))
	}
	o.line("}\n\nvar requests = []request[Server]{")
	for _, r := range d.published() {
		for _, q := range r.requests {
			o.line("{%q, %s, func(s Server, r *source.JSON, w *jsonout.Writer) error {", q.op, goFields(slices.Concat(d.keys(r), q.params)))
			goFind(o, d, r, goMember)
			goCall(o, q, goMember)
			o.line("}},")
		}
	}
	o.line("}")
}

func goQuick(o *out, d *description) {
	o.line("// The numbers of the quick requests.\nconst (")
	for _, r := range d.published() {
		for _, q := range r.requests {
			if q.quick != 0 {
				o.line("Quick%s%s = %d", r.name, q.goName, q.quick)
			}
		}
	}
	o.line(")\n\n// Quick is [Handle] for a quick request, given by its number and its fields in order.")
	o.line("func Quick(s Server, op int, args *[3]float64, w *jsonout.Writer) error {\nswitch op {")
	for _, r := range d.published() {
		for _, q := range r.requests {
			if q.quick == 0 {
				continue
			}
			next := -1
			arg := func(f field) string {
				next++
				if f.kind == float {
					return fmt.Sprintf("args[%d]", next)
				}
				return fmt.Sprintf("%s(args[%d])", f.name, next)
			}
			o.line("case Quick%s%s:", r.name, q.goName)
			goFind(o, d, r, arg)
			goCall(o, q, arg)
		}
	}
	o.line("}\nreturn badRequest(\"there is no quick request %%d\", op)\n}")
}

func goMember(f field) string { return goRead(f, "r") }

// goFind adds the code that looks a request's receiver up. Read gives the expression for a field of the request.
func goFind(o *out, d *description, r *receiver, read func(field) string) {
	if r.name == "Engine" {
		o.line("target := s")
	} else {
		o.line("target, err := s.%s(%s)\nif err != nil {\nreturn err\n}", r.name, join(d.keys(r), ", ", read))
	}
}

// goCall adds the code that calls a request's method and starts the reply.
func goCall(o *out, q request, read func(field) string) {
	call := fmt.Sprintf("target.%s(%s)", q.goName, join(q.params, ", ", read))
	if q.result == nil {
		o.line("return done(%s, w)", call)
		return
	}
	o.line("result, err := %s", call)
	if q.result.optional {
		o.line("if err != nil || result == nil {\nreturn done(err, w)\n}")
	} else {
		o.line("if err != nil {\nreturn err\n}")
	}
	o.line(`Begin(w).Key("result")`)
	goWrite(o, *q.result, "result")
	o.line("return nil")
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
		return "Value(" + json + ".Value())"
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
		o.line("w.Value(value.Value(%s))", name)
	case record:
		o.line("%s.Write(w)", name)
	default:
		o.line("w.List()\nfor i := range %s {", name)
		goWrite(o, field{typ: f.item}, name+"[i]")
		o.line("}\nw.EndList()")
	}
}
