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
		name = map[kind]string{boolean: "boolean", integer: "number", long: "number", float: "number", text: "string", bytes: "string"}[f.kind]
	}
	if f.pointer && !f.optional {
		return name + " | null"
	}
	return name
}

// typeScript returns the types and classes of the JavaScript package.
func typeScript(d *description) string {
	var o out
	o.line("// %s\n\n/** The version of the protocol that this package speaks. */\nexport const protocolVersion = %s;\n%s", notice, d.version, tsValues)
	tsTypes(&o, reach(slices.Concat(d.sent(), d.received())...))
	o.line(`
/** How the classes reach their engine. Both calls return the request's result, or throw. */
export interface Link {
  send(request: object): unknown;
  quick(op: number, a: number, b: number, c: number): unknown;
  /** Returns the number of a handle that a request names, which must be of this engine. */
  own(link: Link, id: number): number;
}`)
	for _, r := range d.classes() {
		tsClass(&o, d, r)
	}
	return o.String()
}

// tsGameExtras is the members of Game that are no requests.
const tsGameExtras = `
  /** The game's entities. */
  get world(): World {
    return new World(this.link, this.id);
  }

  /** Returns the story with the number that an event gives. */
  story(id: number): Story {
    return new Story(this.link, this.id, id);
  }

  /** Yields events until all stories wait. Answering inside the loop keeps it going. */
  *events(): Generator<Event, void, undefined> {
    for (let event = this.next(); event; event = this.next()) yield event;
  }`

func tsClass(o *out, d *description, r *receiver) {
	keys := d.keys(r)
	member := func(key field) string { // a receiver's own key is its id
		if key.goName == r.name {
			return "id"
		}
		return key.wire()
	}
	o.line("")
	tsDoc(o, "", r.doc)
	o.line("export class %s {", r.name)
	o.line("  constructor(readonly link: Link%s) {}", join(keys, "", func(f field) string { return ", readonly " + member(f) + ": number" }))
	if r.name == "Game" {
		o.line("%s", tsGameExtras)
	}
	for _, q := range r.requests {
		fields := []string{fmt.Sprintf("op: %q", q.op)}
		var numbers []string
		for _, key := range keys {
			fields, numbers = append(fields, key.wire()+": this."+member(key)), append(numbers, "this."+member(key))
		}
		for _, p := range q.params {
			name := p.wire()
			if p.kind == handle {
				name += ": this.link.own(" + name + ".link, " + name + ".id)"
			}
			fields, numbers = append(fields, name), append(numbers, name)
		}
		call := fmt.Sprintf("this.link.send({ %s })", strings.Join(fields, ", "))
		if q.quick != 0 {
			call = fmt.Sprintf("this.link.quick(%d, %s)", q.quick, strings.Join(append(numbers, "0", "0")[:3], ", "))
		}
		result, body := tsResult(q.result, call)
		o.line("")
		tsDoc(o, "  ", q.doc)
		o.line("  %s(%s): %s {\n    %s;\n  }", lowerFirst(q.goName), join(q.params, ", ", tsParam), result, body)
	}
	o.line("}")
}

func tsParam(p field) string {
	if p.kind == handle {
		return p.wire() + ": " + p.class()
	}
	return tsField(p)
}

// tsResult returns a method's type and its statement.
func tsResult(result *field, call string) (name, statement string) {
	wrap := func(t *typ, number string) string {
		if t.class() == "Story" {
			return fmt.Sprintf("this.story(%s)", number)
		}
		return fmt.Sprintf("new %s(this.link, %s)", t.class(), number)
	}
	switch {
	case result == nil:
		return "void", call
	case result.kind == handle:
		return result.class(), "return " + wrap(result.typ, call+" as number")
	case result.kind == list && result.item.kind == handle:
		return result.item.class() + "[]", fmt.Sprintf("return (%s as number[]).map((id) => %s)", call, wrap(result.item, "id"))
	case result.optional:
		name = tsType(*result) + " | undefined"
	default:
		name = tsType(*result)
	}
	return name, fmt.Sprintf("return %s as %s", call, name)
}
