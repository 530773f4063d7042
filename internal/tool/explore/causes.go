package explore

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/value"
)

// explainLimit says which limit was reached, and why the story has so many states.
func (s *search) explainLimit() []string {
	if s.explained != nil {
		return s.explained
	}
	why := append([]string{s.limit}, s.causes...)
	counters := s.runaways(1000)
	for _, c := range counters {
		why = append(why, fmt.Sprintf("%s may have no bound: it took %d values on one route; if the story needs only so many, cap it with min()", c.name, c.values))
	}
	if crowd := s.crowd(); len(counters) == 0 && crowd != "" {
		why = append(why, crowd)
	}
	return why
}

type runaway struct {
	name   string
	values int
	number bool
}

// runaways returns the variables that keep changing along some long route. One that the story bounds stops changing, or ends the route.
func (s *search) runaways(length int) []runaway {
	const walks, telling, most = 24, 200, 3
	w, widest := s.workers[0], map[string]runaway{}
	defer func() { w.chance = nil }()
	for i := 0; i < min(walks, s.patience/length) && len(s.outposts) > 0 && len(widest) == 0; i++ {
		w.chance = rand.New(rand.NewPCG(uint64(i), 0))
		from := s.outposts[w.chance.IntN(len(s.outposts))]
		w.restore(from.snapshot, from.last)
		h, values, noted := habit{taste: w.chance.Uint64()}, map[string]map[string]bool{}, map[string]value.Value{}
		for moves := 0; moves < length && w.play(w.prefer(h, nil, map[int32]int{})) == waits; moves++ {
			w.liveValues(func(name string, v value.Value) {
				if value.Same(v, noted[name]) && v.Kind() < value.List { // a collection may have changed in place
					return
				}
				if values[name] == nil {
					values[name] = map[string]bool{}
				}
				noted[name], values[name][v.String()] = v, true
			})
		}
		for name, taken := range values {
			if len(taken) >= telling {
				widest[name] = runaway{name, len(taken), noted[name].IsNumber()}
			}
		}
	}
	var all []runaway
	for _, name := range slices.Sorted(maps.Keys(widest)) {
		all = append(all, widest[name])
	}
	slices.SortStableFunc(all, func(a, b runaway) int { return b.values - a.values })
	return all[:min(len(all), most)]
}

// liveValues visits the variables, other than once flags, that can steer the story from where it waits.
func (r *runner) liveValues(visit func(name string, v value.Value)) {
	st := r.story.State()
	for _, f := range st.Frames {
		live := r.site(f.PC, st.N[f.N:]).live
		for bit := range live.Shared.All {
			if slot := r.live.SlotOfBit(bit); r.Variables[slot].Role != ir.OnceFlag {
				visit(r.sharedName(slot), r.capped(slot, r.Value(r.game.State(), slot)))
			}
		}
		for _, v := range r.Units[f.Unit].Vars {
			if live.Frame.Has(int32(analysis.SlotOf(v.Reg))) {
				visit(v.Name, st.Get(f.Base, v.Index, v.Kind))
			}
		}
	}
}

// sharedName names a shared slot or visit count for a writer.
func (p *plan) sharedName(slot int32) string {
	v := &p.Variables[slot]
	if v.Role == ir.Global || v.Role == ir.RecordField {
		return v.Name
	}
	n := &p.Nodes[v.Node]
	name := n.Name
	if _, labelled := p.Units[n.Unit].Labels.Find(name); !labelled {
		name = p.Units[n.Unit].Name
	}
	if v.Role == ir.VisitCount {
		return fmt.Sprintf("visits(%q)", name)
	}
	line := Describe(p.Graph, v.Node)
	return fmt.Sprintf("what is kept for %s (%s)", line.Where(), strings.TrimPrefix(v.Name, "@"))
}

// crowd describes the place with the most states, by what is live there.
func (s *search) crowd() string {
	const mostNames = 6
	states, busiest := map[int32]int{}, int32(0)
	for _, v := range s.vertices[len(s.entries):] {
		states[v.pc]++
		if states[v.pc] > states[busiest] {
			busiest = v.pc
		}
	}
	var names, parts []string
	once := 0
	for bit := range s.live.Before(busiest).Shared.All {
		if slot := s.live.SlotOfBit(bit); s.Variables[slot].Role == ir.OnceFlag {
			once++
		} else {
			names = append(names, s.sharedName(slot))
		}
	}
	if once > 0 {
		parts = append(parts, report.Count(once, "once-only option"))
	}
	if len(names) > 0 {
		more := ""
		if len(names) > mostNames {
			more = ", …"
		}
		parts = append(parts, fmt.Sprintf("%s (%s%s)", report.Count(len(names), "variable"), strings.Join(names[:min(len(names), mostNames)], ", "), more))
	}
	if states[busiest] < 2 || parts == nil {
		return ""
	}
	return s.aboutCode(busiest, "the most states are here, from the combinations of %s that the story goes on to read", strings.Join(parts, " and "))
}
