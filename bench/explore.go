package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/explore"
	"github.com/weft/weft/internal/tool/open"
)

// The manor is a ring of rooms, each with a lamp to switch, and a purse of up to two coins. Every variable is read
// again from every room, so Weft can merge no states that a search by the values of the variables keeps apart.
const (
	manorRooms  = 10
	manorStates = manorRooms << manorRooms * 3
	manorLines  = manorRooms*4 + 1
)

func exploreRows() []row {
	return []row{{"explore", "state", exploreManor, "inkjs save and load", exploreManorInInk, 100}}
}

func newManor() *novel {
	n := &novel{words: 7}
	var lamps []string
	for room := range manorRooms {
		lamps = append(lamps, fmt.Sprint("lamp", room))
		fmt.Fprintf(&n.ink, "VAR lamp%d = false\n", room)
		fmt.Fprintf(&n.weft, "[lamp%d = false]\n", room)
	}
	n.write("[coins = 0]\n-> r0", "VAR coins = 0\n-> r0")
	for room := range manorRooms {
		n.write("# r%d\n%s.", "=== r%d ===\n%s.", room, n.sentence("Alice", 57))
		n.write("[if lamp%d]\n%s.\n[else]\n%s.\n[endif]", "{lamp%d:\n%s.\n- else:\n%s.\n}", room, n.sentence("Bruno", 57), n.sentence("Carla", 57))
		n.write("You have {coins} coins.", "You have {coins} coins.")
		n.write("* Switch the lamp [lamp%[1]d = not lamp%[1]d] -> r%[1]d", "+ [Switch the lamp]\n~ lamp%[1]d = not lamp%[1]d\n-> r%[1]d", room)
		n.write("* Search [coins = (coins + 1) %% 3] -> r%d", "+ [Search]\n~ coins = (coins + 1) %% 3\n-> r%d", room)
		n.write("* Walk on -> r%d", "+ [Walk on] -> r%d", (room+1)%manorRooms)
		n.write("* [show_if coins == 2 and %s] Leave -> out", "+ {coins == 2 and %s} [Leave] -> out", strings.Join(lamps, " and "))
	}
	n.write("# out\nEvery lamp is lit.", "=== out ===\nEvery lamp is lit.\n-> END")
	return n
}

// exploreManor returns the time for one state, with the analysis of the program and the search for traps.
func exploreManor() float64 {
	target := must(open.FS(fstest.MapFS{"script.txt": {Data: []byte(newManor().weft.String())}}, "", project.Options{}))
	return each(1, func() {
		r := explore.Search(context.Background(), target, explore.Options{})
		expect("Weft's search of the manor", fmt.Sprint(r.Complete, r.States, r.Lines, len(r.Unreached), len(r.Endings)), fmt.Sprint(true, manorStates, manorLines, 0, 1))
	}) / manorStates
}

func exploreManorInInk() float64 {
	dir := must(os.MkdirTemp("", "weft-bench"))
	defer os.RemoveAll(dir)
	story := filepath.Join(dir, "manor.ink")
	check(os.WriteFile(story, []byte(newManor().ink.String()), 0o600))
	var found struct {
		Time            float64
		States, Endings int
	}
	node(&found, "explore.js", story)
	expect("inkjs's search of the manor", fmt.Sprint(found.States, found.Endings), fmt.Sprint(manorStates, 1))
	return found.Time / manorStates
}
