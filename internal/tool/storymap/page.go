package storymap

import (
	"bytes"
	"cmp"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/explore"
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
	explore.Line
	Box string
}

// Page returns the report as one web page that needs no other file. Play is the command that its routes replay with.
func Page(p *project.Project, r *explore.Report, play string) []byte {
	m := New(p)
	m.Cover(r)
	var endings, problems []item
	for _, e := range r.Endings {
		endings = append(endings, m.item(p, r, item{Title: cmp.Or(e.Text, "(no line)"), Where: e.Where() + " · " + r.Odds(&e)}, play, e.Route))
	}
	for _, d := range r.Problems {
		problems = append(problems, m.item(p, r, item{Title: d.Message, Where: report.Where(d.Diagnostic), Code: string(d.Code)}, play, d.Route))
	}
	var claims []item
	for _, v := range r.Claims {
		verdict := item{Title: v.Claim + " — " + v.Says(), Where: fmt.Sprint(v.File, ":", v.Line)}
		if v.Evidence == nil {
			claims = append(claims, verdict)
		}
		for _, e := range v.Evidence {
			verdict.Code = e.Text
			claims = append(claims, m.item(p, r, verdict, play, e.Route))
		}
	}
	var unreached []missed
	for _, l := range r.Unreached {
		unreached = append(unreached, missed{l, m.boxOf(p, l.Index)})
	}
	var out bytes.Buffer
	if err := pageTemplate().Execute(&out, map[string]any{
		"Title": cmp.Or(p.Title, "The story"), "Report": r, "Endings": endings, "Problems": problems, "Claims": claims, "Unreached": unreached, "Drawings": draw(m, r.Starts()),
	}); err != nil {
		panic(err) // the template is ours, and a buffer takes all
	}
	return out.Bytes()
}

func (m *Map) item(p *project.Project, r *explore.Report, it item, play string, route explore.Route) item {
	const mostSteps = 200
	nodes, steps := r.Replay(route)
	var boxes []string
	for _, node := range nodes {
		boxes = append(boxes, m.boxOf(p, node))
	}
	it.Steps, it.More = steps[:min(len(steps), mostSteps)], max(0, len(steps)-mostSteps)
	it.Command, it.Boxes = strings.TrimSpace(play+" "+route.Flags()), strings.Join(slices.Compact(boxes), " ")
	return it
}

func (m *Map) boxOf(p *project.Project, node int32) string {
	if p.Nodes[node].Kind == anchor.Option {
		return optionID(node)
	}
	return passageID(m.passageOf[node])
}
