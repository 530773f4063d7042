package debug

import (
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
)

// Place is a node of a graph or a StoryFlow script, or a line of a file.
type Place struct {
	File string `json:"file"`
	Node string `json:"node,omitempty"`
	Line int    `json:"line,omitempty"` // 1-based
}

// PlaceOf returns where a node is written.
func PlaceOf(p *ir.Program, node int32) Place {
	n := &p.Nodes[node]
	f, offset := p.Units[n.Unit].Source(int(n.Offset))
	return Place{f.Name, n.Name, f.Line(offset)}
}

// nodesAt returns the node of that name, or else those on the nearest line at or below that has code.
func nodesAt(p *ir.Program, at Place) []int32 {
	u := p.Script(at.File)
	if u == nil {
		return nil
	}
	var nodes []int32
	nearest := 0
	for node := u.First; node < u.End; node++ {
		switch here := PlaceOf(p, node); {
		case p.Nodes[node].PC == 0 || here.File != at.File:
		case at.Node != "":
			if here.Node == at.Node {
				return []int32{node}
			}
		case here.Line == nearest:
			nodes = append(nodes, node)
		case here.Line >= at.Line && (nodes == nil || here.Line < nearest):
			nodes, nearest = []int32{node}, here.Line
		}
	}
	return nodes
}

// Step says how far a game goes on. The zero value is to the next breakpoint.
type Step string

// The steps. Each stays with the entity or story that stopped.
const (
	Into Step = "into" // the next node
	Over Step = "over" // the next that is not inside a call
	Out  Step = "out"  // the next of the caller
)

type stepper struct {
	breaks map[int32]bool
	stop   *stop                  // where the game stands in mid-tick, or nil
	until  func(engine.Step) bool // where the step under way ends, or nil
	muted  bool
	stops  int
}

type stop struct {
	engine.Step
	stack []engine.Scope
}

func (r *run) placeBreakpoints() {
	r.breaks = map[int32]bool{}
	for _, at := range r.places {
		for _, node := range nodesAt(r.target.Program, at) {
			r.breaks[node] = true
		}
	}
}

func (r *run) follows(s engine.Step) bool {
	return r.watched == 0 || s.Story != nil || s.Entity == r.watched
}

// trace is the engine's hook. It returns when the node may run.
func (r *run) trace(s engine.Step) {
	r.pass(s.Entity, s.Node, r.follows(s), s.Entity == r.watched)
	due := r.breaks[s.Node] && r.follows(s) || r.until != nil && r.until(s)
	if r.muted || !due {
		return
	}
	r.stop, r.until = &stop{s, s.Stack()}, nil
	r.stops++
	r.publish()
	for r.stop != nil && r.ctx.Err() == nil {
		r.takeJob(true)
	}
	r.muted = r.muted || r.ctx.Err() != nil
}

func (r *run) resume(step Step) {
	from := r.stop
	r.stop, r.until = nil, nil
	r.pause(false)
	if step == "" {
		return
	}
	r.until = r.follows
	if from == nil {
		return
	}
	deepest := len(from.stack)
	if step == Out {
		deepest = max(1, deepest-1)
	}
	r.until = func(s engine.Step) bool {
		return s.Story == from.Story && (s.Story != nil || s.Entity == from.Entity) && (step == Into || len(s.Stack()) <= deepest)
	}
}
