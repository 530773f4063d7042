package studio

import (
	"time"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/explore"
	"github.com/weft/weft/internal/tool/storymap"
)

// searchTime bounds the search behind the map's coverage, since someone is waiting for it.
const searchTime = 20 * time.Second

type storyMap struct {
	Passages []storymap.Passage `json:"passages"`
	Links    []storymap.Link    `json:"links"`
	Start    string             `json:"start"`    // the script that the story starts in
	Summary  string             `json:"summary"`  // of the search; "" if there was none
	Missed   string             `json:"missed"`   // what to call that which the search did not reach
	Coverage *coverage          `json:"coverage"` // nil if there was no search
}

// maxFindings is how many of each kind of finding a page is told of.
const maxFindings = 300

// coverage is what a search found.
type coverage struct {
	Why         []string          `json:"why"` // it is not complete
	Problems    diag.List         `json:"problems"`
	Missed      []storymap.Missed `json:"missed"`
	MissedInAll int               `json:"missedInAll"`
	Endings     []explore.Line    `json:"endings"`
}

func coverageOf(m *storymap.Map, r *explore.Report) *coverage {
	c := &coverage{Why: r.Why, Missed: m.Explain(r, maxFindings), MissedInAll: len(r.Unreached)}
	for _, problem := range r.Problems[:min(len(r.Problems), maxFindings)] {
		c.Problems = append(c.Problems, problem.Diagnostic)
	}
	for _, ending := range r.Endings[:min(len(r.Endings), maxFindings)] {
		c.Endings = append(c.Endings, ending.Line)
	}
	return c
}

// storyMap draws the project as it is being edited, with what a search of its routes reaches if search is set.
func (p *page) storyMap(search bool) (storyMap, error) {
	t, err := p.load()
	if err != nil {
		return storyMap{}, err
	}
	m := storymap.New(t.Project)
	out := storyMap{Passages: m.Passages, Links: m.Links}
	name, _ := t.Startup() // with none, the page shows the first script
	if start, ok := t.Resolve(nil, name); ok {
		out.Start = start.Unit.Name
	}
	if search {
		r := explore.Search(p.ctx, t, explore.Options{MaxTime: searchTime, Plays: -1})
		m.Cover(r)
		out.Summary, out.Missed, out.Coverage = r.Summary(), r.Missed(), coverageOf(m, r)
	}
	return out, nil
}
