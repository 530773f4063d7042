package storymap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/report"
)

// drawing is the map of one script.
type drawing struct {
	Script string
	tally
	Width, Height int
	Boxes         []box
	Arrows        []arrow

	shapes []shape
	edges  [][2]int
	away   [][2]string // the other scripts that it leads to, and by what kind of link
}

// box is a passage, an option, or a way into another script.
type box struct {
	ID, Class, Hint, Target string
	Head, Body, Foot        string
	X, Y, Width, Height     int
}

type arrow struct {
	Path, Class, From, To string
	Headless              bool
}

// cell is about how wide a character of the map is, in pixels.
const cell = 6.6

func clip(s string, cells int) string { return ansi.Truncate(report.OneLine(s), cells, "…") }

func passageID(id int) string    { return fmt.Sprint("p", id) }
func optionID(node int32) string { return fmt.Sprint("o", node) }

// draw makes a drawing of each script, those nearest to the story's starts first. If there are several, one of how they lead to each other comes before them.
func draw(m *Map, starts []string) []*drawing {
	var drawings []*drawing
	links := m.Links
	for first := 0; first < len(m.Passages); {
		d, end := &drawing{Script: m.Passages[first].Script}, first
		for ; end < len(m.Passages) && m.Passages[end].Script == d.Script; end++ {
			d.addPassage(&m.Passages[end])
		}
		extra := map[string]int{} // the boxes of options and of other scripts' passages
		for ; len(links) > 0 && links[0].From < end; links = links[1:] {
			d.addLink(m, &links[0], first, extra)
		}
		d.finish()
		drawings, first = append(drawings, d), end
	}
	if len(drawings) < 2 {
		return drawings
	}
	drawings = inStoryOrder(drawings, starts)
	return append([]*drawing{overview(drawings)}, drawings...)
}

func inStoryOrder(drawings []*drawing, starts []string) []*drawing {
	left := map[string]*drawing{}
	for _, d := range drawings {
		left[d.Script] = d
	}
	var order []*drawing
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		if d := left[queue[0]]; d != nil {
			delete(left, d.Script)
			order = append(order, d)
			for _, way := range d.away {
				queue = append(queue, way[0])
			}
		}
	}
	return append(order, slices.DeleteFunc(drawings, func(d *drawing) bool { return left[d.Script] == nil })...)
}

func overview(drawings []*drawing) *drawing {
	all, index := &drawing{Script: "All scripts"}, map[string]int{}
	for i, d := range drawings {
		class, notes := d.describe()
		index[d.Script] = all.add(box{ID: fmt.Sprint("s", i), Class: class, Hint: d.Script, Target: d.Boxes[0].ID, Head: clip(d.Script, 24), Foot: notes}, 200, 44)
		all.Shown, all.Total = all.Shown+d.Shown, all.Total+d.Total
	}
	for from, d := range drawings {
		for _, way := range d.away {
			all.join(from, index[way[0]], way[1])
		}
	}
	all.finish()
	return all
}

func (d *drawing) add(b box, width, height float64) int {
	d.Boxes, d.shapes = append(d.Boxes, b), append(d.shapes, shape{width: width, height: height})
	return len(d.Boxes) - 1
}

func (d *drawing) addPill(b box) int { return d.add(b, cell*float64(ansi.StringWidth(b.Body))+22, 24) }

// tally is what a passage or a script holds, and what the search made of it.
type tally struct{ Shown, Total, lines, endings, problems int }

func (t *tally) describe() (class, notes string) {
	class = "passage"
	switch {
	case t.Total == 0:
		class = "junction"
	case t.Shown == 0:
		class += " missed"
	case t.Shown < t.Total:
		class += " partial"
	}
	var all []string
	if t.lines > 0 {
		all = append(all, report.Count(t.lines, "line"))
	}
	if t.Shown < t.Total {
		all = append(all, fmt.Sprint(t.Total-t.Shown, " not shown"))
	}
	if t.endings > 0 {
		class, all = class+" ending", append(all, report.Count(t.endings, "ending"))
	}
	if t.problems > 0 {
		class, all = class+" problem", append(all, report.Count(t.problems, "problem"))
	}
	return class, clip(strings.Join(all, " · "), 34)
}

func (d *drawing) addPassage(p *Passage) {
	t := tally{Shown: p.Shown, Total: p.Lines + p.Options, lines: p.Lines, problems: p.Problems}
	if p.Ending {
		t.endings++
	}
	d.tally = tally{d.Shown + t.Shown, d.Total + t.Total, d.lines + t.lines, d.endings + t.endings, d.problems + t.problems}
	b := box{ID: passageID(p.ID), Hint: p.Where() + "\n" + p.Text}
	b.Class, b.Foot = t.describe()
	where := "node " + p.Node
	if source.IsText(p.File) {
		where = fmt.Sprint("line ", p.Line.Line)
	}
	title := p.Label
	if title != "" {
		title = "# " + title
	} else if p.Start {
		title = "start"
	}
	if t.Total == 0 {
		b.Body = clip(cmp.Or(title, p.Text, where), 30)
		d.addPill(b)
		return
	}
	b.Head, b.Body = clip(cmp.Or(title, where), 26), clip(cmp.Or(p.Text, "(a menu)"), 30)
	d.add(b, 216, 62)
}

func (d *drawing) join(from, to int, class string) {
	d.edges, d.Arrows = append(d.edges, [2]int{from, to}), append(d.Arrows, arrow{Class: class, From: d.Boxes[from].ID, To: d.Boxes[to].ID})
}

func (d *drawing) addLink(m *Map, l *Link, first int, extra map[string]int) {
	from := l.From - first
	if l.option != ir.None {
		id := optionID(l.option)
		if _, drawn := extra[id]; !drawn {
			extra[id] = d.addPill(box{ID: id, Class: map[bool]string{false: "option", true: "option missed"}[l.Missed], Hint: l.Text, Body: clip(l.Text, 26)})
			d.join(from, extra[id], "")
			d.Arrows[len(d.Arrows)-1].Headless = true
		}
		from = extra[id]
	}
	switch {
	case l.To < 0:
	case m.Passages[l.To].Script == d.Script:
		d.join(from, l.To-first, l.Kind)
	default:
		to, id := &m.Passages[l.To], fmt.Sprint("x", l.From, l.Kind, l.To)
		if _, drawn := extra[id]; !drawn {
			name := strings.TrimSuffix(to.Script+"#"+to.Label, "#")
			extra[id] = d.addPill(box{ID: id, Class: "away", Hint: name, Target: passageID(l.To), Body: clip(map[bool]string{true: "call ", false: "→ "}[l.Kind == "call"]+name, 30)})
		}
		d.join(from, extra[id], l.Kind)
		if way := [2]string{to.Script, strings.Replace(l.Kind, "option", "next", 1)}; !slices.Contains(d.away, way) {
			d.away = append(d.away, way)
		}
	}
}

func (d *drawing) finish() {
	shapes, paths := arrange(d.shapes, d.edges)
	for i, s := range shapes {
		d.Width, d.Height = max(d.Width, int(s.x+s.width/2+margin)), max(d.Height, int(s.y+s.height/2+margin/2))
		if i < len(d.Boxes) {
			b := &d.Boxes[i]
			b.X, b.Y, b.Width, b.Height = int(s.x-s.width/2), int(s.y-s.height/2), int(s.width), int(s.height)
		}
	}
	for i, path := range paths {
		from, to := shapes[d.edges[i][0]], shapes[d.edges[i][1]]
		if to.row <= from.row {
			d.Arrows[i].Class += " back"
		}
		if path != nil {
			d.Arrows[i].Path = curve(shapes, path)
			continue
		}
		x1, x2 := from.x+from.width/2, to.x+to.width/2
		side := max(x1, x2) + margin - 6
		d.Arrows[i].Path = fmt.Sprintf("M%.0f %.0fC%.0f %.0f %.0f %.0f %.0f %.0f", x1, from.y+6, side, from.y+20, side, to.y-20, x2, to.y-6)
	}
}

// curve draws an edge through its shapes, downward or upward. One that leads up keeps to the right of its ends' middles.
func curve(shapes []shape, path []int) string {
	var out strings.Builder
	sign := 1.0
	if shapes[path[1]].row < shapes[path[0]].row {
		sign = -1
	}
	for i, next := range path[1:] {
		a, b := shapes[path[i]], shapes[next]
		x1, x2 := a.x+(1-sign)*a.width/6, b.x+(1-sign)*b.width/6
		y1, y2 := a.y+sign*a.height/2, b.y-sign*b.height/2
		fmt.Fprintf(&out, "%c%.0f %.0fC%.0f %.0f %.0f %.0f %.0f %.0f", "ML"[min(i, 1)], x1, y1, x1, (y1+y2)/2, x2, (y1+y2)/2, x2, y2)
	}
	return out.String()
}
