package save

import (
	"math"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// This file writes and reads the state that belongs to lines and labels: visit counts, used options, and what lowering has asked to have kept.

// slots yields the shared slots of one role, other than Global, that hold something.
func (e *encoder) slots(g *state.Game, role ir.Role) func(func(*ir.Var, value.Value) bool) {
	return func(yield func(*ir.Var, value.Value) bool) {
		for _, v := range e.others {
			if v.Role == role && !g.Shared[v.Index].IsNull() && !yield(v, g.Shared[v.Index]) {
				return
			}
		}
	}
}

func (e *encoder) lineState(g *state.Game) {
	p := e.program
	e.object("visits", func() {
		open := int32(ir.None) // a script's counts are consecutive
		for i, node := range p.Counted {
			n := &p.Nodes[node]
			if g.Visits[i] != 0 {
				if n.Unit != open {
					e.reopen(open != ir.None, p.Units[n.Unit].Name)
				}
				open = n.Unit
				e.visits(node, g.Visited(int32(i)))
			}
		}
		if open != ir.None {
			e.out.EndObject()
		}
	})
	e.list("used", func() {
		for v, now := range e.slots(g, ir.OnceFlag) {
			if now.Bool() {
				e.ref("", v.Node, aroundState)
			}
		}
	})
	e.list("memory", func() {
		for _, v := range e.others {
			if now := g.Shared[v.Index]; (v.Role == ir.NodeState || v.Role == ir.LabelState) && !now.Equal(v.Default) {
				e.object("", func() { e.memory(v, now) })
			}
		}
	})
}

// visits writes a node's count under each name that it has, since an edit may part them: its label, its id, and "" for the start.
func (e *encoder) visits(node int32, visits value.Value) {
	n := &e.program.Nodes[node]
	u := e.program.Units[n.Unit]
	if u.Prose && n.Name == n.Label {
		e.variable(n.Label, visits)
	}
	if u.Prose && n.ID != "" && (n.ID != n.Name || n.ID != n.Label) {
		e.variable(n.ID, visits)
		e.excerpt.Add(e.outline.Parts[node])
	}
	if node == u.Start {
		e.variable("", visits)
	}
	e.nameTarget(ir.Target{Unit: u, Node: node})
}

func (e *encoder) memory(v *ir.Var, now value.Value) {
	n := &e.program.Nodes[v.Node]
	u := e.program.Units[n.Unit]
	if v.Role == ir.LabelState {
		e.text("script", u.Name)
		if _, named := u.Labels.Exact(n.Name); named {
			e.text("label", n.Name)
		}
		e.nameTarget(ir.Target{Unit: u, Node: v.Node})
	} else {
		e.ref("at", v.Node, aroundState)
	}
	e.text("name", v.Name)
	e.variable("value", now)
}

// reopen starts an object under a user's name, closing the one before it if there is one.
func (e *encoder) reopen(closing bool, name string) {
	if closing {
		e.out.EndObject()
	}
	e.member(name)
	e.out.Object()
}

// boundSlot names a shared slot that belongs to a node.
type boundSlot struct {
	role ir.Role
	node int32
	name string // none for a once-only option
}

func (r *reader) bound(role ir.Role, node int32, name string) *ir.Var {
	if r.boundSlots == nil {
		r.boundSlots = map[boundSlot]*ir.Var{}
		for i := range r.Shared {
			switch v := &r.Shared[i]; v.Role {
			case ir.OnceFlag:
				r.boundSlots[boundSlot{v.Role, v.Node, ""}] = v
				r.boundSlots[boundSlot{v.Role, ir.None, v.Name}] = v
			case ir.NodeState, ir.LabelState:
				r.boundSlots[boundSlot{v.Role, v.Node, v.Name}] = v
			default:
			}
		}
	}
	return r.boundSlots[boundSlot{role, node, name}]
}

// lineState reads a save's own state, or what an earlier load had set aside, through the finder of that document.
func (r *reader) lineState(doc *source.JSON, a *aside) {
	for script := range doc.Get("visits").All {
		u := a.script(script.Key)
		for j := range script.All {
			r.visits(script.Key, u, j, a)
		}
	}
	for j := range doc.Get("used").All {
		r.used(j, a)
	}
	for j := range doc.Get("memory").All {
		r.memory(j, a)
	}
}

func (r *reader) visits(script string, u *ir.Unit, j *source.JSON, a *aside) {
	at := a.labelIn(script, u, j.Key)
	if at.node == ir.None || r.Nodes[at.node].Visits == ir.None || a.again && at.Doubted {
		a.keepVisits(script, j, at.old)
		if j.Key != "" || at.node == ir.None {
			r.homeless(a, a.labelAnswer(script, j.Key, ir.None), "%s is gone, so its visits are set aside", describeLabel(script, j.Key))
		}
		return
	}
	count := &r.Game.Visits[r.Nodes[at.node].Visits]
	if a.again && *count != 0 {
		a.keepVisits(script, j, at.old) // it has been counted anew since
		return
	}
	*count = uint32(min(max(int64(*count), value.Round(j.Float())), math.MaxUint32)) // it may be saved under several names
	if at.Doubted {
		r.unsure(at.node, a.labelAnswer(script, j.Key, at.node), "the visits of %s are taken to be those of this one", describeLabel(script, j.Key))
	}
}

func describeLabel(script, label string) string {
	if label == "" {
		return "the script " + quoted(script)
	}
	return "the label " + quoted(script+"#"+label)
}

func (r *reader) used(j *source.JSON, a *aside) {
	at := a.find(j)
	v := r.bound(ir.OnceFlag, at.node, "")
	if at.node == ir.None {
		v = nil
	}
	if j.Is(value.String) { // a StoryFlow option's key, in version 1
		v = r.bound(ir.OnceFlag, ir.None, j.Text)
	}
	switch {
	case v != nil && (!a.again || at.Sure() || j.Is(value.String)):
		r.Game.Shared[v.Index] = value.OfBool(true)
		if at.Doubted {
			r.unsure(at.node, a.lineAnswer(j, at.node), "the used option %s is taken to be this one, which stays used", a.quote(j))
		}
	case at.Settled || at.node != ir.None && !a.again: // it may come back, or be once-only again
		a.keep(&a.used, j, at.old)
	default:
		a.keep(&a.used, j, at.old)
		r.homeless(a, a.lineAnswer(j, ir.None), "the used option %s is gone, so its mark is set aside", a.quote(j))
	}
}

func (r *reader) memory(j *source.JSON, a *aside) {
	at, role, what := a.find(j.Get("at")), ir.NodeState, a.quote(j.Get("at"))
	if j.Get("at") == nil {
		script, label := j.Get("script").Str(), j.Get("label").Str()
		at, role, what = a.label(script, label), ir.LabelState, describeLabel(script, label)
	}
	v := r.bound(role, at.node, j.Get("name").Str())
	if v == nil || a.again && (at.Doubted || at.Wording != anchor.Same || !r.Game.Shared[v.Index].Equal(v.Default)) {
		a.keep(&a.memory, j, at.old)
		if at.node == ir.None && !at.Settled && role == ir.NodeState { // of a label, its visits have told
			r.homeless(a, a.lineAnswer(j.Get("at"), ir.None), "%s is gone, so what was remembered of it is set aside", what)
		}
		return
	}
	if fitted, ok := r.fit(v, r.value(j.Get("value"))); ok {
		r.Game.Shared[v.Index] = fitted
	}
	if role == ir.NodeState && !a.again && r.doubt(j.Get("at")) != "" && !at.Moved {
		r.unsure(at.node, a.lineAnswer(j.Get("at"), at.node), "%s %s, and what was remembered of it is kept for this line", what, r.doubt(j.Get("at")))
	}
}
