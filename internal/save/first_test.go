package save_test

import (
	"os"
	"testing"

	"github.com/weft/weft"
)

func firstRelease(t *testing.T, name string) []byte {
	data, err := os.ReadFile("../../testdata/first-release/" + name)
	must(t, err)
	return data
}

func harbour(t *testing.T) files {
	f := files{}
	for _, name := range []string{"weft.json", "script.txt", "stall.txt"} {
		f[name] = string(firstRelease(t, "harbour/"+name))
	}
	return f
}

func TestSavesOfTheFirstRelease(t *testing.T) {
	s := harbour(t)
	const sails = "Ready. Ready. You sail with "
	moved := s.with("script.txt", "-> port/quay\n", "port/quay.txt", s["script.txt"])
	for name, c := range map[string]struct {
		save        string
		now         files
		moves, want string
	}{
		"unedited":           {"at-the-menu", s, "2..", "What will you ask? (Visit the stall/Board) " + sails + "11 coins, after 3 turns on the quay."},
		"in a call":          {"in-a-call", s, "1...", "Rope or lamp? (Rope/Lamp) Haggled 1 times. " + sails + "9 coins, after 2 turns on the quay."},
		"at a twin":          {"at-a-twin", s, "..", "Yes. The tide is turning. What will you ask? (Ask about the bell/Visit the stall/Board)"},
		"its twin removed":   {"at-a-twin", s.replace("drowned.\n    Oda: Yes.\n", "drowned.\n"), "..", "Yes. The tide is turning. What will you ask? (Ask about the bell/Visit the stall/Board)"},
		"options reworded":   {"at-the-menu", s.replace("Ask about", "Enquire after"), "", "What will you ask? (Visit the stall/Board)"},
		"line corrected":     {"at-the-menu", s.replace("you ask?", "you ask her?"), "", "What will you ask her? (Visit the stall/Board)"},
		"label renamed":      {"at-the-menu", s.replace("# quay", "# dock", "-> quay", "-> dock", `"quay"`, `"dock"`), "2..", "!save_moved What will you ask? (Visit the stall/Board) " + sails + "11 coins, after 3 turns on the quay."},
		"moved to a file":    {"at-the-menu", moved, "", "!save_moved !save_moved What will you ask? (Visit the stall/Board)"},
		"a variable renamed": {"at-the-menu", s.replace("gold", "coins"), "", "!save_moved What will you ask? (Visit the stall/Board)"},
	} {
		t.Run(name, func(t *testing.T) {
			h := &host{Game: c.now.load(t, nil).NewGame(weft.Options{}), t: t}
			must(t, h.Load(firstRelease(t, c.save+".json")))
			equal(t, h.pull().do(c.moves).saw(), c.want)
		})
	}
}

func TestReadMarksOfTheFirstRelease(t *testing.T) {
	s, marks := harbour(t), firstRelease(t, "read-marks.json")
	equal(t, readLines(t, s, marks), "oda: The tide is turning. What will you ask? oda: It lifts by noon! oda: Yes.")
	edited := s.replace("The tide is turning.", "Gulls.\nOda: The tide has turned.", "drowned.\n    Oda: Yes.", "drowned.\n    Oda: Yes.\n    Sadly.")
	equal(t, readLines(t, edited, marks), "What will you ask? oda: It lifts by noon! oda: Yes.")
}
