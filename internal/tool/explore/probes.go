package explore

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/explore/diagram"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/value"
)

// A claim is lowered into the story, as code that gives a command where the claim has something to say: a probe.
// So the real machine works it out, what it reads counts as live, and a route to a probe is found like any other.

const (
	probeCommand           = "weft probe" // no script can spell it
	probeCode    diag.Code = "probe"      // of the spot of a finding that is a probe's; its line is the claim's number
)

// withProbes loads a target again with its claims lowered into it. Its nodes keep their numbers.
func withProbes(t *open.Target, claims []*Claim) *open.Target {
	if len(claims) == 0 {
		return t
	}
	unknown := make([]string, len(claims))
	probed, err := t.Reload(func(b *lower.Builder, node int32, atLine bool) {
		for i, c := range claims {
			if c.broken != nil || c.atLine != atLine && c.at != ir.None || c.at != node && (c.at != ir.None || !atLine) {
				continue
			}
			scope := expr.Scope{Builder: b, Unit: b.Units[b.Nodes[node].Unit]}
			if name := unknownName(t.Project, scope.Unit, c.e); name != "" {
				unknown[i] = name // it may be a local of another script
			} else {
				c.lower(scope, i)
			}
		}
	})
	for i, c := range claims {
		switch {
		case err != nil || len(probed.Nodes) != len(t.Nodes):
			c.fail(diag.Errorf(diag.MissingFile, "the project changed while it was being read"))
		case !c.placed && unknown[i] != "":
			mend := diag.Suggest(unknown[i], slices.Sorted(maps.Keys(t.Globals)))
			c.fail(diag.Mended(diag.Errorf(diag.BadArgument, "there is no variable %q", unknown[i]), mend))
		}
	}
	if err != nil || len(probed.Nodes) != len(t.Nodes) {
		return t
	}
	return probed
}

// unknownName returns a name in an expression that means nothing in a script, or "".
func unknownName(p *project.Project, u *ir.Unit, e *expr.Expr) (unknown string) {
	known := func(name string) bool {
		_, global := p.Globals[name]
		return global || u.Var(name) != nil || p.Definitions[name] != nil
	}
	if e != nil {
		expr.Walk(e, func(part *expr.Expr) {
			if owner, _, _ := strings.Cut(part.Name, "."); part.Kind == expr.Variable && !known(part.Name) && !known(owner) {
				unknown = part.Name
			}
		})
	}
	return unknown
}

func (c *Claim) lower(s expr.Scope, number int) {
	if c.e != nil && s.HasEffect(c.e) {
		c.fail(diag.Mended(diag.Errorf(diag.BadArgument, "a claim cannot draw a number or change anything"), "ask about a variable instead"))
		return
	}
	noted, skip := len(s.Findings), s.NewLabel()
	probe := ir.Presented{Type: probeCommand, Control: ir.ControlProbe, Quiet: c.kind != stillEnds}
	probe.Args = value.Freeze(value.SetField(value.Value{}, "claim", value.OfInt(int64(number))))
	switch {
	case c.kind == hasRange:
		probe.Dynamic = []ir.Binding{{Name: "value", Val: s.Lower(c.e, skip)}}
	case c.e != nil:
		s.Branch(s.Condition(s.Test(c.e, skip)), c.kind == holdsAlways, skip)
	}
	s.Emit(ir.Instr{Op: ir.Command, A: int32(len(s.Commands))})
	s.Commands = append(s.Commands, probe)
	s.Bind(skip)
	c.placed = true
	if len(s.Findings) > noted {
		c.fail(s.Findings[noted])
	}
}

// probeOf returns the number of the claim that an event is a probe of.
func probeOf(e *engine.Event) (int32, bool) {
	if e.Kind != engine.Command || e.Name != probeCommand {
		return 0, false
	}
	return int32(e.Args.Field("claim").Int()), true
}

// checkpointAt returns the claim about endings whose probe is at an address, or None. The search keeps a state there.
func (p *plan) checkpointAt(pc int32) int32 {
	if c := p.CommandAt(pc, ir.ControlProbe); c != nil && !c.Quiet {
		return int32(c.Args.Field("claim").Int())
	}
	return ir.None
}

// askedEndings returns the last lines that some claim says can still be reached from somewhere.
func (s *search) askedEndings(found []int32) []int32 {
	var endings []int32
	for _, c := range s.Claims {
		switch {
		case c.kind != stillEnds || c.broken != nil:
		case c.ending == ir.None:
			endings = append(endings, found...)
		default:
			endings = append(endings, c.ending)
		}
	}
	slices.Sort(endings)
	return slices.Compact(endings)
}

// lostEnding returns the finding that an ending cannot be reached from a claim's place, and whether the claim is about that ending.
func (s *search) lostEnding(claim, ending int32) (finding, bool) {
	if claim == ir.None || s.Claims[claim].ending != ending && s.Claims[claim].ending != ir.None {
		return finding{}, false
	}
	at := spot{code: probeCode, file: lostMark, node: value.OfInt(int64(ending)).String(), line: claim}
	return finding{spot: at, last: said{node: ending}}, true
}

// lostMark is the file of the spot of a lost ending.
const lostMark = "lost"

// findLostEndings looks, once every state has been taken singly, for those at a claim's place from which an ending cannot be reached.
func (s *search) findLostEndings() {
	var found []int32
	for _, f := range s.list {
		if f.code == "" {
			found = append(found, f.last.node)
		}
	}
	endings := s.askedEndings(found)
	if endings == nil || !s.complete() {
		return
	}
	forward, _ := s.movesBetween()
	back := forward.Reversed()
	for _, ending := range endings {
		var goals []int32
		for _, e := range s.exits {
			if e.last == ending {
				goals = append(goals, e.from)
			}
		}
		for id, distance := range back.Distances(goals) {
			v := &s.vertices[id]
			if distance < 0 && id >= len(s.entries) {
				if f, asked := s.lostEnding(s.checkpointAt(v.pc), ending); asked {
					f.way = way{from: int32(id), cost: v.cost}
					s.add(f)
				}
			}
		}
	}
}

// endsBy is the states of a place from which one run ends the story at some line, by gate.
type endsBy = [3]diagram.Relation

// lostEndings returns, for each ending that a claim is about, the states from which it cannot be reached.
func (t *setSearch) lostEndings(whole *sweep) map[int32]region {
	var found []int32
	for _, at := range t.order {
		if at.code == "" {
			found = append(found, at.line)
		}
	}
	lost := map[int32]region{}
	for _, ending := range t.askedEndings(found) {
		lost[ending] = t.cannotReach(whole.seen, func(p *place, gates [3]diagram.Set) diagram.Set {
			if p.ends[ending] == nil {
				return diagram.Empty
			}
			return t.matchingAny(gates, p.ends[ending])
		})
		t.held = append(t.held, lost[ending])
	}
	return lost
}

// sightLostEndings looks among some waves of a sweep for the states at a claim's place that have lost an ending.
func (t *setSearch) sightLostEndings(s *sweep, waves []*wave, lost map[int32]region) {
	for _, ending := range slices.Sorted(maps.Keys(lost)) {
		for _, w := range waves {
			if f, asked := t.lostEnding(t.checkpointAt(w.place.pc), ending); asked && !w.place.cut {
				t.sight(f, s.costOf(w), w, t.Intersect(w.states, lost[ending].of(w.place)), nil)
			}
		}
	}
}

// tellingValues returns the values of ranges that a verdict will give a route to.
func (t *setSearch) tellingValues() map[spot]bool {
	worthRoute := map[spot]bool{}
	for i := range int32(len(t.Claims)) {
		values := slices.DeleteFunc(slices.Clone(t.list), func(f finding) bool { return f.code != probeCode || f.line != i })
		for _, at := range t.order {
			if _, known := t.index[at]; at.code == probeCode && at.line == i && !known {
				values = append(values, t.sighted[at].finding)
			}
		}
		for _, f := range telling(values) {
			worthRoute[f.spot] = true
		}
	}
	return worthRoute
}
