package dialogue

import (
	"strconv"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// function is the code of a [function], or of a [define] that is no constant.
// Its nodes follow the script's others: one for its heading, and one for each line of its body.
type function struct {
	*declaration
	lines   []syntax.Line
	first   int32           // the node of its heading
	nodeAt  map[int32]int32 // by the offset of a line
	private map[string]*ir.Var
	used    int // of the script's slots for functions
	lowered *ir.Function
}

// declareFunctions adds the nodes of the script's functions.
func (s *Script) declareFunctions(b *lower.Builder) {
	for _, f := range s.functions {
		if f.word == "define" && isLiteral(f.Value) {
			continue
		}
		add := func(source string, at int32) int32 {
			name := f.Name.Text + "()"
			if len(f.nodeAt) > 0 {
				name += strconv.Itoa(len(f.nodeAt))
			}
			f.nodeAt[at] = b.AddNode(ir.Node{Item: anchor.Item{Kind: anchor.Step, Text: source}, Name: name, Offset: at, InFunction: true})
			return f.nodeAt[at]
		}
		f.nodeAt = map[int32]int32{}
		f.first = add(f.word+" "+f.Name.Text, f.Name.At)
		for line := range syntax.Walk(f.lines) {
			if line.Kind != syntax.Comment && line.Kind != syntax.End {
				add(line.Text, line.At)
			}
		}
	}
}

func isLiteral(t syntax.Token) bool {
	e, err := expr.Parse(t.Joined())
	return err == nil && e.Kind == expr.Literal
}

// slot returns a further slot for the function. Each call has a frame of its own, so a script's functions share their slots.
func (f *function) slot() ir.Reg {
	s := f.script
	if f.used == len(s.functionSlots) {
		s.functionSlots = append(s.functionSlots, s.Unit.Alloc(value.Any, value.Value{}))
	}
	f.used++
	return s.functionSlots[f.used-1]
}

// signature gives the function its parameters and locals, and returns what callers know of it.
func (f *function) signature() *ir.Function {
	f.private = map[string]*ir.Var{}
	f.lowered = &ir.Function{Target: ir.Target{Unit: f.script.Unit, Node: f.first}, Derived: f.word == "define"}
	f.lowered.Result = ir.Var{Name: "the result", Reg: f.slot()}
	for _, p := range f.Params {
		f.lowered.Params = append(f.lowered.Params, ir.Var{Name: p.Text, Reg: f.slot(), In: true, Out: p.Ref})
	}
	for i := range f.lowered.Params {
		f.private[f.lowered.Params[i].Name] = &f.lowered.Params[i]
	}
	for b := range f.brackets {
		name := ""
		if b.Is("local") && b.Assign != nil {
			name = b.Assign.Place.Text
		} else if item, _, ok := syntax.Loop(b.Rest); b.Is("for") && ok {
			name = item.Text
		}
		if name != "" && f.private[name] == nil {
			f.lowered.Locals = append(f.lowered.Locals, &ir.Var{Name: name, Reg: f.slot()})
			f.private[name] = f.lowered.Locals[len(f.lowered.Locals)-1]
		}
	}
	return f.lowered
}

func (f *function) brackets(yield func(*syntax.Bracket) bool) {
	for line := range syntax.Walk(f.lines) {
		for _, piece := range line.Pieces {
			if piece.Bracket != nil && !yield(piece.Bracket) {
				return
			}
		}
	}
}

// returned gives the expression of a [return], and whether the bracket is one.
func returned(b *syntax.Bracket) (syntax.Token, bool) {
	return b.Rest, b.Word == "return" && b.Kind != syntax.Assignment
}

// expressions yields those of the function that can be read. Place says that one is assigned to.
func (f *function) expressions(yield func(e *expr.Expr, place bool) bool) {
	more := true
	visit := func(t syntax.Token, place bool) {
		if e, err := expr.Parse(t.Joined()); err == nil && more {
			more = yield(e, place)
		}
	}
	visit(f.Value, false)
	for b := range f.brackets {
		_, list, _ := syntax.Loop(b.Rest)
		switch result, returns := returned(b); {
		case returns:
			visit(result, false)
		case b.Assign != nil:
			visit(b.Assign.Place, true)
			visit(b.Assign.Value, false)
		case b.Kind == syntax.Invocation:
			visit(b.Inner, false)
		case b.Is("for"):
			visit(list, false)
		default:
			visit(b.Condition, false)
		}
	}
}

// findEffects marks the functions that can change something or draw a random number, by themselves or through another.
func findEffects(b *lower.Builder, all []*declaration) {
	callers := map[string][]*function{}
	var marked []*function
	for _, d := range all {
		f := d.body
		if f == nil || f.lowered == nil {
			continue
		}
		scope, acts := expr.Scope{Builder: b, Unit: d.script.Unit, Private: f.private}, false
		for e, place := range f.expressions {
			acts = acts || scope.HasEffect(e) || place && f.outlives(e)
			expr.Walk(e, func(part *expr.Expr) {
				if owner, _, _ := strings.Cut(part.Name, "."); b.Definitions[owner] != nil && (part.Kind == expr.Call || f.private[owner] == nil) {
					callers[owner] = append(callers[owner], f)
				}
			})
		}
		if acts {
			marked = append(marked, f)
		}
	}
	for i := 0; i < len(marked); i++ {
		if f := marked[i]; !f.lowered.Effect {
			f.lowered.Effect, marked = true, append(marked, callers[f.Name.Text]...)
		}
	}
}

// outlives reports whether what is assigned to a place is still there when the function has returned.
func (f *function) outlives(place *expr.Expr) bool {
	for place.Kind == expr.Index {
		place = place.Args[0]
	}
	owner, _, _ := strings.Cut(place.Name, ".")
	return f.private[owner] == nil || f.private[owner].Out
}

// lowerFunctions gives the script's functions their code.
func (l *lowering) lowerFunctions() {
	for _, f := range l.functions {
		if f.lowered == nil {
			continue
		}
		l.scope.Private = f.private
		l.beginStep(f.first)
		if f.Value.Text != "" {
			l.give(f, f.Value)
		} else {
			l.statements(f, f.lines)
			l.give(f, syntax.Token{})
		}
	}
	l.scope.Private = nil
}

func (l *lowering) beginStep(index int32) {
	l.node = &node{index: index, detail: plain}
	l.b.BeginNode(index)
}

// give leaves the function with a result. If that is missing or cannot be worked out, the result is as if never set.
func (l *lowering) give(f *function, result syntax.Token) {
	failed := l.b.NewLabel()
	if result.Text != "" {
		l.b.Assign(f.lowered.Result.Reg, l.scope.Lower(l.parse(snip(result)), failed))
	}
	l.b.Bind(failed)
	l.b.Emit(ir.Instr{Op: ir.Return, X: ir.OfFunction})
	l.b.Release()
}

const mendInFunction = "a function only works things out; for lines, arrows and commands, make it a label and use [call]"

func (l *lowering) statements(f *function, lines []syntax.Line) {
	for i := range lines {
		line := &lines[i]
		switch {
		case line.Kind == syntax.Comment || line.Kind == syntax.Arm || line.Kind == syntax.End: // a stray part of a block has been reported
		case line.Kind == syntax.Block && line.Head().Word == "if":
			l.ifStatement(f, line)
		case line.Kind == syntax.Block && line.Head().Word == "for":
			l.forStatement(f, line)
		case line.Kind != syntax.Content || line.HasText() || line.Arrow != nil:
			l.fail(snip(line.Token), mendInFunction, "this cannot stand in a function")
		default:
			l.beginStep(f.nodeAt[line.At])
			for _, piece := range line.Pieces {
				if piece.Bracket != nil {
					l.statement(f, piece.Bracket)
				}
			}
		}
	}
}

func (l *lowering) statement(f *function, b *syntax.Bracket) {
	switch result, returns := returned(b); {
	case b.Unclosed || b.Kind == syntax.Empty:
	case returns:
		l.give(f, result)
	case b.Assign != nil || b.Kind == syntax.Invocation:
		l.assignAll([]assign{assignOf(b)})
	case b.Is("local"):
		l.fail(snip(b.Inner), "write it like [local total = 0]", "a local needs a name and a first value")
	default:
		l.fail(snip(b.Inner), mendInFunction, "[%s] cannot stand in a function", b.Word)
	}
}

func (l *lowering) ifStatement(f *function, block *syntax.Line) {
	done := l.b.NewLabel()
	for _, arm := range block.Branches() {
		otherwise := l.b.NewLabel()
		l.beginStep(f.nodeAt[arm.At])
		if arm.Head().Word != "else" {
			l.unless(condition(arm.Head()), otherwise)
		}
		l.statements(f, arm.Body)
		l.b.Jump(done)
		l.b.Bind(otherwise)
	}
	l.b.Bind(done)
}

func (l *lowering) forStatement(f *function, block *syntax.Line) {
	lp := l.loopOf(block.Head().Rest, block.Head().Inner)
	if lp == nil {
		return
	}
	lp.items, lp.passed = f.slot(), l.Unit.Alloc(value.Int, value.Value{})
	again, done := l.b.NewLabel(), l.b.NewLabel()
	l.beginStep(f.nodeAt[block.At])
	l.openLoop(lp)
	l.b.Bind(again)
	l.b.Activate(f.nodeAt[block.At])
	l.nextItem(lp, done)
	l.statements(f, block.Body)
	l.b.Jump(again)
	l.b.Bind(done)
}
