package save_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/save"
	"github.com/weft/weft/internal/sketch/tale"
)

// settled returns a draft with the answers to some doubts in its weft.json.
func settled(t *testing.T, d drafted, doubts []save.Doubt) drafted {
	tables := map[string][]string{}
	given := map[string]bool{}
	for _, doubt := range doubts {
		if a := doubt.Answer; a != nil && !given[a.Kind+a.Old] {
			given[a.Kind+a.Old], tables[a.Kind] = true, append(tables[a.Kind], a.Member())
		}
	}
	var members []string
	for kind, table := range tables {
		members = append(members, fmt.Sprintf("%q:{%s}", kind, strings.Join(table, ",")))
	}
	p, err := engine.Load(files(d.Draft.Files).with("weft.json", `{"renamed":{`+strings.Join(members, ",")+`}}`).folder(), project.Options{})
	must(t, err)
	return drafted{d.Draft, p}
}

// Once the audit's doubts are settled, it has none left, and no save of the old story warns.
func TestAuditFindsWhatLoadsWouldWarnOf(t *testing.T) {
	found := 0
	for seed := range uint64(*tales / 3) {
		seed += uint64(*firstTale)
		story, random := tale.New(seed), rand.New(rand.NewPCG(seed, 1))
		old := draft(t, story)
		if doubts := save.Audit(old.Project, draft(t, story).Project); doubts != nil {
			t.Fatalf("seed %d, unedited: %v", seed, doubts[0])
		}
		saves := savesOf(t, old, random, 20)
		story.Edit(3 + random.IntN(23))
		now := draft(t, story)
		var doubts []save.Doubt
		for range 3 {
			doubts = append(doubts, save.Audit(old.Project, now.Project)...)
			now = settled(t, now, doubts)
		}
		found += len(doubts)
		for _, d := range save.Audit(old.Project, now.Project) {
			t.Errorf("seed %d: still %v", seed, d)
		}
		for _, data := range saves {
			if is, _ := now.read(data); is.warnings != "" {
				t.Errorf("seed %d: %s", seed, is.warnings)
			}
		}
	}
	if found == 0 {
		t.Error("the edits left nothing in doubt")
	}
}

func TestLoadsFollowAnAnswer(t *testing.T) {
	s := script("One.\nThe kettle sings.\nTwo.\n# far\nElsewhere.\nWater boils at last.\nThree.\n")
	edited := s.replace("The kettle sings.\n", "")
	answer := func(f files, now string) files {
		return f.with("weft.json", `{"renamed":{"lines":{"script#bcb8d587 The kettle sings.":"`+now+`"}}}`)
	}
	checkEdits(t, map[string]edit{
		"removed":               {s, ".", answer(edited, ""), "", "Two."},
		"a label":               {s, ".", answer(edited, "script#far"), "", "Elsewhere."},
		"a key and words":       {s, ".", answer(edited, "script#00000000 Water boils at last."), "", "Water boils at last."},
		"corrected since":       {s, ".", answer(edited.replace("at last", "at lastt"), "script#00000000 Water boils at last."), "", "Water boils at lastt."},
		"names nothing":         {s, ".", answer(edited, "script#nowhere"), "", "!save_moved Two."},
		"the words are back":    {answer(s, ""), ".", answer(s.replace("Two.", "Half.\nTwo."), ""), "", "The kettle sings."},
		"nothing was edited by": {s, ".", answer(s.replace("Three", "Four"), ""), "", "The kettle sings."},
	})
}

// An excerpt is binary, and a load trusts none of it.
func TestDamagedExcerpts(t *testing.T) {
	story, random := tale.New(2), rand.New(rand.NewPCG(1, 2))
	saves := savesOf(t, draft(t, story), random, 5)
	story.Edit(10)
	p := files(story.Draft().Files).load(t, nil)
	excerpt := regexp.MustCompile(`"excerpt":"([^"]*)"`)
	for i := range 1500 {
		data := saves[i%len(saves)]
		at := excerpt.FindSubmatchIndex(data)
		raw, err := base64.RawURLEncoding.DecodeString(string(data[at[2]:at[3]]))
		must(t, err)
		for range 1 + random.IntN(3) {
			raw[random.IntN(len(raw))] ^= 1 << random.IntN(8)
		}
		h := &host{Game: p.NewGame(weft.Options{}), t: t}
		if err := h.Load(fmt.Appendf(nil, "%s%s%s", data[:at[2]], base64.RawURLEncoding.EncodeToString(raw), data[at[3]:])); err == nil {
			h.pull().save()
		} else if !isBadSave(err) {
			t.Fatal(err)
		}
	}
}
