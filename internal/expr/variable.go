package expr

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// local returns the local or parameter of that name, or nil.
func (s Scope) local(name string) *ir.Var {
	if s.Private != nil {
		return s.Private[name]
	}
	return s.Unit.Var(name)
}

// declared returns the local of that name, else the global if it has a declaration, else nil.
func (s Scope) declared(name string) *ir.Var {
	if v := s.local(name); v != nil {
		return v
	}
	if slot, ok := s.Globals[name]; ok && s.Shared[slot].Declared {
		return &s.Shared[slot]
	}
	return nil
}

// definition returns the constant or derived variable of that name, unless a local hides it.
func (s Scope) definition(name string) *ir.Definition {
	if d := s.Definitions[name]; d != nil && s.local(name) == nil && (d.Function == nil || d.Function.Derived) {
		return d
	}
	return nil
}

// Variable returns the value of a local, else of a global, of that very name.
func (s Scope) Variable(name string) ir.Val {
	if v := s.local(name); v != nil {
		return v.Val()
	}
	return s.Read(s.Global(name))
}

// Store writes a local, else a global, of that very name.
func (s Scope) Store(name string, v ir.Val) {
	local := s.local(name)
	switch {
	case s.definition(name) != nil:
		d := diag.Errorf(diag.BadArgument, "%q is defined, so it cannot be set", name)
		s.Report(len(name), diag.Mended(d, "declare it with [var "+name+" = …] if it is to change"))
	case local == nil:
		s.Write(s.Global(name), s.CopyOf(v))
	default:
		s.Builder.Assign(local.Reg, s.CopyOf(v))
		if s.Private == nil {
			s.Wrote(s.Unit.VarIndex(name))
		}
	}
}

// meaning says what a name with a point in it stands for. `quest.done` may be a variable of its own, or a field of `quest`.
type meaning uint8

const (
	ownVariable meaning = iota
	fieldOf
	either // a field while its owner holds a map and no variable of the whole name is set
)

func (s Scope) meaningOf(name string) (owner, path string, m meaning) {
	owner, path, _ = strings.Cut(name, ".")
	if path == "" || s.declared(name) != nil || s.definition(name) != nil {
		return "", "", ownVariable
	}
	v := s.declared(owner)
	switch {
	case s.definition(owner) != nil, v != nil && (v.Strict || s.Private[owner] != nil):
		return owner, path, fieldOf
	case v == nil && !s.assigned(owner) && s.assigned(name):
		return "", "", ownVariable
	}
	// The checker must not report the reading that the writer did not mean.
	unmeant := name
	if v == nil && !s.assigned(owner) {
		unmeant = owner
	}
	slot := s.Global(unmeant)
	s.Shared[slot].Implied = true
	return owner, path, either
}

func (s Scope) assigned(name string) bool { return s.Assigned != nil && s.Assigned(name) }

// read returns what a name stands for.
func (s Scope) read(name string, fault lower.Label) ir.Val {
	if d := s.definition(name); d != nil {
		if d.Function != nil {
			return s.invoke(d, nil, fault)
		}
		return ir.Constant(d.Value)
	}
	owner, path, m := s.meaningOf(name)
	switch m {
	case ownVariable:
		return s.Variable(name)
	case fieldOf:
		if problem := s.missingValue(owner, path); problem != nil {
			return s.refuse(problem, fault)
		}
		return s.Lower(withFields(&Expr{Kind: Variable, Name: owner}, path, 0), fault)
	}
	out := s.Temp(value.Any)
	s.eitherWay(owner, name, fault,
		func() { s.Set(out, s.Lower(withFields(&Expr{Kind: Variable, Name: owner}, path, 0), fault)) },
		func() { s.Set(out, s.Variable(name)) })
	return out.Val()
}

// eitherWay lowers both meanings of a name with a point, and the test that chooses between them.
func (s Scope) eitherWay(owner, name string, fault lower.Label, asField, asVariable func()) {
	own, done := s.NewLabel(), s.NewLabel()
	s.Branch(s.Operate(ir.HasParts, s.Variable(owner), s.Variable(name), fault), false, own)
	asField()
	s.Jump(done)
	s.Bind(own)
	asVariable()
	s.Bind(done)
}

// missingValue returns the mistake in `Mood.angyr`, or nil if the owner is no enum.
func (s Scope) missingValue(owner, word string) *diag.Diagnostic {
	d := s.definition(owner)
	if d == nil || d.Enum == nil || d.Enum.Name != owner {
		return nil
	}
	return s.notAValue(diag.Error, owner, d.Enum.Values, word)
}

func (s Scope) notAValue(severity diag.Severity, enum string, words []string, word string) *diag.Diagnostic {
	d := diag.As(diag.Errorf(diag.BadArgument, "%q is not one of the values of %s", word, enum), severity)
	d.Mend = s.Suggest(word, func() []string { return words })
	if d.Mend == "" {
		d.Mend = "they are " + strings.Join(words[:min(len(words), 12)], ", ")
	}
	return d
}

// Change is an assignment's operator and value: `= Value`, or if Compound is set, `+= Value` and the like.
type Change struct {
	Compound bool
	Op       ir.Operator
	Value    ir.Val
}

// IsPlace reports whether e can be assigned to: it is a name, or an item or field of one.
func IsPlace(e *Expr) bool {
	for e.Kind == Index {
		e = e.Args[0]
	}
	return e.Kind == Variable
}

// Assign changes a place.
func (s Scope) Assign(place *Expr, c Change, fault lower.Label) {
	var keys []*Expr
	for ; place.Kind == Index; place = place.Args[0] {
		keys = append(keys, place.Args[1])
	}
	slices.Reverse(keys)
	s.assign(place.Name, s.operands(keys, fault), c, fault)
}

// AssignName is Assign for a place that is only a name.
func (s Scope) AssignName(name string, c Change, fault lower.Label) { s.assign(name, nil, c, fault) }

func (s Scope) assign(name string, keys []ir.Val, c Change, fault lower.Label) {
	owner, path, m := s.meaningOf(name)
	if m == ownVariable {
		s.change(name, keys, c, fault)
		return
	}
	var all []ir.Val
	for field := range strings.SplitSeq(path, ".") {
		all = append(all, ir.Text(field))
	}
	all, c.Value = append(all, keys...), c.Value.Shared()
	if m == fieldOf {
		s.change(owner, all, c, fault)
		return
	}
	s.eitherWay(owner, name, fault, func() { s.change(owner, all, c, fault) }, func() { s.change(name, keys, c, fault) })
}

// change changes the part of a variable that the keys lead to, and with none, the variable itself.
func (s Scope) change(name string, keys []ir.Val, c Change, fault lower.Label) {
	if len(keys) == 0 && !c.Compound {
		s.doubtType(name, c.Value)
		s.Store(name, c.Value)
		return
	}
	parts, whole := make([]ir.Val, len(keys)), s.Variable(name)
	for i, key := range keys {
		parts[i] = whole.Shared()
		if i < len(keys)-1 || c.Compound {
			whole = s.Operate(ir.Member, parts[i], key.Shared(), fault)
		}
	}
	v := c.Value
	if c.Compound {
		v = s.Operate(c.Op, whole, v, fault)
	}
	for i, key := range slices.Backward(keys) {
		v = s.replaced(parts[i], key.Shared(), v, fault)
	}
	s.Store(name, v)
}
