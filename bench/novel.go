package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing/fstest"
)

// novel is one story written twice: scenes of 50 lines over 500 variables. One
// line in 5 shows a variable, one in 10 carries a command, and one in 10 counts.
// Each scene makes a call and ends in a menu.
type novel struct {
	scenes    int
	weft, ink strings.Builder
	words     lehmer
}

const (
	sceneLines = 50
	variables  = 500
)

// lehmer is the minimal standard random generator, so that the story is the same everywhere.
type lehmer int

func (l *lehmer) next(n int) int {
	*l = *l * 48271 % 2147483647
	return int(*l) % n
}

var (
	speakers   = []string{"Alice", "Bruno", "Carla", "Dmitri"}
	vocabulary = strings.Fields("the old road runs past our mill and every lantern burns low when winter comes to harbour town again")
	options    = []string{"Take the north road", "Wait by the mill", "Bribe the guard"}
)

func (n *novel) write(weft, ink string, args ...any) {
	fmt.Fprintf(&n.weft, weft+"\n", args...)
	fmt.Fprintf(&n.ink, ink+"\n", args...)
}

func (n *novel) sentence(speaker string, length int) string {
	text := speaker + ":"
	for len(text) < length {
		text += " " + vocabulary[n.words.next(len(vocabulary))]
	}
	return text
}

func (n *novel) target(scene, option int) int {
	return [...]int{scene + 1, 7*scene + 3, 13*scene + 5}[option] % n.scenes
}

func counter(scene, line int) int { return (scene*5 + line/10) % variables }

func newNovel(scenes int) *novel {
	n := &novel{scenes: scenes, words: 7}
	for v := range variables {
		fmt.Fprintf(&n.ink, "VAR v%d = 0\n", v)
	}
	for v := range variables {
		n.write("[v%d = %d]", "~ v%d = %d", v, v+1)
	}
	n.ink.WriteString("-> s0\n")
	for scene := range scenes {
		n.scene(scene)
	}
	n.write("# aside\n%s.\n%s.\n[return]", "=== aside ===\n%s.\n%s.\n->->", n.sentence("Alice", 57), n.sentence("Bruno", 57))
	return n
}

func (n *novel) scene(scene int) {
	n.write("# s%d", "=== s%d ===", scene)
	for line := 1; line <= sceneLines; line++ {
		if line%10 == 7 {
			n.write("[v%d += 1]", "~ v%[1]d = v%[1]d + 1", counter(scene, line))
		}
		speaker := speakers[line%4]
		switch {
		case line%5 == 0:
			n.write("%s {v%d}.", "%s {v%d}.", n.sentence(speaker, 53), (scene*10+line/5)%variables)
		case line%10 == 3:
			n.write("[sfx m%[2]d] %[1]s.", "%s. #sfx m%d", n.sentence(speaker, 57), scene%8)
		default:
			n.write("%s.", "%s.", n.sentence(speaker, 57))
		}
		if line == 25 {
			n.write("[call aside]", "-> aside ->")
		}
	}
	for i, text := range options[:2] {
		n.write("* %s -> s%d", "+ [%s] -> s%d", text, n.target(scene, i))
	}
	n.write("* [show_if v%d > 100] %s -> s%d", "+ {v%d > 100} [%s] -> s%d", scene%variables, options[2], n.target(scene, 2))
}

func (n *novel) folder() fstest.MapFS {
	return fstest.MapFS{"script.txt": {Data: []byte(n.weft.String())}}
}

func (n *novel) writeTo(dir string) {
	folder := n.folder()
	picks, _ := n.route(novelMenus)
	folder[".picks"] = &fstest.MapFile{Data: pickList(picks)}
	check(os.CopyFS(dir, folder))
}

// pickList returns picks as --choose takes them, from 1.
func pickList(picks []int) []byte {
	words := make([]string, len(picks))
	for i, pick := range picks {
		words[i] = strconv.Itoa(pick + 1)
	}
	return []byte(strings.Join(words, ","))
}

// route returns so many picks, from 0, and the checksum that they lead to: the sum of (i + 1) × v<i>.
func (n *novel) route(menus int) (picks []int, checksum int) {
	values, scene, rolls := make([]int, variables), 0, lehmer(1)
	for v := range values {
		values[v] = v + 1
	}
	for {
		for line := 7; line < sceneLines; line += 10 {
			values[counter(scene, line)]++
		}
		if len(picks) == menus {
			break
		}
		offered := 2
		if values[scene%variables] > 100 {
			offered = 3
		}
		picks = append(picks, rolls.next(offered))
		scene = n.target(scene, picks[len(picks)-1])
	}
	for i, v := range values {
		checksum += (i + 1) * v
	}
	return picks, checksum
}
