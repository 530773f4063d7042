package storyflow

import (
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

var (
	indexOf = ir.Func{Linear: true, Run: func(list, x, _ value.Value) value.Value {
		return value.OfInt(int64(value.IndexFunc(list, func(item value.Value) bool { return same(item, x) })))
	}}
	removeAt = ir.Func{Linear: true, Run: func(list, i, _ value.Value) value.Value { return value.RemoveAt(list, i.Int()) }}
	setAt    = ir.Func{Run: func(list, i, x value.Value) value.Value { return value.SetAt(list, i.Int(), value.Written(x)) }}
	emptied  = ir.Func{Run: func(list, _, _ value.Value) value.Value { return value.Clear(list) }}
)

// item returns an element of a list, or the zero if there is none.
func (l *lowering) item(kind value.Kind, list, index ir.Val) ir.Val {
	list, index = l.b.Slot(list), l.b.Slot(index)
	op := ir.ItemV
	if kind.Unboxed() {
		op = ir.Item
	}
	return l.b.Def(kind, ir.Instr{Op: op, X: uint16(kind), B: list.Index, C: index.Index}, list, index)
}

func (l *lowering) size(of ir.Val) ir.Val { return l.b.Unary(ir.Len, value.Int, of) }

func addArrayNodes(x, t string) {
	kind := kindOf(t)
	wire := func(n *node) *wire { return n.wireInto(t + "-array-*") }
	array := func(l *lowering, n *node) ir.Val { return l.collection(n, wire(n), value.List) }
	find := func(l *lowering, n *node) ir.Val {
		list := array(l, n)
		return l.b.Apply(&indexOf, value.Int, list, l.input(n, t, "*", "value"))
	}
	specs["arrayLength"+x] = data(value.Int, func(l *lowering, n *node) ir.Val { return l.size(array(l, n)) })
	specs["findIn"+x+"Array"] = data(value.Int, find)
	specs["arrayContains"+x] = data(value.Bool, func(l *lowering, n *node) ir.Val {
		return l.b.Binary(ir.IntLess, value.Bool, ir.Integer(-1), find(l, n))
	})
	specs["get"+x+"ArrayElement"] = data(kind, func(l *lowering, n *node) ir.Val {
		list := array(l, n)
		return l.item(kind, list, l.input(n, "integer", "*", "value"))
	})
	specs["getRandom"+x+"ArrayElement"] = data(kind, func(l *lowering, n *node) ir.Val {
		list := l.b.Slot(array(l, n)).Shared()
		return l.keptRoll(n, kind, func() ir.Val {
			last := l.b.Binary(ir.IntSub, value.Int, l.size(list), ir.Integer(1))
			return l.item(kind, list, l.b.Binary(ir.Roll, value.Int, ir.Integer(0), last))
		})
	})
	specs["getRandom"+x+"ArrayElement"].random = true

	type input struct{ t, tag, field string }
	change := func(f *ir.Func, inputs ...input) *spec {
		return &spec{
			data: func(l *lowering, n *node, _ string) ir.Val { return l.keep(n, "array", value.List).Val() },
			step: func(l *lowering, n *node) {
				args := []ir.Val{{}}
				for _, in := range inputs {
					args = append(args, l.input(n, in.t, in.tag, in.field))
				}
				l.changeArray(n, wire(n), func(list ir.Val) ir.Val {
					args[0] = list
					return l.b.Apply(f, value.List, args...)
				})
			},
		}
	}
	specs["addTo"+x+"Array"] = change(&ir.Append, input{t, "3", "value"})
	specs["removeFrom"+x+"Array"] = change(&removeAt, input{"integer", "3", "value"})
	specs["set"+x+"ArrayElement"] = change(&setAt, input{"integer", "3", "value1"}, input{t, "4", "value2"})
	specs["clear"+x+"Array"] = change(&emptied)

	specs["forEach"+x+"Loop"] = &spec{
		step: func(l *lowering, n *node) { l.loopOver(n, array(l, n)) },
		data: func(l *lowering, n *node, pin string) ir.Val {
			if strings.HasSuffix(pin, "index") {
				return l.loopIndex(n).Val()
			}
			return l.item(kind, l.keep(n, "items", value.List).Val(), l.loopIndex(n).Val())
		},
	}
}

// changeArray applies f to the array on a wire, and writes the result to the variable directly on that wire.
func (l *lowering) changeArray(n *node, w *wire, f func(ir.Val) ir.Val) {
	var changed ir.Val
	if w != nil && w.node >= 0 && l.nodes[w.node].spec != nil && l.nodes[w.node].spec.place != nil {
		changed = l.nodes[w.node].spec.place(l, &l.nodes[w.node]).change(f)
	} else {
		changed = f(l.frozen(l.collection(n, w, value.List)))
	}
	if l.read[n.number] {
		l.b.Assign(l.keep(n, "array", value.List), changed)
	}
	l.reroll()
	l.goOn(n, "1")
}

// loopIndex returns a loop's index. The slot after it holds the place of the loop around it.
func (l *lowering) loopIndex(n *node) ir.Reg {
	index := l.keep(n, "index", value.Int)
	l.keepAs(n, ir.Slot{Name: "outer", Reg: ir.Reg{Kind: value.Int}, Holds: ir.HoldsPlace}, value.Value{})
	return index
}

func (l *lowering) loopOver(n *node, list ir.Val) {
	b, items := l.b, l.keep(n, "items", value.List)
	next, body := b.NewLabel(), b.NewLabel()
	b.Assign(items, list)
	b.EmitTo(ir.Instr{Op: ir.LoopOpen, A: l.loop.Index}, next)
	b.Bind(next)
	b.Nodes[n.index].Onward = b.Here()
	b.Charge()
	w := n.wireFrom("loopBody")
	direct := w != nil && w.node >= 0 && l.epoch.IsConst && !b.Debug
	if direct {
		body = l.first + lower.Label(w.node)
	}
	b.EmitTo(ir.Instr{Op: ir.LoopNext, A: l.loopIndex(n).Index, B: items.Index, K: uint64(l.loop.Index)}, body)
	l.reroll()
	if direct {
		l.goOn(n, "completed")
		return
	}
	l.jump(n, n.wireFrom("completed"), l.unwired)
	b.Bind(body)
	l.reroll()
	l.goOn(n, "loopBody")
}
