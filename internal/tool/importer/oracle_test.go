package importer

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	stories   = flag.Int("stories", 30, "how many generated stories to compare with inkjs")
	firstSeed = flag.Int("seed", 0, "of the first of them")
)

type inkPlay struct {
	Picks []int
	Shown []string
}

// askInkjs plays stories with the inkjs that the benchmarks install, or one on NODE_PATH.
func askInkjs(t *testing.T, sources []string) [][]inkPlay {
	t.Helper()
	modules, _ := filepath.Abs("../../../bench/node_modules")
	node := func(args ...string) *exec.Cmd {
		cmd := exec.Command("node", args...)
		cmd.Env = append(os.Environ(), "NODE_PATH="+modules+string(os.PathListSeparator)+os.Getenv("NODE_PATH"))
		return cmd
	}
	if node("-e", `require.resolve("inkjs/full")`).Run() != nil {
		t.Skip("this needs Node, and npm ci in bench/")
	}
	in, _ := json.Marshal(sources)
	cmd := node("testdata/inkjs.cjs")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(in), os.Stderr
	out, err := cmd.Output()
	var plays [][]inkPlay
	if err == nil {
		err = json.Unmarshal(out, &plays)
	}
	if err != nil {
		t.Fatal(err)
	}
	return plays
}

// agrees reports whether an import plays as inkjs did.
func agrees(t *testing.T, name, source string, r *Result, plays []inkPlay) bool {
	t.Helper()
	p := r.project(t)
	for _, play := range plays {
		if got, want := read(newGame(p), play.Picks...), evened(play.Shown); !slices.Equal(got, want) {
			same := 0
			for same < min(len(got), len(want)) && got[same] == want[same] {
				same++
			}
			from := max(0, same-3)
			t.Errorf("%s, picks %v:\n got %q\nwant %q\n%s\n%s", name, play.Picks, got[from:min(len(got), same+3)], want[from:min(len(want), same+3)], source, r)
			return false
		}
	}
	return true
}

func TestGeneratedStoriesPlayAsInInkjs(t *testing.T) {
	sources := make([]string, *stories)
	for i := range sources {
		sources[i] = generate(uint64(*firstSeed + i))
	}
	compared, routes, reported, differ := 0, 0, 0, 0
	for i, plays := range askInkjs(t, sources) {
		if plays == nil || differ > 2 {
			continue
		}
		name, r := fmt.Sprint("seed ", *firstSeed+i), imported("story.ink", sources[i])
		switch {
		case r.Files == nil || strings.Contains(r.Findings.Error(), "imported project"):
			t.Fatalf("%s:\n%s\n%s", name, sources[i], r)
		case r.Findings != nil:
			reported++
		case agrees(t, name, sources[i], r, plays):
			compared, routes = compared+1, routes+len(plays)
		default:
			differ++
		}
	}
	t.Logf("%d routes through %d stories agree; %d stories have a finding", routes, compared, reported)
	if compared < *stories/2 && differ == 0 {
		t.Error("too few stories were compared")
	}
}

// author writes a random story that cannot loop without a pick.
type author struct {
	*rand.Rand
	strings.Builder
	words  int
	place  int      // in the order of knots, stitches, tunnels and threads
	labels []string // that have been written
}

var flows = []string{"one", "one.more", "two", "three", "tunnel_a", "tunnel_b", "thread_a", "thread_b"}

const (
	firstTunnel = 4
	firstThread = 6
	preamble    = `VAR n = 1
VAR m = 5
VAR flag = false
LIST colours = red, (green), blue
LIST sizes = (small), big
VAR bag = ()
-> one
=== aside
{n > 2: ->->}
+ [peek]
  peeked
- ->->
=== function bump(ref x)
~ x = x + 1
~ return x
=== function word(x)
{x > 2: many|few}
=== function count(x)
{ x > 3:
    lots <>
    {count(x - 2)}
- else:
    some
}
=== function lines
first
{flag: second}
`
)

func generate(seed uint64) string {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 1))}
	a.WriteString(preamble)
	for i, name := range flows {
		a.place = i
		if _, stitch, ok := strings.Cut(name, "."); ok {
			a.line("= " + stitch)
		} else {
			a.line("=== " + name + map[bool]string{true: "(p)"}[strings.HasSuffix(name, "_b")])
		}
		a.weave(1)
		a.line("- " + a.ending(false))
	}
	return a.String()
}

func (a *author) line(text string)        { a.WriteString(text + "\n") }
func (a *author) chance(n int) bool       { return a.IntN(n) == 0 }
func (a *author) one(of ...string) string { return of[a.IntN(len(of))] }

func (a *author) word() string {
	a.words++
	return fmt.Sprint("w", a.words)
}

func (a *author) number() string {
	if strings.HasSuffix(flows[a.place], "_b") && a.chance(3) {
		return "p"
	}
	return a.one("n", "m", "2", "n + m", "m / 2", "n * 3 / 2", "m % 3", "LIST_COUNT(bag)", "LIST_VALUE(colours)", "TURNS_SINCE(-> two)", a.counted())
}

func (a *author) counted() string {
	if len(a.labels) > 0 && a.chance(2) {
		return a.one(a.labels...)
	}
	return a.one(flows...)
}

func (a *author) test() string {
	return a.one("flag", "not flag", a.number()+" > "+a.number(), a.counted(), "not "+a.counted(), "bag ? red", "colours == green", "colours < bag", "n % 2 == 0 and m")
}

func (a *author) call(name string) string {
	if strings.HasSuffix(name, "_b") {
		return name + "(" + a.number() + ")"
	}
	return name
}

// ending returns a divert that leaves. One that follows a pick may lead back.
func (a *author) ending(picked bool) string {
	switch {
	case a.place >= firstThread && !picked:
		return "-> DONE"
	case a.place >= firstTunnel && a.place < firstThread:
		return "->->"
	case picked:
		main := slices.DeleteFunc(slices.Clone(a.labels), func(label string) bool { return strings.HasPrefix(label, "t") && strings.Contains(label, "_") })
		return "-> " + a.one(append(main, flows[:firstTunnel]...)...)
	case a.place == firstTunnel-1:
		return "-> END"
	}
	return "-> " + a.one(flows[a.place+1:firstTunnel]...)
}

func (a *author) text(depth int) string {
	text := ""
	for range 1 + a.IntN(2) {
		switch piece := a.IntN(14); {
		case depth > 1 || piece > 5:
			text += a.word()
		case piece == 0:
			text += "{" + a.one(a.number(), "bag", "colours", "bump(m)", "word(n)", "count(m)", "LIST_INVERT(colours)") + "}"
		case piece < 3:
			text += "{" + a.test() + ":" + a.text(depth+1) + "}"
		case piece == 3:
			text += "{" + a.test() + ":" + a.text(depth+1) + "|" + a.text(depth+1) + "}"
		default:
			text += "{" + a.one("", "&", "!") + a.word() + "|" + a.one("", a.text(depth+1)) + "|" + a.word() + "}"
		}
		text += " "
	}
	return strings.TrimSpace(text)
}

func (a *author) content(depth int) {
	for range a.IntN(3) {
		switch a.IntN(16) {
		case 0, 1:
			a.line("~ " + a.one("n++", "m = "+a.number(), "flag = not flag", "bump(n)", "bag += colours", "bag += big", "bag -= red", "colours++", "colours = red", "m -= bump(n)", "lines()"))
		case 2:
			a.line(a.one("<> ", "<>", "") + a.text(0) + a.one(" <>", "<>", ""))
		case 3:
			if a.place >= firstThread && a.chance(2) {
				a.line("-> aside ->")
			} else if next := max(a.place+1, firstTunnel); next < firstThread {
				a.line(a.one("", a.word()+" ") + "-> " + a.call(a.one(flows[next:firstThread]...)) + " ->")
			}
		case 4:
			if next := max(a.place+1, firstThread); next < len(flows) {
				a.line("<- " + a.call(a.one(flows[next:]...)))
			}
		case 5:
			a.line(a.one("", a.word()+" ") + "{" + a.test() + ":" + a.one("", a.word()+" ") + a.ending(false) + "}")
		case 6, 7:
			a.block(depth)
		default:
			a.line(a.text(0))
		}
	}
}

func (a *author) block(depth int) {
	if depth > 2 {
		return
	}
	heads := [][]string{{"{" + a.test() + ":", "- else:"}, {"{" + a.test() + ":"}, {"{n:\n- 1:", "- 2:", "- else:"}, {"{" + a.one("once", "cycle", "stopping") + ":\n-", "-"}}[a.IntN(4)]
	for _, head := range heads {
		a.line(head)
		a.line(a.one(a.word(), "~ n++"))
		a.content(depth + 1)
		if a.chance(5) {
			a.line("* [" + a.word() + "] " + a.ending(true))
		}
	}
	a.line("}")
}

func (a *author) label() string {
	if !a.chance(3) {
		return ""
	}
	name := "l" + a.word()
	a.labels = append(a.labels, flows[a.place]+"."+name)
	return " (" + name + ")"
}

func (a *author) weave(depth int) {
	a.content(0)
	for section := range a.IntN(4 - depth) {
		if section > 0 {
			a.line(strings.Repeat("- ", depth) + a.label())
			a.content(0)
		}
		for range 1 + a.IntN(3) {
			head := strings.Repeat(a.one("*", "*", "+"), depth) + a.label() + a.one("", "", " {"+a.test()+"}") + " "
			a.line(head + a.one(a.word(), "["+a.word()+"]", a.word()+" ["+a.word()+"] "+a.text(1), a.word()+" "+a.text(1)+"[] <>", "["+a.word()+" "+a.text(1)+"]"))
			if a.chance(4) || a.place >= firstThread {
				a.content(1)
				a.line(a.ending(true))
			} else {
				a.weave(depth + 1)
			}
		}
		if a.chance(3) && a.place < firstThread {
			a.line(strings.Repeat("+", depth) + " ->")
		}
	}
}
