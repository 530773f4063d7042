package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const tsValues = `
/** Any JSON. */
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };
export type Scalar = boolean | number | string;`

// screenTypeScript returns the types of the browser player's requests and replies.
func screenTypeScript(d *description) string {
	var o out
	screen := d.receiver("Screen")
	o.line("// %s\n%s", notice, tsValues)
	tsTypes(&o, reach(slices.Concat(inputs(screen), results(screen), []*typ{d.named("News")})...))
	o.line("")
	tsDoc(&o, "", screen.doc)
	o.line("export type Request =")
	for _, q := range screen.requests {
		tsDoc(&o, "  ", q.doc)
		o.line("  | { op: %q%s }", q.op, join(q.params, "", func(p field) string { return "; " + tsField(p) }))
	}
	o.line("\n/** The requests that have a result. */\nexport interface Results {")
	for _, q := range screen.requests {
		if q.result != nil {
			o.line("  %s: %s;", q.op, tsType(*q.result))
		}
	}
	o.line("}")
	return o.String()
}

func tsDoc(o *out, indent, doc string) {
	if !strings.Contains(doc, "\n") {
		o.comment(indent+"/** ", doc, " */")
		return
	}
	o.line("%s/**", indent)
	o.comment(indent+" * ", doc, "")
	o.line("%s */", indent)
}

func tsTypes(o *out, types []*typ) {
	for _, t := range types {
		if t.kind == handle {
			continue
		}
		o.line("")
		tsDoc(o, "", t.doc)
		switch {
		case t.kind == enum:
			o.line("export type %s = %s;", t.name, join(t.words, " | ", strconv.Quote))
		case t.kind != record:
			o.line("export type %s = number;", t.name)
		case t.isUnion():
			o.line("export type %s =", t.name)
			for _, v := range t.variants() {
				o.line("  | {\n      kind: %s;", join(v.kinds, " | ", strconv.Quote))
				tsFields(o, "      ", v.fields)
				o.line("    }")
			}
		default:
			o.line("export interface %s {", t.name)
			tsFields(o, "  ", t.fields)
			o.line("}")
		}
	}
}

func tsFields(o *out, indent string, fields []field) {
	for _, f := range fields {
		tsDoc(o, indent, f.doc)
		o.line("%s%s;", indent, tsField(f))
	}
}

func tsField(f field) string {
	if f.optional {
		return fmt.Sprintf("%s?: %s", f.wire(), tsType(f))
	}
	return fmt.Sprintf("%s: %s", f.wire(), tsType(f))
}

func tsType(f field) string {
	name := f.name
	switch {
	case f.kind == list:
		name = tsType(field{typ: f.item}) + "[]"
	case f.kind == handle:
		name = "number"
	case f.typ.doc == "" && f.kind != anyValue:
		name = map[kind]string{boolean: "boolean", integer: "number", long: "number", float: "number", text: "string", bytes: "Uint8Array"}[f.kind]
	}
	if f.pointer && !f.optional {
		return name + " | null"
	}
	return name
}
