package translate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/tool/translate"
)

func (s *story) sheets(language string, accept bool) *translate.Plan {
	s.Helper()
	p := s.open()
	plan, err := p.Plan(language, accept)
	s.must(err)
	_, err = p.WriteSheets(plan)
	s.must(err)
	return plan
}

// record makes the takes that are wanted. A clip holds its words, so a test can tell which one plays.
func (s *story) record(language string) {
	for _, take := range s.sheets(language, false).Takes {
		if take.State != translate.Recorded {
			s.write(locale.ClipsDir+"/"+language+"/"+take.Name+".ogg", take.Words)
		}
	}
}

const voiced = "Oda: Five {@b}coins{@/b},[sfx bell] frienb.\nRain.\nPim: Yes.\nOda: Yes.\n...\n"

func TestClipsFollowTheirLines(t *testing.T) {
	s := newStory(t, locale.PO, voiced)
	s.equal(s.sheets("", false).Tally, translate.Tally{Lines: 4, Missing: 4})
	sheets, _ := filepath.Glob(filepath.Join(s.dir, "locales/voice/en/*.csv"))
	s.equal(len(sheets), 3)
	s.record("en")
	s.plays("en", "♪ Five coins, frienb.", "Oda: Five coins, frienb.", "♪ Rain.", "Rain.", "♪ Yes.", "Pim: Yes.", "♪ Yes.", "Oda: Yes.", "...")

	s.replace("script.txt", "[sfx bell] ", " ") // the words are the same
	s.equal(s.sheets("en", false).Tally, translate.Tally{Lines: 4, Recorded: 4})

	s.replace("script.txt", "frienb", "friend")
	for range 2 { // before the sheets are written again, and after
		s.equal(s.play("en")[0], "♪ Five coins, frienb.")
		plan := s.sheets("en", false)
		s.equal(plan.Tally, translate.Tally{Lines: 4, Recorded: 3, Outdated: 1})
		s.equal(plan.Takes[0].OldWords, "Five coins, frienb.")
	}
	s.record("en")
	s.equal(s.play("en")[0], "♪ Five coins, friend.")
	plan := s.sheets("en", false)
	s.equal([]int{plan.Recorded, len(plan.Unused)}, []int{4, 1})

	s.replace("script.txt", "Rain.", "Rain!")
	s.equal(s.sheets("en", true).Recorded, 4)
	s.equal(s.sheets("en", false).Recorded, 4)
	s.equal(s.play("en")[2], "♪ Rain.")
}

func TestNoClipForAnotherSpeakerOrOtherWords(t *testing.T) {
	s := newStory(t, locale.PO, "Oda: One.\nOda: The door is open.\nOda: Three.\n")
	s.record("en")
	s.write("script.txt", "Pim: One.\nOda: Nobody answers.\nOda: Three.\n")
	for range 2 {
		s.plays("en", "Pim: One.", "Oda: Nobody answers.", "♪ Three.", "Oda: Three.")
		plan := s.sheets("en", false)
		s.equal([]int{plan.Missing, len(plan.Unused)}, []int{2, 2})
	}
	s.write("script.txt", "Oda: One.\nOda: The door is open.\nOda: Three.\n")
	s.equal(s.sheets("en", false).Recorded, 3)
}

func TestClipsPerLanguage(t *testing.T) {
	s := newStory(t, locale.CSV, "One.\nTwo.\n")
	s.record("en")
	s.extract()
	s.edit(func(e *catalog.Entry) { e.Translation = map[string]string{"One.": "Eins."}[e.Source] })
	s.equal(s.sheets("de", false).Untranslated, 1)
	s.record("de")
	s.plays("de", "♪ Eins.", "Eins.", "♪ Two.", "Two.")
	s.replace(s.name(), "Eins.", "Eins!")
	s.equal(s.sheets("de", false).Outdated, 1)
	s.plays("en", "♪ One.", "One.", "♪ Two.", "Two.")
}

func TestSheetsKeepNotesAndChosenNames(t *testing.T) {
	const sheet = "locales/voice/en/oda.csv"
	s := newStory(t, locale.PO, "Oda: One.\nOda: Two.\n")
	name := s.sheets("en", false).Takes[0].Name
	s.replace(sheet, name+",", "Take 01.wav,")
	s.replace(sheet, "Two.,missing,", "Two.,missing,whisper")
	s.write("assets/voice/en/day one/take 01.OGG", "first")
	s.write("script.txt", "Oda: One.\n")
	s.equal(s.sheets("en", false).Tally, translate.Tally{Lines: 1, Recorded: 1})
	s.plays("en", "♪ first", "Oda: One.")
	s.equal(strings.Contains(s.read(sheet), "obsolete,whisper"), true)
}

func TestAutoWaitsForTheClip(t *testing.T) {
	s := newStory(t, locale.PO, "One.\n...\nThree.\n")
	s.record("en")
	p, err := weft.Load(os.DirFS(s.dir), nil)
	s.must(err)
	g := p.NewGame(weft.Options{Audio: true})
	g.SetAuto(time.Second)
	run, err := g.Start("")
	s.must(err)
	after := func(seconds time.Duration) string {
		for g.Update(seconds * time.Second); g.Next() != nil; {
			continue
		}
		line, _ := run.Line()
		return line.Text
	}
	s.equal(after(0), "One.")
	s.equal(after(30), "One.")
	run.ClipEnded()
	s.equal(after(0), "...")
	s.equal(after(1), "Three.")
}
