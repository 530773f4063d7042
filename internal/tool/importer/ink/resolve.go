package ink

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/importer/draft"
)

// builtins is ink's own functions, and how many arguments each takes.
var builtins = map[string]int{
	"CHOICE_COUNT": 0, "TURNS": 0, "TURNS_SINCE": 1, "READ_COUNT": 1, "RANDOM": 2, "SEED_RANDOM": 1,
	"MIN": 2, "MAX": 2, "POW": 2, "FLOOR": 1, "CEILING": 1, "INT": 1, "FLOAT": 1,
	"LIST_VALUE": 1, "LIST_COUNT": 1, "LIST_MIN": 1, "LIST_MAX": 1, "LIST_ALL": 1, "LIST_INVERT": 1, "LIST_RANDOM": 1, "LIST_RANGE": 3,
}

// declare finds every name that the story gives to something.
func (s *story) declare() {
	for _, f := range s.flows {
		if f != s.top {
			s.addPlace(s.outer(f), &f.place)
		}
		for _, v := range f.params {
			f.temps[v.name], f.locals = v, append(f.locals, v)
		}
		walk(f.content, func(n node) { s.declareNode(f, n) })
	}
	for _, f := range s.files[1:] {
		walk(f.top, func(n node) { s.declareNode(s.top, n) })
	}
}

// outer returns the flow in which a flow's own name is found.
func (s *story) outer(f *flow) *flow {
	if f.parent != nil {
		return f.parent
	}
	return s.top
}

func (s *story) twice(at, first draft.At, name string) {
	s.report.Mistake(at, fmt.Sprintf("the name %q is taken, at %s", name, first), "give one of them another name")
}

func (s *story) addPlace(in *flow, p *place) {
	if p == nil {
		return
	}
	if first := in.places[p.name]; first != nil && p.name != "" {
		s.twice(p.At, first.At, p.name)
	}
	if p.flow == nil {
		p.flow = in
	}
	in.places[p.name], s.places = p, append(s.places, p)
}

func (s *story) declareNode(f *flow, n node) {
	switch n := n.(type) {
	case *choice:
		s.addPlace(f, n.label)
	case *gather:
		s.addPlace(f, n.label)
	case *logic:
		if n.op == "temp" && f.temps[n.name] == nil {
			v := &variable{At: n.At, name: n.name}
			f.temps[v.name], f.locals = v, append(f.locals, v)
		}
	case *declaration:
		s.declareGlobal(n)
	}
}

func (s *story) declareGlobal(d *declaration) {
	if d.word == "EXTERNAL" {
		s.externals[d.name] = d
		return
	}
	if first := s.globals[d.name]; first != nil {
		if d.word != "CONST" || !first.constant { // ink allows a constant to be repeated
			s.twice(d.At, first.At, d.name)
		}
		return
	}
	d.variable = &variable{At: d.At, name: d.name, global: true, constant: d.word == "CONST"}
	s.globals[d.name], s.declarations = d.variable, append(s.declarations, d)
	if d.word != "LIST" {
		return
	}
	d.variable.list = &list{name: d.name, items: d.items}
	s.lists = append(s.lists, d.variable.list)
	for _, it := range d.items {
		it.list = d.variable.list
		s.items[it.name], s.items[d.name+"."+it.name] = append(s.items[it.name], it), []*item{it}
	}
}

// within returns a flow's label or stitch of that name. A knot also finds the labels of its stitches.
func within(f *flow, name string) *place {
	if p := f.places[name]; p != nil {
		return p
	}
	for _, stitch := range f.stitches {
		if p := stitch.places[name]; p != nil {
			return p
		}
	}
	return nil
}

func (p *place) isFlow() bool { return p == &p.flow.place }

// find returns the place that a path names, seen from a flow, or nil.
func (s *story) find(from *flow, path string) *place {
	first, rest, _ := strings.Cut(path, ".")
	for f := from; ; f = s.outer(f) {
		p := within(f, first)
		if f.name == first {
			p = &f.place
		}
		for name := range strings.SplitSeq(rest, ".") {
			if p != nil && name != "" && p.isFlow() {
				p = within(p.flow, name)
			} else if name != "" {
				p = nil
			}
		}
		if p != nil || f == s.top {
			return p
		}
	}
}

func (s *story) variable(from *flow, name string) *variable {
	if v := from.temps[name]; v != nil {
		return v
	}
	return s.globals[name]
}

func (s *story) unknown(from *flow, at draft.At, what, name string) {
	if s.report.Full() {
		return
	}
	names := slices.Concat(slices.Collect(maps.Keys(from.places)), slices.Collect(maps.Keys(s.outer(from).places)), slices.Collect(maps.Keys(s.top.places)),
		slices.Collect(maps.Keys(from.temps)), slices.Collect(maps.Keys(s.globals)))
	s.report.Mistake(at, fmt.Sprintf("there is no %s %q", what, name), diag.Suggest(name, names))
}

// resolve gives every name in the story its meaning.
func (s *story) resolve() {
	for _, f := range s.flows {
		walk(f.content, func(n node) { s.resolveNode(f, n) })
	}
	for _, f := range s.files[1:] {
		walk(f.top, func(n node) { s.resolveNode(s.top, n) })
	}
}

func (s *story) resolveNode(f *flow, n node) {
	switch n := n.(type) {
	case *divert:
		s.resolveDivert(f, n)
	case *choice:
		if f.function != nil {
			s.report.Mistake(n.At, "a function cannot hold a choice", "make it a knot")
		}
	case *logic:
		s.resolveLogic(f, n)
	case *expr:
		s.resolveExpr(f, n)
	}
}

func (s *story) resolveLogic(f *flow, l *logic) {
	switch l.op {
	case "":
	case "return":
		if f.function == nil {
			s.report.Mistake(l.At, "only a function can return", "a tunnel ends with ->->")
		}
	default:
		l.variable = s.variable(f, l.name)
		if l.variable == nil {
			s.unknown(f, l.At, "variable", l.name)
		} else if l.variable.constant {
			s.report.Mistake(l.At, fmt.Sprintf("%q is a constant", l.name), "declare it with VAR")
		}
	}
}

func (d *divert) stops() bool { return d.path == "END" || d.path == "DONE" }

func (s *story) resolveDivert(f *flow, d *divert) {
	d.from = f
	if f.function != nil {
		s.report.Mistake(d.At, "a function cannot divert", "make it a knot, and call it as a tunnel")
	}
	if d.path == "" || d.stops() {
		return
	}
	s.diverts, d.variable = append(s.diverts, d), s.variable(f, d.path)
	if d.variable != nil {
		return
	}
	d.to = s.find(f, d.path)
	switch {
	case d.to == nil:
		s.unknown(f, d.At, "knot, stitch or label", d.path)
	case d.to.flow.function != nil:
		s.report.Mistake(d.At, fmt.Sprintf("%q is a function", d.path), "call it like ~ "+d.path+"()")
	default:
		d.to.entered = true
		s.checkArguments(d.At, d.path, d.to.parameters(), d.args)
	}
}

func (p *place) parameters() []*variable {
	if p.isFlow() {
		return p.flow.params
	}
	return nil
}

func (s *story) checkCount(at draft.At, name string, want, got int) bool {
	if want != got {
		s.report.Mistake(at, fmt.Sprintf("%q is given %d arguments, and takes %d", name, got, want), "")
	}
	return want == got
}

func (s *story) checkArguments(at draft.At, name string, params []*variable, args []*expr) {
	if !s.checkCount(at, name, len(params), len(args)) {
		return
	}
	for i, param := range params {
		if param.ref {
			s.refArguments = append(s.refArguments, args[i])
		}
	}
}

func (s *story) resolveExpr(f *flow, e *expr) {
	switch e.op {
	case opName:
		s.resolveName(f, e)
	case opList:
		for _, arg := range e.args {
			if s.items[arg.text] == nil {
				s.unknown(f, arg.At, "item of a list", arg.text)
			}
			e.items = append(e.items, s.items[arg.text]...)
		}
	case opTarget:
		e.variable, e.place = s.variable(f, e.text), s.find(f, e.text)
		switch {
		case e.variable != nil:
			e.op, e.place = opName, nil
		case e.place == nil && e.text != "END" && e.text != "DONE":
			s.unknown(f, e.At, "knot, stitch or label", e.text)
		}
	case opCall:
		s.resolveCall(f, e)
	}
}

func (s *story) resolveName(f *flow, e *expr) {
	e.variable = s.variable(f, e.text)
	if e.variable != nil {
		return
	}
	e.items = s.items[e.text]
	if len(e.items) > 1 {
		s.report.Mistake(e.At, fmt.Sprintf("several lists have an item %q", e.text), "write it like "+e.items[0].list.name+"."+e.text)
	}
	if e.items != nil {
		return
	}
	e.place = s.find(f, e.text)
	if e.place == nil {
		s.unknown(f, e.At, "variable, item or label", e.text)
	}
}

func (s *story) resolveCall(f *flow, e *expr) {
	if count, ok := builtins[e.text]; ok {
		s.checkCount(e.At, e.text, count, len(e.args))
		return
	}
	v, p := s.variable(f, e.text), s.find(f, e.text)
	switch {
	case v != nil && v.list != nil:
		e.list = v.list
		s.checkCount(e.At, e.text, min(len(e.args), 1), len(e.args))
	case p != nil && p.isFlow() && p.flow.function != nil:
		e.place = p
		s.checkArguments(e.At, e.text, p.flow.params, e.args)
	case s.externals[e.text] != nil:
		s.checkCount(e.At, e.text, len(s.externals[e.text].params), len(e.args))
	case v != nil:
		e.variable = v
	case p != nil:
		s.report.Mistake(e.At, fmt.Sprintf("%q is not a function", e.text), "write its heading like === function "+e.text+" ===")
	default:
		s.unknown(f, e.At, "function", e.text)
	}
}

// checkValues runs once every name has been resolved.
func (s *story) checkValues() {
	for _, d := range s.declarations {
		varies := func(n node) bool {
			e, _ := n.(*expr)
			return e != nil && (e.op == opCall && e.list == nil || e.op == opName && (e.place != nil || e.variable != nil && (!e.variable.constant || e.variable == d.variable)))
		}
		if contains([]node{d}, varies) {
			s.report.Mistake(d.value.At, "a first value must be written out, or be a constant", "set it with ~ below")
		}
	}
	for _, arg := range s.refArguments {
		if arg.op != opName || arg.variable == nil || arg.variable.constant {
			s.report.Mistake(arg.At, "a ref parameter needs a variable", "")
		}
	}
}
