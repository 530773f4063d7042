package terminal

import (
	"testing"
	"testing/fstest"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/play"
)

func TestAPageIsCleared(t *testing.T) {
	s := sit(t, story(t, "[layout page]\nOne.[sfx bell]\n[page]\nTwo.\n[input name \"Who?\"]\nThree.\n[scene]\nFour."), play.Options{})
	s.wait(1).press("enter").wait(1).press("enter x enter").wait(1).sees("!One.", "![sfx bell]", "Two.", "» x", "Three.")
	s.press("enter").wait(1).sees("!Three.", "Four.").press("h").sees("Three.")
}

func TestTheStageRow(t *testing.T) {
	s := sit(t, story(t, "[scene pier] [char hana outfit=coat face=sad] [ambient gulls]\nOne.\n[picture map]\nTwo."), play.Options{})
	s.wait(1).sees("pier · hana coat sad · ♪ gulls").press("enter").sees("picture map · ♪ gulls")
}

func TestEndingsAndCredits(t *testing.T) {
	target, err := open.FS(fstest.MapFS{
		"script.txt": {Data: []byte("[lasting endings = []]\nOne.\n[endings += \"b\"]\nTwo.")},
		"weft.json":  {Data: []byte(`{"endings": {"a": "Adrift", "b": "Ashore"}, "credits": ["# Story", "A. Writer"]}`)},
	}, "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s := sit(t, target, play.Options{}).wait(1).press("enter").wait(1).press("enter r")
	s.press("esc").sees("1 of 2", "!Gallery").press("up up up up enter").sees("Ashore", "!Adrift")
	s.press("enter down enter").sees("STORY", "A. Writer")
}
