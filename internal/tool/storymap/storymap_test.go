package storymap

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/explore"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/trace"
	"github.com/weft/weft/internal/value"
)

func load(t *testing.T, files ...string) *open.Target {
	t.Helper()
	target, err := open.FS(sketch.Folder(files...), "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return target
}

// explored leaves the time limit far off, so that a slow machine changes no result.
func explored(t *testing.T, target *open.Target, o explore.Options) *explore.Report {
	t.Helper()
	o.MaxTime, o.Plays = time.Hour, cmp.Or(o.Plays, -1)
	return explore.Search(t.Context(), target, o)
}

func TestMap(t *testing.T) {
	target, err := open.FS(os.DirFS("../../../examples/ferry"), "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	m := New(target.Project)
	m.Cover(explored(t, target, explore.Options{Set: []trace.Setting{{Name: "coins", Value: weft.Value(value.OfNumber(0))}}}))
	var got []string
	name := func(id int) string {
		if id < 0 {
			return "out"
		}
		return fmt.Sprint(m.Passages[id].Script, ":", m.Passages[id].Line.Line)
	}
	for _, p := range m.Passages {
		got = append(got, fmt.Sprintf("%s %d/%d%s", name(p.ID), p.Shown, p.Lines+p.Options, map[bool]string{true: " ending"}[p.Ending]))
	}
	for _, l := range m.Links {
		got = append(got, fmt.Sprintf("%s %s %s%s", name(l.From), l.Kind, name(l.To), map[bool]string{true: " missed"}[l.Missed]))
	}
	want := `crossing:1 1/1, crossing:3 1/1 ending, crossing:5 0/1, script:3 2/2, script:7 4/5, script:10 0/0, script:14 1/1, script:17 1/1 ending, ` +
		`stall:4 3/3, stall:6 1/1, stall:8 1/1, crossing:1 next crossing:3, crossing:1 next crossing:5, script:3 next script:7, ` +
		`script:7 option crossing:1 missed, script:7 option script:10, script:7 option script:14, script:7 option script:17, ` +
		`script:10 call stall:4, script:10 next script:7, script:14 next crossing:1, stall:4 option stall:6, stall:4 option stall:8`
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.SplitSeq(want, ", "))) {
		t.Errorf("got\n%s", strings.Join(got, ", "))
	}
}

func TestEveryLineIsOnTheMapOnce(t *testing.T) {
	for seed := range uint64(20) {
		for _, files := range [][]string{sketch.RandomDialogue(seed), sketch.RandomStoryFlow(seed), sketch.RandomRich(seed)} {
			target := load(t, files...)
			r := explored(t, target, explore.Options{MaxStates: 50})
			lines, options := 0, 0
			for _, p := range New(target.Project).Passages {
				lines, options = lines+p.Lines, options+p.Options
			}
			if page := string(Page(target.Project, r, "weft play")); lines != r.Lines || options != r.Options || strings.Contains(page, "NaN") || strings.Contains(page, `"#p-1"`) {
				t.Fatalf("seed %d: %d of %d lines and %d of %d options in\n%s", seed, lines, r.Lines, options, r.Options, strings.Join(files, "\n"))
			}
		}
	}
}

func TestAWritersTextStaysText(t *testing.T) {
	const nasty = "</text><script>alert(1)</script>\x1b]0;x\x07"
	shown := strings.ReplaceAll(nasty, "]", `\]`)
	target := load(t, "weft.json", sketch.JSON(map[string]any{"title": nasty}), "script.txt", shown+"\n* "+shown+"\n[input w]\n-> END if w == \"'; rm x #\"\n"+shown+" -> END\n"+shown)
	r := explored(t, target, explore.Options{})
	var out strings.Builder
	r.Write(&out, "weft play")
	if page := string(Page(target.Project, r, "weft play")); strings.Count(page, "<script>") != 1 || strings.Contains(page, "://") {
		t.Error("the page has a script of the story's, or needs another file")
	}
	if strings.Contains(out.String(), "\x1b") || !strings.Contains(out.String(), `--choose '1,text='\''; rm x #'`) {
		t.Error(out.String())
	}
}
