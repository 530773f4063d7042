package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// lua returns the annotations and the methods of weft.lua.
func lua(d *description) string {
	var o out
	o.line("weft.protocolVersion = %s", d.version)
	for _, t := range reach(slices.Concat(d.sent(), d.received())...) {
		switch t.kind {
		case handle:
		case enum:
			o.line("\n---@alias weft.%s %s", t.name, join(t.words, "|", strconv.Quote))
		case record:
			o.line("\n---@class weft.%s %s", t.name, luaDoc(t.doc))
			for _, f := range t.fields {
				o.line("%s", strings.TrimSpace(fmt.Sprintf("---@field %s %s %s", f.wire(), luaType(f), luaDoc(f.fullDoc()))))
			}
		default:
			o.line("\n---@alias weft.%s integer", t.name)
		}
	}
	for _, r := range d.classes() {
		o.line("\n---@class weft.%s %s\n---@field package engine weft.Engine", r.name, r.doc)
		if r.name == "Game" {
			o.line("---@field world weft.World")
		}
		o.line("local %s = %[1]s", r.name)
		for _, q := range r.requests {
			luaMethod(&o, d, r, q)
		}
	}
	return o.String()
}

// luaDoc returns a comment on one line, for a language that counts options from 1.
func luaDoc(doc string) string {
	return strings.NewReplacer("\n", " ", "from 0", "from 1").Replace(doc)
}

func luaType(f field) string {
	name := map[kind]string{boolean: "boolean", integer: "integer", long: "integer", float: "number", text: "string", bytes: "string", anyValue: "any"}[f.kind]
	switch {
	case f.kind == list:
		name = luaType(field{typ: f.item}) + "[]"
	case f.kind == handle:
		name = "weft." + f.class()
	case f.typ.doc != "":
		name = "weft." + f.name
	}
	if f.optional || f.kinds != nil {
		return name + "?"
	}
	return name
}

func luaMethod(o *out, d *description, r *receiver, q request) {
	var fields, numbers []string
	add := func(name, value string) { fields, numbers = append(fields, name+" = "+value), append(numbers, value) }
	for _, key := range d.keys(r) {
		add(key.wire(), map[bool]string{true: "self.id", false: "self.game"}[key.goName == r.name])
	}
	o.line("\n--- %s", luaDoc(q.doc))
	for _, p := range q.params {
		o.line("---@param %s %s", p.wire(), luaType(p))
		switch name := p.wire(); {
		case name == "index":
			add(name, "index - 1")
		case p.kind == handle:
			add(name, "self.engine:own("+name+")")
		default:
			add(name, name)
		}
	}
	call := fmt.Sprintf("self.engine:send(%q, { %s })", q.op, strings.Join(fields, ", "))
	if q.quick != 0 {
		call = fmt.Sprintf("self.engine:quick(%d, %s)", q.quick, strings.Join(append(numbers, "0", "0")[:3], ", "))
	}
	if q.result != nil {
		o.line("---@return %s", luaType(*q.result))
	}
	o.line("function %s:%s(%s)\n  %s\nend", r.name, lowerFirst(q.goName), join(q.params, ", ", field.wire), luaBody(q.result, call))
}

func luaBody(result *field, call string) string {
	wrap := func(t *typ, number string) string {
		if t.class() == "Story" {
			return "self:story(" + number + ")"
		}
		return fmt.Sprintf("self.engine:as%s(%s)", t.class(), number)
	}
	switch {
	case result == nil:
		return call
	case result.kind == handle:
		return "return " + wrap(result.typ, call)
	case result.kind == list && result.item.kind == handle:
		return fmt.Sprintf("local all = %s\n  for i, id in ipairs(all) do all[i] = %s end\n  return all", call, wrap(result.item, "id"))
	}
	return "return " + call
}
