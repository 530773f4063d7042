package explore

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/report"
)

// drawing is the map of one script.
type drawing struct {
	Script        string
	Shown, Total  int
	Width, Height int
	Boxes         []box
	Arrows        []arrow

	shapes []shape
	edges  [][2]int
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

// draw makes a drawing of each script.
func draw(m *Map) []*drawing {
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
	return drawings
}

func (d *drawing) add(b box, width, height float64) int {
	d.Boxes, d.shapes = append(d.Boxes, b), append(d.shapes, shape{width: width, height: height})
	return len(d.Boxes) - 1
}

func (d *drawing) addPill(b box) int { return d.add(b, cell*float64(ansi.StringWidth(b.Body))+22, 24) }

func (d *drawing) addPassage(p *Passage) {
	b := box{ID: passageID(p.ID), Class: "passage", Hint: p.Where() + "\n" + p.Text}
	total := p.Lines + p.Options
	switch d.Shown, d.Total = d.Shown+p.Shown, d.Total+total; {
	case total == 0:
		b.Class = "junction"
	case p.Shown == 0:
		b.Class += " missed"
	case p.Shown < total:
		b.Class += " partial"
	}
	var notes []string
	if p.Lines > 0 {
		notes = append(notes, report.Count(p.Lines, "line"))
	}
	if p.Shown < total {
		notes = append(notes, fmt.Sprint(total-p.Shown, " not shown"))
	}
	if p.Ending {
		b.Class, notes = b.Class+" ending", append(notes, "ending")
	}
	if p.Problems > 0 {
		b.Class, notes = b.Class+" problem", append(notes, report.Count(p.Problems, "problem"))
	}
	title := p.Label
	if title != "" {
		title = "# " + title
	} else if p.Start {
		title = "start"
	}
	if total == 0 {
		b.Body = clip(cmp.Or(title, p.Text, "node "+p.Node), 30)
		d.addPill(b)
		return
	}
	b.Head, b.Body, b.Foot = clip(cmp.Or(title, strings.TrimPrefix(p.Where(), p.File+", ")), 26), clip(cmp.Or(p.Text, "(a menu)"), 30), clip(strings.Join(notes, " · "), 34)
	d.add(b, 216, 62)
}

func (d *drawing) addLink(m *Map, l *Link, first int, extra map[string]int) {
	join := func(from, to int, class string) {
		d.edges, d.Arrows = append(d.edges, [2]int{from, to}), append(d.Arrows, arrow{Class: class, From: d.Boxes[from].ID, To: d.Boxes[to].ID})
	}
	from := l.From - first
	if l.option != ir.None {
		id := optionID(l.option)
		if _, drawn := extra[id]; !drawn {
			extra[id] = d.addPill(box{ID: id, Class: map[bool]string{false: "option", true: "option missed"}[l.Missed], Hint: l.Text, Body: clip(l.Text, 26)})
			join(from, extra[id], "")
			d.Arrows[len(d.Arrows)-1].Headless = true
		}
		from = extra[id]
	}
	switch {
	case l.To < 0:
	case m.Passages[l.To].Script == d.Script:
		join(from, l.To-first, l.Kind)
	default:
		to, id := &m.Passages[l.To], fmt.Sprint("x", l.From, l.Kind, l.To)
		if _, drawn := extra[id]; !drawn {
			name := strings.TrimSuffix(to.Script+"#"+to.Label, "#")
			extra[id] = d.addPill(box{ID: id, Class: "away", Hint: name, Target: passageID(l.To), Body: clip(map[bool]string{true: "call ", false: "→ "}[l.Kind == "call"]+name, 30)})
		}
		join(from, extra[id], l.Kind)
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
