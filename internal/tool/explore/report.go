package explore

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/value"
)

func (s *search) report() *Report {
	r := &Report{Complete: s.complete(), States: s.states(), Endings: []Ending{}, Unreached: []Line{}, Problems: []Problem{}, Shown: s.shown, plan: s.plan}
	if s.limit != "" {
		r.Why = append([]string{s.limit}, s.counters()...)
	}
	slices.Sort(s.doubts)
	r.Why = append(r.Why, slices.Compact(s.doubts)...)
	slices.SortStableFunc(s.list, func(a, b finding) int { return cmp.Compare(a.cost, b.cost) })
	seeded := slices.ContainsFunc(s.workers, func(w *worker) bool { return w.seeded })
	for _, f := range s.list {
		switch {
		case f.problem != nil:
			r.Problems = append(r.Problems, Problem{f.problem, s.route(f.way)})
		case f.last.node == ir.None:
			r.Endings = append(r.Endings, Ending{Line{Script: f.script, Index: ir.None}, s.route(f.way)})
		default:
			e := Ending{Describe(s.Graph, f.last.node), s.route(f.way)}
			e.Text = f.last.text
			if seeded && len(s.Lines[s.Nodes[f.last.node].Line].Args) > 0 {
				e.Text = s.replay(e.Route, func(*replay) {}).last
			}
			r.Endings = append(r.Endings, e)
		}
	}
	if r.States == 0 && slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Code == diag.Syntax || p.File == "" }) {
		r.Complete, r.Why = false, []string{"the story cannot start"} // which says nothing of its lines
		return r
	}
	s.countLines(r)
	return r
}

// countLines counts the lines and options, and lists those that were not shown, as they stand in their scripts.
func (s *search) countLines(r *Report) {
	for node := range s.Nodes {
		switch s.Nodes[node].Kind {
		case anchor.Line:
			r.Lines++
		case anchor.Option:
			r.Options++
		default:
			continue
		}
		if !s.shown[node] {
			r.Unreached = append(r.Unreached, Describe(s.Graph, int32(node)))
		}
	}
	slices.SortStableFunc(r.Unreached, func(a, b Line) int {
		x, y := &s.Nodes[a.Index], &s.Nodes[b.Index]
		return cmp.Or(cmp.Compare(x.Unit, y.Unit), cmp.Compare(x.Offset, y.Offset))
	})
}

// route spells a way out in full.
func (s *search) route(w way) Route {
	moves, id := []string{w.picks}, w.from
	for ; s.vertices[id].parent != ir.None; id = s.vertices[id].parent {
		moves = append(moves, s.moves[s.vertices[id].move])
	}
	slices.Reverse(moves)
	queue, err := picks.Parse(strings.Join(moves, ","))
	if err != nil {
		panic(err) // the search wrote them
	}
	var list []picks.Pick
	defaults := 0 // an input takes its default by itself, unless text for a later one comes next
	for p, ok := queue.Take(); ok; p, ok = queue.Take() {
		if p == (picks.Pick{Kind: picks.Text}) {
			defaults++
			continue
		}
		if p.Kind == picks.Text {
			list = append(list, slices.Repeat([]picks.Pick{{Kind: picks.Text}}, defaults)...)
		}
		list, defaults = append(list, p), 0
	}
	return Route{s.entries[id].flag, picks.Join(list)}
}

var batchTag = regexp.MustCompile(`\{@c\d+\}`)

// Describe returns a line or option as it is written, without its tags if it shows no value.
func Describe(g *analysis.Graph, node int32) Line {
	n, owner := &g.Nodes[node], &g.Nodes[g.Owner(node)]
	place := g.PlaceNode(node, new(diag.Diagnostic))
	l := Line{Script: place.Script, Node: owner.Name, File: place.File, Line: place.Line, Text: n.Text, Option: n.Kind == anchor.Option, Index: node}
	if owner.Line == ir.None {
		return l
	}
	line := &g.Lines[owner.Line]
	template, args := &line.Text.Source, line.Args
	if i := int(node-g.Owner(node)) - 1; i >= 0 && i < len(line.Options) {
		template, args = &line.Options[i].Text.Source, line.Options[i].Args
	}
	if len(args) == 0 {
		l.Text = new(text.Pen).Text(template, nil)
	} else {
		l.Text = batchTag.ReplaceAllString(l.Text, "")
	}
	return l
}

// counters names the variables that kept changing along the longest route, as one with no bound does.
func (s *search) counters() []string {
	const telling, most = 8, 3 // different values, and variables
	values := map[string]map[string]bool{}
	note := func(name, v string) {
		if values[name] == nil {
			values[name] = map[string]bool{}
		}
		values[name][v] = true
	}
	k, noted := &s.workers[0].keyer, make([]value.Value, len(s.Variables))
	s.replay(s.route(way{from: int32(len(s.vertices) - 1)}), func(r *replay) {
		f := r.story.State().Top()
		live := k.site(f.PC, r.story.State().N[f.N:]).live
		for bit := range live.Shared.All {
			slot := s.live.SlotOfBit(bit)
			now := s.Value(&r.story.Core().State, slot)
			if value.Same(now, noted[slot]) && now.Kind() < value.List { // a collection may have changed in place
				continue
			}
			v := &s.Variables[slot]
			name := v.Name
			if _, bounded := s.ceilings[v.Index]; v.Role == ir.VisitCount && !bounded {
				n := &s.Nodes[v.Node]
				name = n.Name
				if _, labelled := s.Units[n.Unit].Labels.Find(name); !labelled { // it is the start of its script
					name = s.Units[n.Unit].Name
				}
				name = fmt.Sprintf("visits(%q)", name)
			}
			note(name, now.String())
			noted[slot] = now
		}
		for _, v := range s.Units[f.Unit].Vars {
			if live.Frame.Has(int32(analysis.SlotOf(v.Reg))) {
				note(v.Name, r.story.Get(v.Name).String())
			}
		}
	})
	var names []string
	for name := range values {
		if name != "" && len(values[name]) >= telling {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(values[b])-len(values[a]), cmp.Compare(a, b)) })
	names = names[:min(len(names), most)]
	for i, name := range names {
		names[i] = fmt.Sprintf("%s may have no bound: it took %d values on one route; if the story needs only so many, cap it with min()", name, len(values[name]))
	}
	return names
}
