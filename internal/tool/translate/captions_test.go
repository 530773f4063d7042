package translate_test

import (
	"os"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/captions"
)

func TestCaptionsAndThePlayersWords(t *testing.T) {
	inBothFormats(t, `[input name "Who?" default=Wren] [input age "Age?" default=7]`, func(s *story) {
		s.write("weft.json", `{"title": "Pier", "endings": {"a": "Aboard"}, "credits": ["# Music"], "words": {"start": "Cast off"}}`)
		s.write("a.esscene", `{"version": 4, "entities": [{"id": 0, "name": "A", "components": [{"type": "Text", "data": {"content": "Press"}}]}]}`)
		s.write("a.esfsm", `{"initial": "A", "states": [{"name": "A", "onEnter": {"name": "property.set", "arg": "Text.content=Pressed"}}]}`)
		s.equal(s.extract().Texts, 8)

		p := s.open()
		p.WithPlayer = true
		_, err := p.Extract("de", "")
		s.must(err)
		s.equal(s.extract().Texts, 8+len(captions.Player()))

		s.shout()
		p = s.open()
		for src, want := range map[string]string{"Pier": "PIER", "Wren": "WREN", "Aboard": "ABOARD", "Music": "MUSIC", "Press": "PRESS", "Pressed": "PRESSED", "7": "7"} {
			s.equal(p.Caption(src, 1), want)
		}
		s.equal(p.OwnWords(0), []captions.Word{{Key: "start", Text: "Cast off"}})
		s.equal(p.OwnWords(1)[:2], []captions.Word{{Key: "start", Text: "CAST OFF"}, {Key: "resume", Text: "CONTINUE"}})
	})
}

func TestADefaultThatThePlotTestsIsNotTranslated(t *testing.T) {
	s := newStory(t, ".po", `[input a "A?" default=Wren] [input b "B?" default=Robin] [input c "C?" default=Kit]
[known = b == "Robin" and lower(c) in ["kit", "kat"]]`)
	s.equal(s.extract().Texts, 4) // three prompts, and one default
	s.shout()
	p, err := weft.Load(os.DirFS(s.dir), nil)
	s.must(err)
	g := p.NewGame(weft.Options{Headless: true})
	s.must(g.SetLanguage("de"))
	s.must(g.Begin())
	for e := range g.Events() {
		if e.IsInput() {
			s.must(g.Story(e.Story).Answer(""))
		}
	}
	s.equal([]any{g.Get("a").String(), g.Get("b").String(), g.Get("c").String()}, []any{"WREN", "Robin", "Kit"})
}
