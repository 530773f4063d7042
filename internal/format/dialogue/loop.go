package dialogue

import (
	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// loop is a [for]. Outside a function it is two nodes: one that takes the list, and one that each pass comes back to.
type loop struct {
	item, list    snippet
	items, passed ir.Reg // the list as it was when the loop began, and how many of its items have had their pass
	turn          *node  // the second of those nodes
	kept          int    // where those two are among the unit's kept slots
	body          target
}

// loopOf reads `item in list`. If that is not what it is, it says so at whole, and returns nil.
func (s *Script) loopOf(header, whole syntax.Token) *loop {
	item, list, ok := syntax.Loop(header)
	if !ok {
		s.fail(snip(whole), "write it like [for item in bag]", "a loop needs a name, the word in, and a list")
		return nil
	}
	return &loop{item: snip(item), list: snip(list)}
}

// keepLoop makes two nodes into a loop, with slots that will belong to the second, and follow it through edits.
func (s *Script) keepLoop(lp *loop, opening, turn *node) {
	if s.Unit.Var(lp.item.text) == nil {
		s.addLocal(lp.item, value.Value{})
	}
	lp.kept = len(s.Unit.Kept)
	lp.items = s.Unit.Keep(ir.Slot{Name: "items", Node: ir.None}, value.Value{})
	lp.passed = s.Unit.Keep(ir.Slot{Name: "passed", Node: ir.None, Reg: ir.Reg{Kind: value.Int}}, value.Value{})
	lp.turn, opening.edit().loop, turn.edit().loop = turn, lp, lp
}

func (r *reader) forBlock(l *syntax.Line) {
	lp := r.loopOf(l.Head().Rest, l.Head().Inner)
	if lp == nil {
		r.body(l)
		return
	}
	r.keepLoop(lp, r.add(l), r.add(l))
	lp.turn.source = "next " + lp.turn.source
	r.loose, r.tail = []*target{&lp.body}, nil
	r.body(l)
	for _, t := range r.loose {
		*t = target{node: lp.turn}
	}
	r.loose, r.tail, r.open, r.menu = []*target{&lp.turn.next}, nil, nil, nil
}

// readLoop makes a JSON node call a label for each item of a list, after its own line and before its way on.
func (r *jsonReader) readLoop(n *node, header, callee *source.JSON) {
	if header == nil && callee == nil {
		return
	}
	if header.Str() == "" || callee.Str() == "" {
		r.fail(snippet{at: n.offset}, `write "for": "item in bag", "do": "a label"`, `a loop needs both "for" and "do"`)
		return
	}
	written := syntax.Token{Text: header.Text, At: r.at(header).at}
	lp := r.loopOf(written, written)
	if lp == nil {
		return
	}
	opening, turn, pass := r.newNode(int(written.At)), r.newNode(int(written.At)), r.newNode(int(r.at(callee).at))
	opening.source, turn.source, pass.source = header.Text, "next "+header.Text, "do "+callee.Text
	r.keepLoop(lp, opening, turn)
	pass.edit().enter = []command{{snippet: snippet{"call", pass.offset}, fields: []field{{"target", literal(r.name(callee))}}}}
	done := r.newNode(int(written.At)) // last, so that NEXT is still the node below
	done.source, done.next, done.edit().nextIf = "after "+header.Text, n.next, n.nextIf
	n.next, n.edit().nextIf = target{node: opening}, nil
	opening.next, turn.next, pass.next, lp.body = target{node: turn}, target{node: done}, target{node: turn}, target{node: pass}
}

// loopNode lowers what a node of a loop does before its way on.
func (l *lowering) loopNode(n *node) {
	if n != n.loop.turn {
		l.openLoop(n.loop)
		return
	}
	done := l.b.NewLabel()
	l.nextItem(n.loop, done)
	l.goTo(n.loop.body, false)
	l.b.Bind(done)
	l.b.Set(n.loop.items, ir.Zero(value.Any))
}

func (l *lowering) openLoop(lp *loop) {
	b, failed := l.b, l.b.NewLabel()
	b.Set(lp.items, ir.Zero(value.Any))
	b.Set(lp.passed, ir.Integer(0))
	b.Set(lp.items, b.Operate(ir.Items, l.scope.Lower(l.parse(lp.list), failed), ir.Zero(value.Any), failed))
	b.Bind(failed)
	b.Release()
}

// nextItem gives the loop's variable the next item, or goes on at done.
func (l *lowering) nextItem(lp *loop, done lower.Label) {
	b := l.b
	l.at(lp.item)
	size := b.Def(value.Int, ir.Instr{Op: ir.Len, B: lp.items.Index})
	b.Branch(b.Binary(ir.IntLess, value.Bool, lp.passed.Val(), size), false, done)
	l.scope.Store(lp.item.text, b.Def(value.Any, ir.Instr{Op: ir.ItemV, B: lp.items.Index, C: lp.passed.Index}))
	b.Set(lp.passed, b.Binary(ir.IntAdd, value.Int, lp.passed.Val(), ir.Integer(1)))
	b.Release()
}
