package translate_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/tool/translate"
)

func TestFilesOfTheFirstRelease(t *testing.T) {
	s := &story{t, t.TempDir(), locale.CSV}
	s.must(os.CopyFS(s.dir, os.DirFS("../../../testdata/first-release/harbour")))
	for _, take := range []string{"ann-b2161b9b", "bob-b2161b9b", "oda-e7990a5f", "oda-e7990a5f-2"} {
		s.write("assets/voice/en/"+take+".ogg", take)
	}
	shown := func(language string) string {
		var all []string
		for _, line := range s.play(language) {
			if !strings.HasPrefix(line, "* ") {
				all = append(all, regexp.MustCompile(`^\w+: |`+language).ReplaceAllString(line, ""))
			}
		}
		return strings.Join(all, " ")
	}
	s.replace("script.txt", "    [call stall]\n", "")
	for _, language := range []string{"fr", "de"} {
		s.equal(shown(language), "1 2 4 ♪ oda-e7990a5f 5 1 2 7 ♪ oda-e7990a5f-2 8 1 2 ♪ ann-b2161b9b 11 ♪ bob-b2161b9b 12 13")
	}
	s.replace("script.txt", "Ann: Ready.\nBob: Ready.", "Bob: Ready.\nAnn: Ready.")
	s.replace("script.txt", "drowned.\n    Oda: Yes.", "drowned!")
	const want = "1 2 4 1 2 7 ♪ oda-e7990a5f-2 8 1 2 ♪ bob-b2161b9b 12 ♪ ann-b2161b9b 11 13"
	s.equal([]string{shown("fr"), shown("de")}, []string{want, want})
	s.extract()
	s.sheets("en", false)
	s.equal(strings.Contains(s.read(s.name()), ",w2"), true)
	s.equal(shown("de"), want)
}

func TestALineGivenToAnotherSpeakerIsMarked(t *testing.T) {
	inBothFormats(t, "Ann: One.\nAnn: I am ready.\nBob: Three.\n", func(s *story) {
		s.shout()
		s.replace("script.txt", "Ann: I am", "Bob: I am")
		s.equal(s.extract(), translate.Progress{Texts: 5, Translated: 4, Review: 1})
		s.plays("de", "ANN: ONE.", "BOB: I AM READY.", "BOB: THREE.")
	})
}

func TestGuessesOfMsgmergeAreNotShown(t *testing.T) {
	const old, guessed = "One.\nI will surely help you at dawn, old friend.\nTwo.\n", "I will surely kill you at dawn, old friend."
	for _, previous := range []string{"", "#| msgctxt \"script#0\"\n#| msgid \"I will surely help you at dawn, old friend.\"\n", "#| msgid \"I will surely help you at dawn, old friend.\"\n"} {
		s := newStory(t, locale.PO, old+guessed+"\n")
		s.extract()
		s.edit(func(e *catalog.Entry) {
			e.Translation, e.Review = strings.ToUpper(strings.Replace(e.Source, "kill", "help", 1)), e.Source == guessed
		})
		s.replace(s.name(), "#, fuzzy\n", "#, fuzzy\n"+previous)
		for range 2 {
			s.equal(s.play("de")[3], guessed)
			s.equal(s.extract().Review, 1)
		}
		s.edit(func(e *catalog.Entry) { e.Review = false })
		s.equal(s.play("de")[3], "I WILL SURELY HELP YOU AT DAWN, OLD FRIEND.")
	}
}
