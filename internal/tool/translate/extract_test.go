package translate_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/tool/translate"
)

const pier = `[input name "What is your name?"]
Oda: Five coins to cross, frienb.
The lamp swings.
Oda: Well?
* Pay the fare
    Oda: Step aboard.
* Walk away
`

func TestRoundTrip(t *testing.T) {
	inBothFormats(t, pier, func(s *story) {
		s.equal(s.extract(), translate.Progress{Texts: 8, Missing: 8, Words: 21})
		e := s.entry("Step aboard.")
		s.equal(e.Place, "script.txt:6")
		for _, context := range []string{"Oda", "line above: * Pay the fare", "an option of: Oda: Well?"} {
			s.equal(strings.Contains(s.read(s.name()), context), true)
		}
		s.shout()
		s.edit(func(e *catalog.Entry) { e.Comment = "On " + e.Source + "\n\n\"so\"; and, more" })
		s.extract()
		before := s.read(s.name())
		s.equal(s.extract(), translate.Progress{Texts: 8, Translated: 8})
		s.equal(s.read(s.name()), before)

		s.replace("script.txt", "frienb", "friend")
		s.replace("script.txt", "The lamp swings.\n", "")
		s.replace("script.txt", "[input", "A new first line.\n[input")
		want := []string{"A new first line.", "? WHAT IS YOUR NAME?", "ODA: FIVE COINS TO CROSS, FRIENB.", "ODA: WELL?", "* PAY THE FARE", "* WALK AWAY", "ODA: STEP ABOARD."}
		s.plays("de", want...)
		s.equal(s.extract(), translate.Progress{Texts: 8, Translated: 6, Review: 1, Missing: 1, Obsolete: 1, Words: 4})
		s.plays("de", want...)
		e = s.entry("Five coins to cross, friend.")
		s.equal([]any{e.Review, e.Previous, e.Comment}, []any{true, "Five coins to cross, frienb.", "On Five coins to cross, frienb.\n\n\"so\"; and, more"})
		e = s.entry("The lamp swings.")
		s.equal([]any{e.Obsolete, e.Translation, e.Comment}, []any{true, "THE LAMP SWINGS.", "On The lamp swings.\n\n\"so\"; and, more"})
		s.equal(s.extract().Review, 1)

		s.write("script.txt", pier) // every edit is undone
		s.equal(s.extract(), translate.Progress{Texts: 8, Translated: 8})
		s.equal(s.read(s.name()), before)
	})
}

func TestRewrittenLineKeepsItsTranslationButDoesNotShowIt(t *testing.T) {
	inBothFormats(t, "One.\nThe door is open.\nThree.\n", func(s *story) {
		s.shout()
		s.replace("script.txt", "The door is open.", "Nobody answers.")
		s.plays("de", "ONE.", "Nobody answers.", "THREE.")
		s.extract()
		s.plays("de", "ONE.", "Nobody answers.", "THREE.")
		s.equal(s.entry("Nobody answers.").Translation, "THE DOOR IS OPEN.")
		s.edit(func(e *catalog.Entry) { e.Review = false })
		s.plays("de", "ONE.", "THE DOOR IS OPEN.", "THREE.")
	})
}

func TestRewordedSpeakerAndPrompt(t *testing.T) {
	inBothFormats(t, pier, func(s *story) {
		s.shout()
		s.write("script.txt", strings.NewReplacer("Oda", "Odda", "What is", "What's").Replace(pier))
		s.equal(s.extract(), translate.Progress{Texts: 8, Translated: 6, Review: 2})
		s.equal(s.play("de")[:2], []string{"? WHAT IS YOUR NAME?", "ODA: FIVE COINS TO CROSS, FRIENB."})
	})
}

func TestRepeatedLinesKeepTheirOwnTranslations(t *testing.T) {
	const script = "Tea?\nYes.\nMilk?\nYes.\nSugar?\nYes.\nGood.\n"
	for name, c := range map[string]struct{ script, want string }{
		"first removed":  {"Tea?\nMilk?\nYes.\nSugar?\nYes.\nGood.\n", "1 3 4 5 6 7"},
		"middle removed": {"Tea?\nYes.\nMilk?\nSugar?\nYes.\nGood.\n", "1 2 3 5 6 7"},
		"one added":      {"Cake?\nYes.\n" + script, "Cake? Yes. 1 2 3 4 5 6 7"},
		"one reworded":   {"Tea?\nYes!\nMilk?\nYes.\nSugar?\nYes.\nGood.\n", "1 2 3 4 5 6 7"},
		"pairs swapped":  {"Sugar?\nYes.\nGood.\nTea?\nYes.\nMilk?\nYes.\n", "5 6 7 1 2 3 4"},
	} {
		t.Run(name, func(t *testing.T) {
			s, n := newStory(t, locale.PO, script), 0
			s.extract()
			s.edit(func(e *catalog.Entry) { n++; e.Translation = fmt.Sprint(n) })
			s.write("script.txt", c.script)
			s.plays("de", strings.Fields(c.want)...)
			s.extract()
			s.plays("de", strings.Fields(c.want)...)
		})
	}
}

func TestScriptsRenamedAndSplit(t *testing.T) {
	s := newStory(t, locale.PO, "-> one\n")
	s.write("one.txt", "Alpha.\nYes.\nBravo.\nCharlie is hear.\nYes.\nDelta.\nEcho.\nFoxtrot.\n")
	s.shout()
	s.must(os.Remove(filepath.Join(s.dir, "one.txt")))
	s.write("script.txt", "-> acts/first\n")
	s.write("acts/first.txt", "Alpha.\nYes.\nBravo.\nCharlie is here.\nYes.\nDelta.\n-> acts/second\n")
	s.write("acts/second.txt", "Echo.\nFoxtrot.\n")
	s.plays("de", "ALPHA.", "YES.", "BRAVO.", "CHARLIE IS HEAR.", "YES.", "DELTA.", "ECHO.", "FOXTROT.")
	s.equal(s.extract(), translate.Progress{Texts: 8, Translated: 7, Review: 1})
}

func TestEveryLineCorrectedAtOnce(t *testing.T) {
	var script strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for range 1500 {
		fmt.Fprintf(&script, "It's %s\n", sentence(random))
	}
	s := newStory(t, locale.CSV, script.String())
	s.shout()
	want := s.play("de")
	s.write("script.txt", strings.ReplaceAll(script.String(), "'", "’"))
	s.equal(slices.Equal(s.play("de"), want), true)
	s.equal(s.extract().Review, 1500)
}

func sentence(random *rand.Rand) string {
	words := make([]string, 4+random.IntN(4))
	for i := range words {
		for range 2 + random.IntN(3) {
			words[i] += string("bdfgklmnprstvz"[random.IntN(14)]) + string("aeiou"[random.IntN(5)])
		}
	}
	return strings.Join(words, " ") + "."
}

// Whatever the writer does, no translation or comment is lost, and a line that was not reworded keeps its own.
func TestRandomEditsLoseNothing(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 2))
		lines := make([]string, 25)
		for i := range lines {
			lines[i] = sentence(random)
			if random.IntN(5) == 0 {
				lines[i] = "Yes."
			}
		}
		s := newStory(t, locale.CSV, strings.Join(lines, "\n"))
		s.shout()
		n := 0
		s.edit(func(e *catalog.Entry) { n++; e.Comment = fmt.Sprint("note ", n) })
		original := slices.Clone(lines)
		for range 4 {
			for range 3 {
				i, j := random.IntN(len(lines)), random.IntN(len(lines)-1)
				switch line := lines[i]; random.IntN(4) {
				case 0:
					lines = slices.Insert(lines, i, []string{"Yes.", sentence(random)}[j%2])
				case 1:
					lines = slices.Delete(lines, i, i+1)
				case 2:
					lines = slices.Insert(slices.Delete(lines, i, i+1), j, line)
				default:
					lines[i] += "!"
				}
			}
			s.write("script.txt", strings.Join(lines, "\n"))
			shown := s.play("de")
			for i, line := range lines {
				if bare := strings.TrimRight(line, "!"); shown[i] != strings.ToUpper(bare) && (shown[i] != line || line != "Yes." && slices.Contains(original, line)) {
					t.Fatalf("seed %d: %q shows as %q", seed, line, shown[i])
				}
			}
			s.extract()
			s.equal(s.play("de"), shown)
			notes := map[string]bool{}
			for _, e := range s.catalog().Entries {
				if e.Translated() {
					notes[e.Comment] = true
				}
			}
			s.equal(len(notes), n)
		}
	}
}

func TestFilesThatGettextHasRewritten(t *testing.T) {
	long := strings.Repeat("A long line, with a \\[bracket\\] and a \"quote\". ", 6) + "End."
	s := newStory(t, locale.PO, "Yes.\n"+long+"\nYes.\nGone.\nLast.\n")
	s.shout()
	s.write(s.name(), "# Model-translated.\n"+s.read(s.name()))
	s.replace(s.name(), `"Language: de\n"`, `"Language: de\n" "Plural-Forms: nplurals=2; plural=(n != 1);\n"`)
	s.replace("script.txt", "Gone.\n", "")
	s.replace("script.txt", "End.", "The end.")
	s.extract()
	want := s.play("de")
	if !s.gettext("msgcat", "--sort-output", "--no-location", "--width=40", "-o", filepath.Join(s.dir, s.name())) {
		t.Skip()
	}
	s.plays("de", want...)
	s.equal(s.extract(), translate.Progress{Texts: 4, Translated: 3, Review: 1, Obsolete: 1})
	s.equal(s.entry(strings.Replace(long, "End.", "The end.", 1)).Previous, long)
	for _, kept := range []string{"# Model-translated.\n", "Plural-Forms: nplurals=2"} {
		s.equal(strings.Contains(s.read(s.name()), kept), true)
	}
}

func TestEntriesWithoutAnchors(t *testing.T) {
	inBothFormats(t, pier, func(s *story) {
		s.shout()
		want := s.play("de")
		s.edit(func(e *catalog.Entry) { e.Anchor = "" })
		s.plays("de", want...)
		s.equal(s.extract().Translated, 8)
	})
}

func TestSourceCellsThatAnotherProgramHasTouched(t *testing.T) {
	s := newStory(t, locale.CSV, "The café is open.\n")
	s.shout()
	s.replace(s.name(), "The café is open.", "The cafe\u0301 is  open. ")
	s.plays("de", "THE CAFÉ IS OPEN.")
	s.equal(s.extract(), translate.Progress{Texts: 1, Translated: 1})
}

func TestConvertingKeepsEverything(t *testing.T) {
	s := newStory(t, locale.CSV, pier)
	s.shout()
	s.edit(func(e *catalog.Entry) { e.Comment, e.Extra = "mine", map[string]string{"Checked by": "QA"} })
	s.extract()
	s.equal(s.entry("Well?").Extra, map[string]string{"Checked by": "QA"})
	csv, want := s.read(s.name()), s.play("de")
	s.extension = locale.PO
	s.equal(s.extract(), translate.Progress{Texts: 8, Translated: 8})
	s.equal(s.entry("Well?").Comment, "mine\nChecked by: QA")
	s.equal(s.read("locales/de.csv.bak"), csv)
	s.plays("de", want...)

	s.write("locales/de.csv", strings.Replace(csv, "WELL?", "NUN?", 1)) // a second translator's
	s.equal(s.open().Findings[0].File, "locales/de.csv")
	s.extract()
	s.plays("de", want...)
	s.equal(strings.Contains(s.read(s.name()), `#~ msgstr "NUN?"`), true)
	s.equal(strings.Contains(s.read("locales/de.csv.2.bak"), "NUN?"), true)
}

func TestRefusalsChangeNothing(t *testing.T) {
	inBothFormats(t, pier, func(s *story) {
		s.shout()
		s.replace(s.name(), "WELL?", `WE"LL?`)
		broken := s.read(s.name())
		_, err := s.open().Extract("de", "")
		s.equal(err != nil && strings.HasPrefix(err.Error(), s.name()+":"), true)
		s.equal(s.read(s.name()), broken)
		for _, code := range []string{"en", "EN", "pseudo", "German", "../de", ""} {
			if _, err := s.open().Extract(code, ""); err == nil {
				s.Errorf("%q was taken for a language to translate into", code)
			}
		}
	})
}

func TestStoryFlow(t *testing.T) {
	s := &story{t, t.TempDir(), locale.PO}
	s.must(os.CopyFS(s.dir, os.DirFS("../../../testdata/cases/storyflow/newer-localization/build")))
	s.replace("localization.json", `{"fr":{`, `{"de":{`)
	s.replace("main.json", `"text":"2.text"`, `"text":"2.text","title":"Top","textBlocks":[{"id":"b","text":"More"}]`)
	s.equal(s.extract(), translate.Progress{Texts: 7, Translated: 2, Missing: 5, Words: 5})
	s.equal(strings.Contains(s.read(s.name()), "StoryFlow's table has: Bonjour, {name}."), true)
	s.edit(func(e *catalog.Entry) {
		if !strings.Contains(e.Source, "{") {
			e.Translation = strings.ToUpper(e.Source)
		}
	})
	s.plays("de", "SMITH: Bonjour, ADA.", "TOP/UNTRANSLATED./MORE")
	s.replace("main.json", `"Top"`, `"Tops"`)
	s.replace("main.json", `"Untranslated."`, `"Something else."`)
	s.plays("de", "SMITH: Bonjour, ADA.", "TOP/Something else./MORE")
	s.equal(s.extract().Review, 2)
}

func TestTablesGiveTheSameGame(t *testing.T) {
	s := newStory(t, locale.PO, pier)
	s.shout()
	s.edit(func(e *catalog.Entry) { e.Comment = "private" })
	s.record("de")
	s.replace("script.txt", "frienb", "friend")
	s.replace("script.txt", "The lamp swings.", "Rain begins to fall.")
	want := s.play("de")
	names, err := s.open().Pack()
	s.must(err)
	s.equal(names, []string{"locales/de.table"})
	s.equal(strings.Contains(s.read(names[0]), "private"), false)
	s.must(os.Remove(filepath.Join(s.dir, s.name())))
	s.must(os.RemoveAll(filepath.Join(s.dir, locale.SheetsDir)))
	s.plays("de", want...)
}

func TestStatus(t *testing.T) {
	s := newStory(t, locale.PO, pier)
	s.shout()
	done := func() bool {
		all, err := s.open().Status(nil)
		s.must(err)
		s.equal([]string{all[0].Language, all[1].Language}, []string{"en", "de"})
		return all[0].Done() && all[1].Done()
	}
	s.equal(done(), true)
	s.replace("script.txt", "frienb", "friend")
	s.equal(done(), false) // without extracting again
}

func TestAnOverlayKeepsRepliesBesideTheirOptions(t *testing.T) {
	s := newStory(t, locale.PO, "# pier\n"+pier)
	s.extract()
	without := s.read(s.name())
	s.write("script.json", `[{"id": "pier", "commands": [{"type": "sfx", "value": "bell"}]}]`)
	s.extract()
	s.equal(s.read(s.name()), without)
}
