package save

import (
	"slices"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
)

// When a line is removed, split or joined, its assignments and commands end up on the lines around it. So a
// save says which have run. A load passes over those that lie ahead now, and goes back for those that are owed.

// nearby is how many nodes before and after a waiting one are looked at.
const nearby = 4

// point is where a frame is in the code of a node.
type point struct {
	node, option int32
	pc           int32
	inside       bool // it waits in the instruction at pc, and is not about to run it
}

// passed reports whether a deed of the point's node or option has been begun.
func (at point) passed(p *ir.Program, d *ir.Deed) bool {
	before := d.From < at.pc || d.From == at.pc && at.inside
	choosing := at.option != ir.None && p.MarkAt(at.pc).Node == at.option && at.pc < p.Nodes[at.option].Onward
	switch d.Node {
	case at.node:
		return before && (!choosing || d.Phase < ir.Exiting)
	case at.option:
		return before || !choosing
	}
	return false
}

// deedsOf yields the deeds of a node or option.
func deedsOf(outline *ir.Outline, node int32) func(func(int32) bool) {
	return func(yield func(int32) bool) {
		if node == ir.None {
			return
		}
		from, to := outline.Outline.Deeds(outline.Parts[node])
		for part := from; part < to && yield(outline.Sources[part]); {
			part++
		}
	}
}

// deeds writes which deeds of its node a frame has begun, and which further on it is to pass over.
func (e *encoder) deeds(s *state.Story, depth int, at point) {
	p := e.program
	e.list("ran", func() {
		for _, node := range [...]int32{at.node, at.option} {
			for deed := range deedsOf(e.outline, node) {
				if at.passed(p, &p.Deeds[deed]) {
					e.part("", e.outline.Deeds[deed])
				}
			}
		}
	})
	e.list("skips", func() {
		for _, skip := range s.Skips {
			if int(skip.Depth) == depth {
				e.object("", func() { e.skip(skip) })
			}
		}
	})
}

func (e *encoder) skip(skip state.Skip) {
	p := e.program
	node := p.MarkAt(skip.From).Node
	switch deed := p.DeedAt(skip.From); {
	case deed != ir.None:
		e.excerpt.AddAround(e.outline.Deeds[deed], 1)
		e.part("deed", e.outline.Deeds[deed])
	case skip.To == p.Nodes[node].Entered:
		e.ref("visit", node, 1)
	default:
		e.ref("line", node, 1)
	}
}

// ledger is what a save knows of the deeds around a frame, as today's deeds.
type ledger struct {
	done, due []int32
}

func (r *reader) ledger(j *source.JSON) ledger {
	var l ledger
	begun := map[int32]bool{}
	note := func(ref *source.JSON) {
		begun[r.find(ref).old] = true
		if deed := r.deed(ref); deed != ir.None {
			l.done = append(l.done, deed)
		}
	}
	for ref := range j.Get("ran").All {
		note(ref)
	}
	for skip := range j.Get("skips").All {
		note(skip.Get("deed"))
	}
	at := r.find(j.Get("at")).old
	if at == anchor.None || r.old.Parts[at].Kind != anchor.Line && r.old.Parts[at].Kind != anchor.Step {
		return l
	}
	add := func(list *[]int32, carrier int32) {
		from, to := r.old.Deeds(carrier)
		for old := from; old < to; old++ {
			if n := r.matches[old].Part; n != anchor.None && !begun[old] {
				*list = append(*list, r.now.Sources[n])
			}
		}
	}
	add(&l.due, at)
	if picked := r.find(j.Get("picked")).old; picked != anchor.None {
		add(&l.due, picked)
	}
	siblings, i := r.old.Siblings(at)
	plain := func(k int) bool {
		return k >= 0 && k < len(siblings) && r.old.Parts[siblings[k]].Kind <= anchor.Step && len(r.old.Children(siblings[k])) == 0
	}
	for k := i - 1; k >= i-nearby && plain(k); k-- {
		add(&l.done, siblings[k])
	}
	for k := i + 1; k <= i+nearby && plain(k); k++ {
		add(&l.due, siblings[k])
	}
	return l
}

// straightOn returns the node that the story goes on to from one, if it is further down and nothing is chosen on the way, or None.
func (r *reader) straightOn(node int32) int32 {
	n := &r.Nodes[node]
	if n.Next <= node || r.Nodes[n.Next].Unit != n.Unit || len(r.now.Children(r.now.Parts[node])) > 0 || n.Line != ir.None && r.Lines[n.Line].Options != nil {
		return ir.None
	}
	return n.Next
}

// stretch returns the nodes from one straight on to another, or nil if it does not lead there in a few steps.
func (r *reader) stretch(from, to int32) []int32 {
	for nodes := []int32{from}; from != ir.None && len(nodes) <= nearby+1; nodes = append(nodes, from) {
		if from == to {
			return nodes
		}
		from = r.straightOn(from)
	}
	return nil
}

// reckon sees to it that each deed around a frame runs once. It reports whether the frame must go back to the start of a node, which is then its PC.
func (r *reader) reckon(s *state.Story, f *state.Frame, at point, j *source.JSON, top bool) (goesBack bool) {
	if r.old == nil && j.Get("skips") == nil {
		return false
	}
	l, depth := r.ledger(j), int32(len(s.Frames)+1)
	var owed, back []int32
	for _, deed := range l.due {
		d := &r.Deeds[deed]
		nodes := r.stretch(d.Node, at.node)
		if at.passed(r.Program, d) || len(nodes) > 1 {
			owed = append(owed, deed)
			if len(nodes) > len(back) {
				back = nodes
			}
		}
	}
	since := r.Nodes[at.node].PC
	skip := func(from, to int32) {
		if to > from && !slices.ContainsFunc(s.Skips, func(skip state.Skip) bool { return skip.From == from }) {
			s.Skips = append(s.Skips, state.Skip{From: from, To: to, Since: since, Depth: depth})
		}
	}
	tell := func(node int32, message string) { // of what was put right, which needs no mend
		if !r.auditing && !r.find(j.Get("at")).Settled {
			r.moved(node, "%s", message)
		}
	}
	switch {
	case owed == nil:
	case at.option != ir.None || back == nil:
		r.moved(at.node, "commands that had not run yet stand before the waiting place now, and are passed over")
	default:
		tell(back[0], "commands that had not run yet stand before the waiting line now, and run at once")
		if top { // a wait or an input that it was in is begun again
			owed = append(owed, r.deed(j.Get("site").Get("deed")))
		}
		since, goesBack = r.Nodes[back[0]].PC, true
		r.replay(back, at, owed, skip)
		f.PC = since
	}
	repeated := false
	for _, deed := range l.done {
		d := &r.Deeds[deed]
		if !at.passed(r.Program, d) && (d.Node == at.option || r.stretch(at.node, d.Node) != nil) {
			skip(d.From, d.To)
			repeated = true
		}
	}
	if repeated && r.old != nil {
		tell(at.node, "commands that had run already stand after the waiting place now, and are passed over")
	}
	for j := range j.Get("skips").All {
		if node := r.find(j.Get("visit")).node; node != ir.None && r.Nodes[node].Visits != ir.None {
			skip(r.Nodes[node].PC, r.Nodes[node].Entered)
		}
		if node := r.find(j.Get("line")).node; node != ir.None {
			r.skipLine(node, skip)
		}
	}
	if !goesBack && at.pc == since && r.reentersPassage(r.find(j.Get("at")).old, at.node, j) {
		skip(since, r.Nodes[at.node].Entered)
	}
	return goesBack
}

// replay passes over all that lies from the start of some nodes up to a point in the last, but for the deeds that are owed.
func (r *reader) replay(nodes []int32, at point, owed []int32, skip func(from, to int32)) {
	for _, node := range nodes {
		n, typed := &r.Nodes[node], false
		if n.Visits != ir.None && (node == nodes[0] || node == at.node && at.pc > n.PC) {
			skip(n.PC, n.Entered)
		}
		for deed := range deedsOf(r.now, node) {
			d := &r.Deeds[deed]
			if slices.Contains(owed, deed) {
				typed = typed || d.Phase == ir.Flowing
			} else if node != at.node || at.passed(r.Program, d) {
				skip(d.From, d.To)
			}
		}
		if n.Line != ir.None && !typed && (node != at.node || at.pc > r.Lines[n.Line].Await) {
			r.skipLine(node, skip)
		}
	}
}

// skipLine passes over what a node shows, unless that has a menu.
func (r *reader) skipLine(node int32, skip func(from, to int32)) {
	if line := r.Nodes[node].Line; line != ir.None && r.Lines[line].Options == nil {
		skip(r.Lines[line].Show, r.Lines[line].Await+1)
	}
}

// reentersPassage reports whether a node has taken over the label of the passage that an old part was in, whose visit is counted already.
func (r *reader) reentersPassage(old, node int32, j *source.JSON) bool {
	if old == anchor.None || r.Nodes[node].Visits == ir.None || j.Get("site").Get("phase").Str() == "start" {
		return false
	}
	passage := r.matches[r.old.Around(old, anchor.Passage)].Part
	if passage == anchor.None || r.now.Sources[passage] != node {
		return false
	}
	for earlier := r.old.Around(old, anchor.Passage); earlier < old; earlier++ {
		if r.matches[earlier].Part == r.now.Parts[node] {
			return false // the story has come round to it again
		}
	}
	return true
}

// firedNow returns how many of a line's tags count as fired: up to the last whose command has run.
func (r *reader) firedNow(node int32, j *source.JSON) int {
	fired := 0
	for ref := range j.Get("ran").All {
		if deed := r.deed(ref); deed != ir.None && r.Deeds[deed].Node == node && r.Deeds[deed].Phase == ir.Flowing {
			fired = max(fired, int(r.Deeds[deed].Batch)+1)
		}
	}
	return fired
}
