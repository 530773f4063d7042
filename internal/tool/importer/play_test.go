package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// imported imports the first of some files, given as a name and then its contents.
func imported(files ...string) *Result { return FS(sketch.Folder(files...), files[0]) }

func (r *Result) String() string {
	out := r.Findings.Error()
	for _, name := range slices.Sorted(maps.Keys(r.Files)) {
		out += fmt.Sprintf("\n--- %s\n%s", name, r.Files[name])
	}
	return out
}

func (r *Result) project(t testing.TB) *weft.Project {
	t.Helper()
	p, err := weft.Load(r.folder(), nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, r)
	}
	return p
}

// read returns what a player reads who makes these picks: each line with those joined to it, and each option after a star.
func read(g *weft.Game, picks ...int) []string {
	story, err := g.Start("")
	if err != nil {
		return []string{err.Error()}
	}
	var shown []string
	for story.Active() {
		for e := range g.Events() {
			switch {
			case e.Kind == weft.EventLine && e.Joined && len(shown) > 0:
				shown[len(shown)-1] += e.Text
			case e.Kind == weft.EventLine:
				shown = append(shown, strings.TrimPrefix(e.Speaker+": ", ": ")+e.Text)
			case e.Kind == weft.EventCommand:
				shown = append(shown, fmt.Sprint("[", e.Name, " ", e.Args, "]"))
			case e.Problem != nil:
				shown = append(shown, e.Problem.Error())
			case e.Kind == weft.EventChoices:
				for _, o := range e.Options {
					shown = append(shown, map[bool]string{true: "* ", false: "x "}[o.Enabled]+o.Text)
				}
			}
		}
		switch {
		case story.Waiting() != weft.WaitPick:
			story.Advance()
		case len(picks) == 0 || story.Pick(picks[0]) != nil:
			return evened(shown)
		default:
			picks = picks[1:]
		}
	}
	return evened(shown)
}

// evened drops empty lines, and evens out spaces.
func evened(lines []string) []string {
	var out []string
	for _, line := range lines {
		if words := strings.Fields(line); len(words) > 0 {
			out = append(out, strings.Join(words, " "))
		}
	}
	return out
}

func newGame(p *weft.Project) *weft.Game { return p.NewGame(weft.Options{Headless: true}) }
