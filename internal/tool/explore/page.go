package explore

import (
	"bytes"
	"cmp"
	_ "embed" // for the page
	"html/template"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/tool/report"
)

//go:embed page.html
var pageSource string

var pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(pageSource)) })

// item is an ending or a problem, as the page lists it.
type item struct {
	Title, Where, Code, Command string
	Steps                       []string
	More                        int    // steps that are left out
	Boxes                       string // the ids of those along its route
}

// missed is a line or option that no route showed.
type missed struct {
	Line
	Box string
}

// Page returns the report as one web page that needs no other file. Play is the command that its routes replay with.
func (r *Report) Page(play string) []byte {
	m := NewMap(r.plan.Project)
	m.Cover(r)
	var endings, problems []item
	for _, e := range r.Endings {
		endings = append(endings, r.item(m, item{Title: cmp.Or(e.Text, "(no line)"), Where: e.Where()}, play, e.Route))
	}
	for _, p := range r.Problems {
		problems = append(problems, r.item(m, item{Title: p.Message, Where: report.Where(p.Diagnostic), Code: string(p.Code)}, play, p.Route))
	}
	var unreached []missed
	for _, l := range r.Unreached {
		unreached = append(unreached, missed{l, r.boxOf(m, l.node)})
	}
	var starts []string
	for _, e := range r.plan.entries {
		if e.pc != 0 {
			starts = append(starts, r.plan.UnitAt(e.pc).Name)
		}
	}
	var out bytes.Buffer
	if err := pageTemplate().Execute(&out, map[string]any{
		"Title": cmp.Or(r.plan.Title, "The story"), "Report": r, "Endings": endings, "Problems": problems, "Unreached": unreached, "Drawings": draw(m, starts),
	}); err != nil {
		panic(err) // the template is ours, and a buffer takes all
	}
	return out.Bytes()
}

func (r *Report) item(m *Map, it item, play string, route Route) item {
	const mostSteps = 200
	played := r.plan.replay(route, func(*replay) {})
	var boxes []string
	for _, node := range played.nodes {
		boxes = append(boxes, r.boxOf(m, node))
	}
	it.Steps, it.More = played.steps[:min(len(played.steps), mostSteps)], max(0, len(played.steps)-mostSteps)
	it.Command, it.Boxes = strings.TrimSpace(play+" "+route.Flags()), strings.Join(slices.Compact(boxes), " ")
	return it
}

func (r *Report) boxOf(m *Map, node int32) string {
	if r.plan.Nodes[node].Kind == anchor.Option {
		return optionID(node)
	}
	return passageID(m.passageOf[node])
}
