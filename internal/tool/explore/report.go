package explore

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lazy"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/tool/picks"
)

func (s *search) report() *Report {
	r := &Report{Complete: s.complete(), States: s.count(), Endings: []Ending{}, Unreached: []Line{}, Problems: []Problem{}, Shown: s.shown, plan: s.plan}
	if s.limit != "" {
		r.Why = s.explainLimit()
	}
	slices.Sort(s.doubts)
	r.Why = append(r.Why, slices.Compact(s.doubts)...)
	slices.SortStableFunc(s.list, func(a, b finding) int { return cmp.Compare(a.cost, b.cost) })
	seeded := slices.ContainsFunc(s.workers, func(w *worker) bool { return w.seeded })
	for _, f := range s.list {
		if f.code == probeCode {
			continue
		}
		route := s.routeOf(f)
		switch {
		case f.problem != nil:
			r.Problems = append(r.Problems, Problem{f.problem, route})
		case f.last.node == ir.None:
			r.Endings = append(r.Endings, Ending{Line: Line{Script: f.script, Index: ir.None}, Route: route})
		default:
			e := Ending{Line: Describe(s.Graph, f.last.node), Route: route}
			e.Text = f.last.text
			if (seeded || s.inSets > 0) && len(s.Lines[s.Nodes[f.last.node].Line].Args) > 0 {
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

// count returns how many states the search has seen.
func (s *search) count() float64 {
	if s.bySets {
		return s.inSets
	}
	return max(s.inSets, float64(s.states()))
}

// countLines counts the lines and options, and lists those that were not shown, as they stand in their scripts. It does the same for the wordings of those that were.
func (s *search) countLines(r *Report) {
	for node := range int32(len(s.Nodes)) {
		if !s.IsText(node) {
			continue
		}
		if s.Nodes[node].Kind == anchor.Line {
			r.Lines++
		} else {
			r.Options++
		}
		if !s.shown[node] {
			r.Unreached = append(r.Unreached, Describe(s.Graph, node))
		}
	}
	for i, w := range s.Wordings {
		if s.shown[w.Node] && !s.shown[len(s.Nodes)+i] {
			l := Describe(s.Graph, w.Node)
			l.Text, l.Wording = w.Text, true
			r.Unreached = append(r.Unreached, l)
		}
	}
	slices.SortStableFunc(r.Unreached, func(a, b Line) int {
		x, y := &s.Nodes[a.Index], &s.Nodes[b.Index]
		return cmp.Or(cmp.Compare(x.Unit, y.Unit), cmp.Compare(x.Offset, y.Offset))
	})
}

func (s *search) routeOf(f finding) Route {
	route := s.route(f.way)
	route.Roundabout = s.detours[f.spot]
	return route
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
	return Route{Start: s.entries[id].flag, Choose: picks.Join(list)}
}

var batchTag = lazy.Regexp(`\{@c\d+\}`)

// Describe returns a line or option as it is written, without its tags if it shows no value.
func Describe(g *analysis.Graph, node int32) Line {
	n, owner := &g.Nodes[node], &g.Nodes[g.Owner(node)]
	place := g.PlaceNode(node, new(diag.Diagnostic))
	l := Line{Script: place.Script, Node: owner.Name, File: place.File, Line: place.Line, Text: n.Text, Option: n.Kind == anchor.Option, Index: node}
	var template *text.Template
	var args []ir.Slot
	switch o := g.Option(node); {
	case o != nil:
		template, args = &o.Text.Source, o.Args
	case n.Line != ir.None:
		template, args = &g.Lines[n.Line].Text.Source, g.Lines[n.Line].Args
	default:
		return l
	}
	if len(args) == 0 {
		l.Text = new(text.Pen).Text(template, nil)
	} else {
		l.Text = batchTag().ReplaceAllString(l.Text, "")
	}
	return l
}
