package translate

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch/tale"
	"github.com/weft/weft/internal/tool/open"
)

var (
	tales     = flag.Int("tales", 60, "how many stories TestEditedTales edits")
	firstTale = flag.Int("first-tale", 0, "the seed of the first of them")
)

func loadDraft(t *testing.T, d *tale.Draft, po []byte) *Project {
	fsys := fstest.MapFS{"locales/fr.po": {Data: po}}
	for name, text := range d.Files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	p, err := engine.Load(fsys, project.Options{Locales: locale.Load})
	if err != nil {
		t.Fatal(err)
	}
	opened, err := Open(&open.Target{Project: p})
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

func numberOf(p *Project, d *tale.Draft, text *locale.Text) int {
	if text.Key.Node == ir.None {
		return 0
	}
	file := p.Units[p.Nodes[text.Node].Unit].File
	return d.Spots[tale.Spot{File: file.Name, Line: file.Line(int(p.Nodes[text.Node].Offset))}]
}

// Each line is translated as its own number, and the story is given 3 to 25 edits. What each
// line shows is the same before and after a further extraction. The figures in docs/saves.md come from -tales 1000 -v.
func TestEditedTales(t *testing.T) {
	count := map[string]int{}
	for seed := range uint64(*tales) {
		seed += uint64(*firstTale)
		story := tale.New(seed)
		old := story.Draft()
		p, file := loadDraft(t, old, nil), new(catalog.File)
		file.Entries, _ = p.merge("fr", nil)
		for i, e := range file.Entries {
			e.Translation = strconv.Itoa(numberOf(p, old, &p.texts[i]))
		}
		story.Edit(3 + rand.New(rand.NewPCG(seed, 1)).IntN(23))
		now := story.Draft()
		p = loadDraft(t, now, file.PO("", "fr"))
		read, _ := catalog.ReadPO(p.FS, "locales/fr.po")
		read.Entries, _ = p.merge("fr", read.Entries)
		extracted := loadDraft(t, now, read.PO("", "fr"))
		for i := range p.textsFor(nil) {
			number := numberOf(p, now, &p.texts[i])
			shown, _ := strconv.Atoi(p.texts[i].Phrase.In(1).Plain)
			is, its := now.Things[number], old.Things[shown]
			was, survives := old.Things[number]
			if later := extracted.texts[i].Phrase.In(1).Plain; later != p.texts[i].Phrase.In(1).Plain {
				t.Errorf("seed %d: %v shows %d, and after an extraction %q", seed, is, shown, later)
			}
			switch {
			case number == 0 || shown == 0 && !survives:
			case shown == number && is.Rewritten && is.Text != was.Text:
				count["rewritten: keeps its own"]++
			case shown == number:
				count["keeps its own"]++
			case shown == 0 && is.Rewritten:
				count["rewritten: shows its source"]++
			case shown == 0 && is.Text == was.Text:
				count["unchanged: shows its source"]++
			case shown == 0:
				count["corrected: shows its source"]++
			case its.Text == is.Text && its.Speaker == is.Speaker:
				count["shows that of the same words from the same speaker"]++
			default:
				count["shows another's"]++
				t.Errorf("seed %d: %v shows the translation of %v", seed, is, its)
			}
		}
	}
	var lines []string
	for outcome, n := range count {
		lines = append(lines, fmt.Sprintf("%-56s %6d", outcome, n))
	}
	slices.Sort(lines)
	t.Log("\n" + strings.Join(lines, "\n"))
	if lost := count["unchanged: shows its source"] + count["corrected: shows its source"]; lost*200 > count["keeps its own"] {
		t.Errorf("%d translations are lost", lost)
	}
}
