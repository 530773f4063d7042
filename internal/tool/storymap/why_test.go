package storymap

import (
	"slices"
	"testing"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/explore"
	"github.com/weft/weft/internal/tool/open"
)

func TestConditionsNameTheirWaysAndExplainWhatIsMissed(t *testing.T) {
	target, err := open.FS(sketch.Folder("script.txt", `[gold = 1] Hello.
[if gold > 5]
Rich.
* Spend
    Spent.
[else]
Poor.
[endif]
Well?
* [show_if gold > 9] Buy
    Bought.
* Go -> END
-> END
# attic
Dust.`), "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	m, r := New(target.Project), explore.Search(t.Context(), target, explore.Options{})
	m.Cover(r)
	var got []string
	for _, l := range m.Links {
		if l.Kind == "next" && l.Text != "" {
			got = append(got, l.Text+": "+m.Passages[l.To].Text)
		}
	}
	slices.Sort(got)
	for _, missed := range m.Explain(r, 10) {
		got = append(got, missed.Text+" "+missed.Why)
	}
	want := []string{
		"if gold > 5: Rich.", "otherwise: Poor.",
		`Rich. no route took the way "if gold > 5", in script.txt:1`, `Spend no route took the way "if gold > 5", in script.txt:1`,
		`Spent. no route took the way "if gold > 5", in script.txt:1`, "Buy its rules hid it on every route",
		`Bought. no route could pick "Buy", in script.txt:9`, "Dust. nothing that was reached leads here",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
