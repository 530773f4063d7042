package dialogue

import (
	"bytes"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// memory names a shared slot that is kept for a node.
type memory struct {
	node int32
	name string
}

// remember returns the shared slot that a node keeps under a name, making it if it is new.
// Saves, rollback and the search have it as they have a variable, and it follows its node through edits.
func (l *lowering) remember(role ir.Role, node int32, name string, first value.Value) int32 {
	slot, ok := l.memories[memory{node, name}]
	if !ok {
		slot = l.b.AddShared(ir.Var{Role: role, Node: node, Name: name, Reg: ir.Reg{Kind: first.Kind()}, Default: first})
		l.memories[memory{node, name}] = slot
	}
	return slot
}

// vary moves on among so many alternatives, and returns the number of the one to play, from 1, or 0 for none.
func (l *lowering) vary(node int32, name, mode string, count int) ir.Val {
	b, n := l.b, ir.Number(float64(count))
	if mode != text.InOrder && mode != text.Cycle && mode != text.Once {
		return l.shuffle(l.remember(ir.NodeState, node, name+" shuffled", value.OfString("")), mode, count)
	}
	played := l.remember(ir.NodeState, node, name, value.OfNumber(0)) // the number of the last one
	last := b.Read(played)
	if mode == text.Cycle {
		last = b.Binary(ir.Mod, value.Number, last, n)
	}
	next := b.Binary(ir.Add, value.Number, last, ir.Number(1)).Shared()
	within := b.Binary(ir.Min, value.Number, next, n).Shared()
	b.Write(played, within)
	if mode == text.Once {
		return b.Binary(ir.Mul, value.Number, next, b.Convert(b.Binary(ir.LessEq, value.Bool, next, n), value.Number))
	}
	return within
}

// shuffle is vary for the modes that draw. The slot holds a deck.
func (l *lowering) shuffle(slot int32, mode string, count int) ir.Val {
	b, done := l.b, l.b.NewLabel()
	rules := b.Tagged(ir.Constant(value.OfList(value.OfString(mode), value.OfNumber(float64(count))))).Shared()
	before := b.Read(slot).Shared()
	drawn := b.Operate(ir.Random, ir.Number(0), b.Apply(&lastChoice, value.Any, before, rules), done)
	b.Write(slot, b.Apply(&drawCard, value.String, before, rules, drawn))
	b.Bind(done)
	return b.Apply(&faceUp, value.Number, b.Read(slot))
}

// A deck is a text with a mark for each alternative. An edit that adds or removes some leaves the others as they are.
const (
	unplayed = '.'
	played   = 'x'
	current  = 'X'
)

// deal returns a deck with no current alternative, and the positions that the next may be drawn from.
func deal(deck, rules value.Value) (marks []byte, choices []int) {
	mode, count := rules.At(0).String(), int(rules.At(1).Int())
	marks = bytes.Repeat([]byte{unplayed}, count)
	copy(marks, deck.String())
	last := bytes.IndexByte(marks, current)
	marks = bytes.ReplaceAll(marks, []byte{current}, []byte{played})
	if mode == text.Shuffle && bytes.IndexByte(marks, unplayed) < 0 {
		marks = bytes.Repeat([]byte{unplayed}, count)
	}
	for i, mark := range marks {
		keptBack := i == count-1 && mode == text.ShuffleStop || i == last && count > 1
		if mark == unplayed && !keptBack {
			choices = append(choices, i)
		}
	}
	if choices == nil && mode == text.ShuffleStop {
		choices = []int{count - 1}
	}
	return marks, choices
}

var (
	lastChoice = ir.Func{Run: func(deck, rules, _ value.Value) value.Value {
		_, choices := deal(deck, rules)
		return value.OfNumber(float64(max(0, len(choices)-1)))
	}}
	drawCard = ir.Func{Run: func(deck, rules, drawn value.Value) value.Value {
		marks, choices := deal(deck, rules)
		if i := drawn.Int(); i >= 0 && i < int64(len(choices)) {
			marks[choices[i]] = current
		}
		return value.OfString(string(marks))
	}}
	faceUp = ir.Func{Run: func(deck, _, _ value.Value) value.Value {
		return value.OfNumber(float64(bytes.IndexByte([]byte(deck.String()), current) + 1))
	}}
)

// alternatives is a [vary] or a [pick]: a node that goes on at one of several others, or else by its own way on.
type alternatives struct {
	mode  string // of a [vary]
	barks *pool  // of a [pick]
	fresh bool   // likewise
	heads []*node
}

// choose lowers going on at one of a block's alternatives.
func (l *lowering) choose(n *node) {
	b, block := l.b, n.alternatives
	if len(block.heads) == 0 {
		return
	}
	chosen := b.Temp(value.Int)
	if block.barks == nil {
		b.Set(chosen, l.vary(n.index, "@vary block", block.mode, len(block.heads)))
	} else {
		chosen = b.Hold("", value.Int).Reg
		l.best(block.barks, block.fresh, func(i int) { b.Set(chosen, ir.Integer(i+1)) })
	}
	always := block.barks == nil && block.mode != text.Once && block.mode != text.ShuffleOnce
	for i, head := range block.heads {
		if always && i == len(block.heads)-1 {
			b.Jump(l.startOf(head.index))
		} else {
			b.Branch(b.Binary(ir.IntEqual, value.Bool, chosen.Val(), ir.Integer(i+1)), true, l.startOf(head.index))
		}
	}
	b.Release()
}
