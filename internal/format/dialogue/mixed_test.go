package dialogue_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft/weft"
)

var mixes = flag.Int("mixes", 40, "how many random stories to try")

// mixer writes a random script in which the constructs stand inside one another.
type mixer struct {
	*rand.Rand
	out   strings.Builder
	lines int
	other string // a passage to gather from and call, or ""
}

func (m *mixer) oneOf(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m *mixer) condition() string {
	return m.oneOf("g % 2 == 0", "g > 2", "k == 1", "true", "false", "random(0, 1)")
}

func (m *mixer) command() string {
	return m.oneOf("", "", "[g += 1]", "[k = 1 - k]", "[wait 1]", "[sfx s]", "[tag t{g}]")
}

func (m *mixer) words(depth int) string {
	m.lines++
	switch n := m.IntN(6); {
	case depth > 0 && n == 0:
		return "{@if " + m.condition() + "}" + m.words(depth-1) + m.command() + m.oneOf("", "{@else}"+m.words(depth-1)) + "{@/if}"
	case depth > 0 && n == 1:
		return "{@vary " + m.oneOf("", "cycle", "once", "shuffle") + "}" + m.words(depth-1) + "{@or}" + m.command() + m.words(depth-1) + "{@/vary}"
	}
	return fmt.Sprintf("w%d%s", m.lines, m.oneOf("", "{g}", "{k}", "{x}", "{random(1, 9)}"))
}

func (m *mixer) say(indent int, line string) {
	m.out.WriteString(strings.Repeat("\t", indent) + line + "\n")
}

func (m *mixer) block(indent int) {
	for range 1 + m.IntN(2) {
		switch n := m.IntN(8); {
		case indent < 2 && n < 2:
			m.menu(indent)
		case indent < 2 && n == 2:
			word, rule := "vary", ""
			if m.IntN(2) == 0 {
				word, rule = "pick", m.oneOf("[once]", "[show_if "+m.condition()+"]")
			}
			m.say(indent, "["+word+"]")
			m.say(indent, rule+m.words(1))
			m.block(indent + 1)
			m.say(indent, m.words(1))
			m.say(indent, "[end"+word+"]")
		case n == 3 && m.other != "":
			m.say(indent, m.oneOf("[pick group]", "[call {-> "+m.other+"}]", "[join]"))
		default:
			m.say(indent, m.oneOf("", "", "[join] ")+m.words(2)+m.command()+m.oneOf("", "", " [join]"))
		}
	}
}

func (m *mixer) menu(indent int) {
	m.say(indent, m.words(1)+m.oneOf("", "[exit: wait 1]", "[exit: g += 1]"))
	for range 1 + m.IntN(3) {
		loops := m.IntN(4) == 0
		if loops {
			m.say(indent, "[for x in range(1, g % 3)]")
		}
		rule := m.oneOf("", "[show_if "+m.condition()+"] ")
		switch n := m.IntN(6); {
		case n == 0 && m.other != "":
			m.say(indent, "* "+rule+m.oneOf("[options "+m.other+" k={g % 2}]", "[options group]"))
		case n == 1:
			m.say(indent, "* [fallback] "+rule+m.oneOf("", "[once]", "[wait 1]"))
			m.block(indent + 1)
		default:
			m.say(indent, "* "+rule+m.oneOf("", "[once] ", "[say] ", "[say] ")+m.words(2)+m.command())
			m.block(indent + 1)
		}
		if loops {
			m.say(indent, "[endfor]")
		}
	}
}

func mixedStory(seed int) story {
	m := &mixer{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	passages := func() {
		m.other = ""
		m.say(0, "# topics")
		m.menu(0)
		for i := range 2 {
			m.say(0, fmt.Sprintf("# s%d\n[storylet group \"T%d {g}\"] %s", i, m.IntN(1000), m.oneOf("", "[once]", "[show_if g > 1]")))
			m.block(0)
		}
	}
	m.say(0, "[local k = 0] [local x = 0]")
	passages()
	other := m.out.String()
	m.out.Reset()
	m.say(0, "[var g = 0] [local k = 0] [local x = 0]\n# top")
	for range 3 {
		m.other = m.oneOf("topics", "other#topics")
		m.block(0)
	}
	m.say(0, "-> top if visits(\"top\") < 3\n-> END")
	passages()
	c := story{script: m.out.String(), files: []string{"other.txt", other}}
	for range 40 {
		c.picks = append(c.picks, 1+m.IntN(3))
	}
	return c
}

// However the constructs are mixed, a story that is saved and loaded at each wait plays as one that is not.
func TestMixedStoriesSurviveSaves(t *testing.T) {
	for seed := range *mixes {
		c := mixedStory(seed)
		p := c.load(t)
		want := c.play(t, p, nil)
		got := c.play(t, p, func(g *weft.Game) *weft.Game { return c.reloaded(t, g, p) })
		if got != want || strings.Contains(want, "syntax") || strings.Contains(want, "eval") || t.Failed() {
			t.Fatalf("seed %d\n got %s\nwant %s\n%s\n-- other.txt\n%s", seed, got, want, c.script, c.files[1])
		}
	}
}
