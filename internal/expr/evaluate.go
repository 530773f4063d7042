package expr

import (
	"cmp"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Game is what [Evaluate] asks for all that an expression reads.
type Game interface {
	Shared(slot int32) value.Value
	Global(name string) value.Value
	Visits(count int32) value.Value
	Query(v *verb.Verb, args []value.Value) (value.Value, *diag.Diagnostic)
	Function(f *ir.Function, args []value.Value) (value.Value, *diag.Diagnostic)
}

// Evaluate works an expression out after loading, when no code can be added to the program.
// It asks the game for each name and call, and leaves the operators to [Scope.Constant].
func Evaluate(p *ir.Program, source string, g Game) (value.Value, *diag.Diagnostic) {
	e, mistake := Parse(source)
	if mistake != nil {
		return value.Value{}, diag.Mended(diag.Errorf(diag.Syntax, "%s", mistake.Message), mistake.Mend)
	}
	noLocals := map[string]*ir.Var{}
	return evaluator{Scope{Builder: &lower.Builder{Program: p}, Private: noLocals}, g}.value(e)
}

// evaluator only reads its scope, since other games share the program.
type evaluator struct {
	scope Scope
	game  Game
}

func (v evaluator) value(e *Expr) (value.Value, *diag.Diagnostic) {
	switch e.Kind {
	case Literal:
		return e.Value, nil
	case Variable:
		return v.named(e.Name)
	case Target:
		return v.target(e.Name)
	case And, Or, Choose:
		return v.branch(e)
	}
	args := make([]value.Value, len(e.Args))
	for i, arg := range e.Args {
		var problem *diag.Diagnostic
		args[i], problem = v.value(arg)
		if problem != nil {
			return value.Value{}, problem
		}
	}
	if e.Kind == Call {
		return v.call(e, args)
	}
	return v.fold(e, args)
}

// fold applies an operator or a built-in function to the values of its arguments.
func (v evaluator) fold(e *Expr, args []value.Value) (value.Value, *diag.Diagnostic) {
	var f folder
	if e.Kind == Operate && e.Op >= ir.Below && e.Op <= ir.AtLeast {
		if enum := cmp.Or(v.scope.enumOf(e.Args[0]), v.scope.enumOf(e.Args[1])); enum != nil {
			order := v.scope.Definitions[enum.Name].Value
			args[0], args[1] = f.apply(ir.IndexOf, order, args[0]), f.apply(ir.IndexOf, order, args[1])
		}
	}
	result := f.fold(e, args)
	if f.fault != "" {
		return value.Value{}, diag.Errorf(diag.Eval, "%s", f.fault)
	}
	return result, nil
}

// branch works out only the operands that decide.
func (v evaluator) branch(e *Expr) (value.Value, *diag.Diagnostic) {
	first, problem := v.value(e.Args[0])
	holds := value.Holds(first)
	switch {
	case problem != nil:
		return first, problem
	case e.Kind == Choose && holds:
		return v.value(e.Args[1])
	case e.Kind == Choose:
		return v.value(e.Args[2])
	case holds == (e.Kind == Or):
		return value.OfBool(holds), nil
	}
	second, problem := v.value(e.Args[1])
	return value.OfBool(value.Holds(second)), problem
}

func (v evaluator) named(name string) (value.Value, *diag.Diagnostic) {
	if d := v.scope.definition(name); d != nil {
		if d.Function != nil {
			return v.game.Function(d.Function, nil)
		}
		return d.Value, nil
	}
	own := v.game.Global(name)
	owner, path, _ := strings.Cut(name, ".")
	if path == "" || !own.IsNull() {
		return own, nil
	}
	if problem := v.scope.missingValue(owner, path); problem != nil {
		return value.Value{}, problem
	}
	if v.scope.definition(owner) == nil && v.game.Global(owner).Kind() < value.List {
		return own, nil
	}
	return v.value(withFields(&Expr{Kind: Variable, Name: owner}, path, 0))
}

func (v evaluator) target(name string) (value.Value, *diag.Diagnostic) {
	if name == "END" {
		return value.OfString(name), nil
	}
	t, ok := v.scope.Resolve(nil, name)
	if !ok {
		return value.Value{}, v.scope.Missing(nil, name, true)
	}
	return value.OfString(v.scope.Spell(t)), nil
}

func (v evaluator) call(e *Expr, args []value.Value) (value.Value, *diag.Diagnostic) {
	f, known := functions[e.Name]
	counter, counts := counters[e.Name]
	defined, own := v.scope.function(e.Name), v.scope.Verbs.Find(e.Name)
	switch {
	case defined != nil:
		f = builtin{least: len(defined.Function.Params), most: len(defined.Function.Params)}
	case own != nil:
		f = builtin{least: len(own.Required()), most: len(own.Params)}
	case counts:
		f = counter
	case !known:
		return value.Value{}, diag.Errorf(diag.MissingVerb, "there is no function %q", e.Name)
	case f.op.Draws():
		return value.Value{}, diag.Errorf(diag.BadArgument, "%s would change the game's random numbers", e.Name)
	}
	switch n := len(args); {
	case !f.takes(n):
		return value.Value{}, miscounted(e.Name, min(max(n, f.least), f.most), n)
	case defined != nil:
		return v.game.Function(defined.Function, args)
	case own != nil:
		return v.game.Query(own, args)
	case counts:
		return v.count(e.Name, args)
	}
	return v.fold(e, args)
}

// count answers one of the counters. Turns are counted only for a project whose scripts ask for them.
func (v evaluator) count(name string, args []value.Value) (value.Value, *diag.Diagnostic) {
	uncounted := diag.Errorf(diag.BadArgument, "no script asks for these turns, so they are not counted")
	if name == "turns" {
		if turns := v.game.Global(lower.AllTurns); !turns.IsNull() {
			return turns, nil
		}
		return value.Value{}, uncounted
	}
	p := v.scope.Program
	t, ok := p.Resolve(nil, args[0].String())
	if !ok {
		return value.Value{}, p.Missing(nil, args[0].String(), true)
	}
	counted := t.Node != ir.None && p.Nodes[t.Node].Visits != ir.None
	switch {
	case name == "visits" && counted:
		return v.game.Visits(p.Nodes[t.Node].Visits), nil
	case name == "visits":
		return value.OfNumber(0), nil
	case counted && p.TurnsSince(p.Nodes[t.Node].Visits) != ir.None:
		return v.game.Shared(p.TurnsSince(p.Nodes[t.Node].Visits)), nil
	}
	return value.Value{}, uncounted
}
