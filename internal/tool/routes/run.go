package routes

import (
	"slices"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/open"
)

// Failure says where and how a route went wrong.
type Failure struct {
	Line       int
	Step       string
	Message    string
	Want, Got  string           // either may be empty
	Problem    *diag.Diagnostic // what the game reported, if that is the cause
	Transcript []string         // what happened since the player last acted, and the menu
}

// Coverage is the lines that routes have shown, and the options that they have picked.
type Coverage struct {
	program *ir.Program
	seen    []bool // by node
}

// NewCoverage returns the coverage of no route.
func NewCoverage(p *ir.Program) *Coverage { return &Coverage{p, make([]bool, len(p.Nodes))} }

// lineNode returns the node of a story's line. Coverage counts the nodes of the lowered project, which no game needs to know.
func lineNode(s *weft.Story) int32 { return inside.Story(s).Node() }

func (c *Coverage) markOption(s *weft.Story, index int) { c.mark(inside.Story(s).OptionNode(index)) }

func (c *Coverage) mark(node int32) {
	if node != ir.None {
		c.seen[node] = true
	}
}

// Count returns how many nodes of a kind are covered, and those that are not.
func (c *Coverage) Count(kind anchor.Kind) (covered int, missed []int32) {
	for i := range c.program.Nodes {
		switch {
		case c.program.Nodes[i].Kind != kind || c.program.Nodes[i].Unworded:
		case c.seen[i]:
			covered++
		default:
			missed = append(missed, int32(i))
		}
	}
	return covered, missed
}

// Run plays the route in a new game, and returns nil if all went as it expects.
func (r *Route) Run(t *open.Target, coverage *Coverage) *Failure {
	p := &player{target: *t, coverage: coverage, dt: DefaultDt, ending: happening{node: ir.None}}
	p.rollback = slices.ContainsFunc(r.steps, func(s step) bool { return strings.EqualFold(s.source, "back") })
	last := r.steps[len(r.steps)-1]
	last.setup, last.do = false, (*player).finish
	for i, s := range append(slices.Clip(r.steps), last) {
		if p.game == nil && !s.setup {
			if m := p.begin(); m != nil {
				return r.failure(p, r.steps[max(0, i-1)], m)
			}
		}
		if m := s.do(p); m != nil {
			return r.failure(p, s, m)
		}
	}
	return nil
}

// finish lets the last step's consequences play out.
func (p *player) finish() *mismatch {
	p.settle()
	if len(p.rolls) > 0 {
		return failf("a roll was given, and nothing drew a random number after it")
	}
	if len(p.results) > 0 {
		return failf("a result was given, and no held action stored one after it")
	}
	return p.unexpected()
}

func (r *Route) failure(p *player, s step, m *mismatch) *Failure {
	f := &Failure{Line: r.File.Line(s.offset), Step: s.source}
	if p.game != nil {
		p.settle()
		if cause := p.unexpected(); cause != nil {
			m = cause
		}
		f.Transcript = p.transcript()
	}
	f.Message, f.Want, f.Got, f.Problem = m.message, m.want, m.got, m.problem
	return f
}
