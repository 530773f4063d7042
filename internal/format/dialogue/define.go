package dialogue

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// definer gives the declarations of all scripts their meaning, in whatever order they are written.
type definer struct {
	b       *lower.Builder
	named   map[string]*declaration
	defined map[*declaration]bool // false while one is being worked out
	depth   int
}

// defineAll declares the project's variables, constants, enums and functions. Every script must be declared by now.
func defineAll(b *lower.Builder, scripts []*Script) {
	f := &definer{b: b, named: map[string]*declaration{}, defined: map[*declaration]bool{}}
	var all []*declaration
	for _, s := range scripts {
		all = append(all, slices.DeleteFunc(slices.Clone(s.declared), func(d *declaration) bool { return !f.claim(d) })...)
	}
	if all != nil {
		b.Definitions = map[string]*ir.Definition{}
	}
	for _, stage := range [...][]string{{"enum", "function"}, {"define"}, {"var", "lasting"}} {
		for _, d := range all {
			if slices.Contains(stage, d.word) {
				f.define(d)
			}
		}
	}
	for _, s := range scripts {
		f.firstValues(s)
	}
	findEffects(b, all)
}

// isAssigned reports whether any script sets a name with a plain =, which tells a map's fields from names with a point in them.
func (c *Context) isAssigned(name string) bool {
	if c.assigned == nil {
		c.assigned = map[string]bool{}
		for _, s := range c.scripts {
			s.noteAssigned()
		}
	}
	return c.assigned[name]
}

func (s *Script) noteAssigned() {
	note := func(list []assign, batches ...[]command) {
		for _, batch := range batches {
			for i := range batch {
				list = append(slices.Clip(list), batch[i].assigns...)
			}
		}
		for i := range list {
			if list[i].op == '=' {
				s.assigned[list[i].name.text] = true
			}
		}
	}
	for _, n := range s.nodes {
		if n.detail == plain {
			continue
		}
		note(n.set, n.enter, n.exit)
		note(nil, n.flow...)
		for _, c := range n.choices {
			note(c.set, c.commands)
		}
	}
}

// claim reports whether a declaration's name is free, and takes it.
func (f *definer) claim(d *declaration) bool {
	name := d.Name.Text
	slot, global := f.b.Globals[name]
	switch other := f.named[name]; {
	case other != nil:
		d.twice(other.script.locate(snip(other.Name), new(diag.Diagnostic)).Place())
	case d.word != "function" && global && f.b.Shared[slot].Declared && f.b.Shared[slot].File != nil:
		d.twice(f.b.Shared[slot].File.Name)
	default:
		f.named[name] = d
		return true
	}
	return false
}

func (d *declaration) twice(where string) {
	d.script.fail(snip(d.Name), "remove one of the two, or rename it", "%q is also declared at %s", d.Name.Text, where)
}

func (f *definer) scope(s *Script) expr.Scope {
	return expr.Scope{Builder: f.b, Unit: s.Unit, Private: map[string]*ir.Var{}}
}

func (f *definer) add(d *declaration, name string, meaning ir.Definition) {
	file, offset := d.script.Unit.Source(int(d.Name.At))
	meaning.Name, meaning.File, meaning.Offset = name, file, int32(offset)
	f.b.Definitions[name] = &meaning
}

func (f *definer) define(d *declaration) {
	if _, begun := f.defined[d]; begun {
		return
	}
	f.defined[d] = false
	switch d.word {
	case "enum":
		f.enum(d)
	case "function":
		f.add(d, d.Name.Text, ir.Definition{Function: d.body.signature()})
	case "define":
		f.constantOrDerived(d)
	default:
		f.variable(d)
	}
	f.defined[d] = true
}

func (f *definer) enum(d *declaration) {
	enum, all := &ir.Enum{Name: d.Name.Text}, value.Zero(value.List)
	for _, word := range d.Words {
		name := enum.Name + "." + word.Text
		if f.b.Definitions[name] != nil {
			d.script.fail(snip(word), "remove one of the two", "%q is in this enum twice", word.Text)
			continue
		}
		enum.Values, all = append(enum.Values, word.Text), value.Extend(all, value.OfString(word.Text))
		f.add(d, name, ir.Definition{Value: value.OfString(word.Text), Enum: enum})
	}
	f.add(d, enum.Name, ir.Definition{Value: all, Enum: enum})
}

func (f *definer) constantOrDerived(d *declaration) {
	e, err := expr.Parse(d.Value.Joined())
	if err == nil {
		f.depth++
		expr.Walk(e, func(part *expr.Expr) { f.defineFirst(d, part) })
		f.depth--
		if v, problem := f.scope(d.script).Constant(e); problem == nil {
			f.add(d, d.Name.Text, ir.Definition{Value: value.Freeze(v), Enum: f.enumOf(e)})
			return
		}
	}
	f.add(d, d.Name.Text, ir.Definition{Function: d.body.signature()}) // lowering it reports any mistake
}

// defineFirst works out the [define] that a part of d's expression names, if it names one.
func (f *definer) defineFirst(d *declaration, part *expr.Expr) {
	owner, _, _ := strings.Cut(part.Name, ".")
	for _, name := range [...]string{part.Name, owner} {
		needed := f.named[name]
		if part.Kind != expr.Variable || needed == nil || needed.word != "define" {
			continue
		}
		switch done, begun := f.defined[needed]; {
		case begun && !done:
			problem := diag.Errorf(diag.DataCycle, "%q is defined by way of itself", d.Name.Text)
			d.script.refuse(snip(d.Name), diag.Mended(problem, "make one of them a [var]"))
		case f.depth > ir.MaxFunctionDepth:
			d.script.refuse(snip(d.Name), diag.Errorf(diag.Limit, "definitions stand on one another more than %d deep", ir.MaxFunctionDepth))
		default:
			f.define(needed)
		}
		return
	}
}

// enumOf returns the enum that e names a value of, or nil.
func (f *definer) enumOf(e *expr.Expr) *ir.Enum {
	if d := f.b.Definitions[e.Name]; e.Kind == expr.Variable && d != nil && d.Value.Kind() == value.String {
		return d.Enum
	}
	return nil
}

// firstValue works out the value that a variable starts with, and the enum that it is of. It reports what is wrong with it.
func (f *definer) firstValue(s *Script, src snippet) (value.Value, *ir.Enum, bool) {
	e, err := expr.Parse(src.text)
	if err != nil {
		s.fail(src, err.Mend, "%s", err.Message)
		return value.Value{}, nil, false
	}
	v, problem := f.scope(s).Constant(e)
	if errors.Is(problem, expr.ErrVaries) {
		s.fail(src, `write a number, true, false, "text in quotes", a list or a map; set it to anything else afterwards`, "the first value of a variable must be written out")
	} else if problem != nil {
		s.refuse(src, problem)
	}
	return value.Freeze(v), f.enumOf(e), problem == nil
}

var kinds = map[string]value.Kind{
	"any": value.Any, "bool": value.Bool, "number": value.Number, "text": value.String, "list": value.List, "map": value.Object,
}

func (f *definer) variable(d *declaration) {
	s := d.script
	v := ir.Var{Name: d.Name.Text, Strict: true, Lasting: d.word == "lasting", Type: d.Type.Text}
	file, offset := s.Unit.Source(int(d.Name.At))
	v.File, v.Offset = file, int32(offset)
	first, enum, ok := value.Value{}, (*ir.Enum)(nil), false
	if d.Value.Text != "" {
		first, enum, ok = f.firstValue(s, snip(d.Value))
	}
	if ok && f.giveType(d, &v, first, enum) {
		v.Default, ok = v.Fit(first)
		if ok && (v.Kind == value.Any || expr.TypeName(first.Kind()) == expr.TypeName(v.Kind)) {
			f.b.DeclareGlobal(v)
			return
		}
		s.fail(snip(d.Value), "give it a value of its type", "%s", v.Misfit(first))
	}
	// Whatever reads it reaches the broken script, and does not go on with a value that was never set.
	f.add(d, v.Name, ir.Definition{Function: &ir.Function{Target: ir.Target{Unit: s.Unit, Node: s.Unit.Start}, Derived: true}})
}

// giveType gives a variable the type that its declaration names, or else that of its first value.
func (f *definer) giveType(d *declaration, v *ir.Var, first value.Value, enum *ir.Enum) bool {
	switch {
	case v.Type != "":
	case enum != nil:
		v.Type = enum.Name
	default:
		v.Type = expr.TypeName(first.Kind())
	}
	if named := f.b.Definitions[v.Type]; named != nil && named.Enum != nil && named.Enum.Name == v.Type {
		v.Kind, v.Choices = value.String, named.Enum.Values
		return true
	}
	kind, known := kinds[v.Type]
	if !known {
		d.script.fail(snip(d.Type), "the types are "+strings.Join(slices.Sorted(maps.Keys(kinds)), ", ")+", and the enums", "there is no type %q", v.Type)
	}
	v.Kind = kind
	return known
}

// firstValues gives a script's locals theirs.
func (f *definer) firstValues(s *Script) {
	for _, a := range s.firsts {
		local := s.Unit.Var(a.name.text)
		local.Default, _, _ = f.firstValue(s, a.snippet)
		s.Unit.V[local.Index] = local.Default
	}
}
