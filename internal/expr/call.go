package expr

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// builtin is a function of the language, with the fewest and most arguments that it takes.
type builtin struct {
	op          ir.Operator
	least, most int
	params      string // as a signature shows them
}

func (f builtin) takes(n int) bool { return n >= f.least && n <= f.most }

// functions is the built-in functions that are made of operators.
var functions = map[string]builtin{
	"min":         {ir.Smaller, 1, MaxTokens, "a, b, …"},
	"max":         {ir.Larger, 1, MaxTokens, "a, b, …"},
	"clamp":       {ir.Larger, 3, 3, "x, low, high"},
	"random":      {ir.Random, 2, 2, "low, high"},
	"one_of":      {ir.Random, 1, 1, "list"},
	"seed_random": {ir.Seed, 1, 1, "seed"},
	"abs":         {ir.Absolute, 1, 1, "x"},
	"floor":       {ir.Floor, 1, 1, "x"},
	"ceil":        {ir.Ceil, 1, 1, "x"},
	"round":       {ir.Round, 1, 1, "x"},
	"int":         {ir.Truncate, 1, 1, "x"},
	"pow":         {ir.Power, 2, 2, "x, power"},
	"length":      {ir.Length, 1, 1, "x"},
	"keys":        {ir.Keys, 1, 1, "map"},
	"values":      {ir.Values, 1, 1, "map"},
	"range":       {ir.Range, 2, 2, "first, last"},
	"index_of":    {ir.IndexOf, 2, 2, "whole, part"},
	"slice":       {ir.Slice, 2, 3, "whole, from, to"},
	"reverse":     {ir.Reverse, 1, 1, "list"},
	"unique":      {ir.Unique, 1, 1, "list"},
	"common":      {ir.Common, 2, 2, "list, other"},
	"sum":         {ir.Sum, 1, 1, "list"},
	"sort":        {ir.Sort, 1, 2, "list, order"},
	"number":      {ir.ToNumber, 1, 1, "x"},
	"text":        {ir.ToText, 1, 1, "x"},
	"upper":       {ir.Upper, 1, 1, "text"},
	"lower":       {ir.Lower, 1, 1, "text"},
	"capitalize":  {ir.Capitalize, 1, 1, "text"},
	"trim":        {ir.Trim, 1, 1, "text"},
	"replace":     {ir.Replace, 3, 3, "text, old, new"},
	"split":       {ir.Split, 1, 2, "text, separator"},
	"join":        {ir.Join, 2, 2, "list, separator"},
	"starts_with": {ir.StartsWith, 2, 2, "text, start"},
	"ends_with":   {ir.EndsWith, 2, 2, "text, end"},
}

// counters is the built-in functions that ask about the playthrough so far.
var counters = map[string]builtin{
	"visits":      {least: 1, most: 1, params: "target"},
	"turns_since": {least: 1, most: 1, params: "target"},
	"turns":       {},
}

// Functions returns the names of the built-in functions.
func Functions() []string {
	return append(slices.Sorted(maps.Keys(functions)), slices.Sorted(maps.Keys(counters))...)
}

// Parameters returns the parameters of a built-in function, with commas between them.
func Parameters(name string) string { return functions[name].params + counters[name].params }

// applyFunction spells a built-in function out in operators, for code and for constants alike. None is the value that stands for a missing argument.
func applyFunction[T any](name string, args []T, none T, apply func(op ir.Operator, x, y T) T) T {
	switch f := functions[name]; {
	case name == "clamp":
		return apply(ir.Smaller, apply(ir.Larger, args[0], args[1]), args[2])
	case name == "min" && len(args) == 1:
		return apply(ir.Least, args[0], none)
	case name == "max" && len(args) == 1:
		return apply(ir.Greatest, args[0], none)
	case f.most == 3:
		return apply(f.op, args[0], apply(ir.Pair, args[1], append(args, none)[2]))
	case len(args) == 1:
		return apply(f.op, args[0], none)
	default:
		result := args[0]
		for _, next := range args[1:] {
			result = apply(f.op, result, next)
		}
		return result
	}
}

// own reports whether the project or the game has a function of that name, to which a built-in one gives way.
func (s Scope) own(name string) bool { return s.function(name) != nil || s.Verbs.Find(name) != nil }

// function returns the project's function of that name, or nil.
func (s Scope) function(name string) *ir.Definition {
	if d := s.Definitions[name]; d != nil && d.Function != nil && !d.Function.Derived {
		return d
	}
	return nil
}

func (s Scope) call(e *Expr, fault lower.Label) ir.Val {
	if d := s.function(e.Name); d != nil {
		return s.invoke(d, e.Args, fault)
	}
	f, known := functions[e.Name]
	counter, counts := counters[e.Name]
	v := s.Verbs.Find(e.Name)
	switch {
	case v != nil:
		f = builtin{most: len(v.Params)}
	case counts:
		f = counter
	case !known:
		return s.unknown(e, fault)
	}
	if n := len(e.Args); !f.takes(n) {
		return s.refuse(miscounted(e.Name, min(max(n, f.least), f.most), n), fault)
	}
	if v != nil && len(e.Args) < len(v.Required()) {
		return s.refuse(diag.As(miscounted(e.Name, len(v.Required()), len(e.Args)), diag.Warning), fault)
	}
	args := s.operands(e.Args, fault)
	switch {
	case v != nil:
		for len(args) < len(v.Params) {
			args = append(args, ir.Zero(v.Params[len(args)].Type.Kind()))
		}
		return append(s.CallVerb(v, args, 1), ir.Zero(value.Any))[0]
	case counts:
		return s.count(e.Name, args, fault)
	case e.Name == "one_of":
		list := s.Tagged(args[0]).Shared()
		last := s.Operate(ir.Minus, s.Operate(ir.Length, list, list, fault), ir.Number(1), fault)
		return s.Operate(ir.Member, list, s.Operate(ir.Random, ir.Number(0), s.Operate(ir.Larger, last, ir.Number(0), fault), fault), fault)
	case f.op >= ir.Negate && f.op.Arithmetic():
		return s.unary(f.op, args[0], fault)
	}
	return applyFunction(e.Name, args, ir.Zero(value.Any), func(op ir.Operator, x, y ir.Val) ir.Val { return s.Operate(op, x, y, fault) })
}

func miscounted(name string, want, got int) *diag.Diagnostic {
	values := "values"
	if want == 1 {
		values = "value"
	}
	return diag.Errorf(diag.BadArgument, "%s takes %d %s, not %d", name, want, values, got)
}

func (s Scope) unknown(e *Expr, fault lower.Label) ir.Val {
	if s.Extra != nil {
		if v, ok := s.Extra(e, fault); ok {
			return v
		}
	}
	mend := s.Suggest(e.Name, func() []string {
		own := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Definitions)), func(name string) bool { return s.function(name) == nil })
		return slices.Concat(own, Functions(), s.Verbs.Names())
	})
	if s.definition(e.Name) != nil {
		mend = "write its name without brackets"
	}
	return s.refuse(diag.Mended(diag.Warnf(diag.MissingVerb, "there is no function %q", e.Name), mend), fault)
}

// invoke calls a function of the project, or works out a derived variable.
func (s Scope) invoke(d *ir.Definition, given []*Expr, fault lower.Label) ir.Val {
	f := d.Function
	f.Used = true
	if len(given) != len(f.Params) {
		return s.refuse(miscounted(d.Name, len(f.Params), len(given)), fault)
	}
	call := ir.ScriptCall{Target: f.Target}
	var changed []*Expr
	for i, arg := range s.operands(given, fault) {
		param := &f.Params[i]
		call.Args = append(call.Args, ir.Binding{Name: param.Name, Val: arg.Shared(), Local: param, Global: ir.None})
		if !param.Out {
			continue
		}
		if !IsPlace(given[i]) {
			problem := diag.Errorf(diag.BadArgument, "%s changes its %s, so that must be a variable", d.Name, param.Name)
			return s.refuse(diag.Mended(problem, "give it a variable's name, or remove ref from the function"), fault)
		}
		call.Results = append(call.Results, ir.Binding{Name: param.Name, Val: s.Temp(value.Any).Val(), Local: param, Global: ir.None})
		changed = append(changed, given[i])
	}
	result := s.Temp(value.Any).Val()
	call.Results = append(call.Results, ir.Binding{Name: f.Result.Name, Val: result, Local: &f.Result, Global: ir.None})
	s.Emit(ir.Instr{Op: ir.Call, X: ir.OfFunction, A: int32(len(s.Calls))})
	s.Calls = append(s.Calls, call)
	for i, place := range changed {
		s.Assign(place, Change{Value: call.Results[i].Val}, fault)
	}
	return result
}

// count lowers one of the counters.
func (s Scope) count(name string, args []ir.Val, fault lower.Label) ir.Val {
	if name == "turns" {
		return s.Read(s.CountTurns())
	}
	op, never := ir.Visits, 0.0
	if name == "turns_since" {
		op, never = ir.TurnsSince, -1
	}
	if !args[0].IsConst {
		target := s.Tagged(args[0])
		if op == ir.TurnsSince {
			for _, node := range s.Counted {
				s.CountTurnsSince(node)
			}
		}
		return s.Def(value.Any, ir.Instr{Op: op, B: target.Index}, target)
	}
	t, ok := s.Resolve(s.Unit, args[0].Const.String())
	switch {
	case !ok:
		return s.refuse(s.Missing(s.Unit, args[0].Const.String(), s.MaySuggest()), fault)
	case t.Node == ir.None || s.Nodes[t.Node].Visits == ir.None:
		return ir.Number(never)
	case op == ir.TurnsSince:
		return s.Read(s.CountTurnsSince(t.Node))
	}
	return s.Def(value.Any, ir.Instr{Op: ir.Counted, B: s.Nodes[t.Node].Visits})
}

// HasEffect reports whether evaluating e could change anything or draw a random number.
func (s Scope) HasEffect(e *Expr) bool {
	d := s.function(e.Name)
	if e.Kind == Variable {
		d = s.definition(e.Name)
	}
	switch {
	case (e.Kind == Call || e.Kind == Variable) && d != nil:
		if d.Function != nil && d.Function.Effect {
			return true
		}
	case e.Kind == Call:
		v := s.Verbs.Find(e.Name)
		if v == nil && functions[e.Name].op.Draws() || v != nil && (!v.Pure || v.Effect != verb.None || v.Name == "math.random") {
			return true
		}
	}
	return s.anyEffect(e.Args)
}

func (s Scope) anyEffect(list []*Expr) bool { return slices.ContainsFunc(list, s.HasEffect) }

// CallsKnown reports whether each call in e is of a function of the language or the project, with as many values as it takes.
func (s Scope) CallsKnown(e *Expr) bool {
	if e.Kind == Call {
		f, known := functions[e.Name]
		if counter, counts := counters[e.Name]; counts {
			f, known = counter, true
		}
		if d := s.function(e.Name); d != nil {
			f, known = builtin{least: len(d.Function.Params), most: len(d.Function.Params)}, true
		}
		if !known || !f.takes(len(e.Args)) {
			return false
		}
	}
	return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !s.CallsKnown(arg) })
}
