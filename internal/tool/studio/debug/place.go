package debug

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
)

// Place is a node of a graph, a tree or a StoryFlow script, a state of a machine, or a line of a file.
// Between a page and a debugger, a line counts in the text that the page shows, which need not be the one that runs.
type Place struct {
	File string `json:"file"`
	Node string `json:"node,omitempty"`
	Line int    `json:"line,omitempty"` // 1-based
}

// point is where the engine calls its trace hook: before a node, or before an arrow on a line of its own.
type point struct {
	node  int32
	arrow int32 // its offset in the node's unit, or 0
}

func placeOf(p *ir.Program, at point) Place {
	n := &p.Nodes[at.node]
	f, offset := p.Units[n.Unit].Source(int(max(n.Offset, at.arrow)))
	return Place{f.Name, n.Name, f.Line(offset)}
}

// pointsOf yields a unit's points, with their addresses. The program was lowered for debugging.
func pointsOf(p *ir.Program, u *ir.Unit) func(func(point, int32) bool) {
	return func(yield func(point, int32) bool) {
		analysis.Traces(p, u, func(pc, node, arrow int32) bool { return yield(point{node, arrow}, pc) })
	}
}

// pointsAt returns the node of that name, or else the points on the nearest line at or below that has any, and the first one's address.
func pointsAt(p *ir.Program, at Place) (points []point, first int32) {
	u := p.Script(at.File)
	if u == nil {
		return nil, 0
	}
	nearest := 0
	for candidate, pc := range pointsOf(p, u) {
		switch here := placeOf(p, candidate); {
		case here.File != at.File:
		case at.Node != "":
			if here.Node == at.Node {
				return []point{candidate}, pc
			}
		case here.Line == nearest:
			points = append(points, candidate)
		case here.Line >= at.Line && (points == nil || here.Line < nearest):
			points, first, nearest = []point{candidate}, pc, here.Line
		}
	}
	return points, first
}

// drift is how the lines of a script in the page differ from those that the game runs.
type drift []lcs.Diff

// driftOf compares a running script with the page's unsaved text, or else with the disk, which it differs from until a reload.
func (r *run) driftOf(file string) drift {
	known, ok := r.drifts[file]
	u := r.target.Project.Script(file)
	if ok || u == nil || !u.Prose || u.File.Name != file {
		return known
	}
	shown, _ := source.Read(r.edited, file) // one that cannot be read is empty
	if shown.Text != u.File.Text {
		known = lcs.DiffLines(strings.Split(u.File.Text, "\n"), strings.Split(shown.Text, "\n"))
	}
	r.drifts[file] = known
	return known
}

// across returns the line of the other text that stands for one of this text, or 0 if there is none.
func (d drift) across(line int, fromShown bool) int {
	shift := 0
	for _, change := range d {
		start, end, otherStart, otherEnd := change.Start, change.End, change.ReplStart, change.ReplEnd
		if fromShown {
			start, end, otherStart, otherEnd = otherStart, otherEnd, start, end
		}
		switch {
		case line <= start:
			return line + shift
		case line <= end && otherStart == otherEnd:
			return 0
		case line <= end: // a line that was reworded, counted from the end, since new lines are most often typed above it
			return max(otherEnd-(end-line), otherStart+1)
		}
		shift = otherEnd - end
	}
	return line + shift
}

// shown gives a place of the running game its line in the page's text.
func (r *run) shown(at Place) Place {
	if at.Line > 0 {
		at.Line = r.driftOf(at.File).across(at.Line, false)
	}
	return at
}

// placeBreakpoints finds the points of the breakpoints. One on a line that the game does not have yet waits for the next reload.
func (r *run) placeBreakpoints() {
	r.breaks = map[point]bool{}
	for _, at := range r.places {
		if at.Line > 0 {
			at.Line = r.driftOf(at.File).across(at.Line, true)
		}
		if at.Line == 0 && at.Node == "" {
			continue
		}
		points, _ := pointsAt(r.target.Program, at)
		for _, found := range points {
			r.breaks[found] = true
		}
	}
}

func (r *run) breaksAt(file, node string) bool {
	return slices.Contains(r.places, Place{File: file, Node: node})
}
