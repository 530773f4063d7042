package dialogue_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// story is a script, the picks to make in it from 1, and what the player meets.
// There, a joined line starts with +, a menu is in ( ) and a disabled option starts with -.
type story struct {
	name, script string
	picks        []int
	want         string
	files        []string
}

func times(n int, lines string) string {
	return fmt.Sprintf("[for n in range(1, %d)]\n%s\n[endfor]\n", n, lines)
}

const road = `# fox
[storylet road "Follow {animal}"] [once]
A fox.
# rain
[storylet road "Wait"] [show_if wet] [show_if not night]
[local drops = 3]
{drops} drops.
# wind
[storylet road "Listen"]
Wind.`

var stories = []story{
	{name: "conditions nest", script: times(3, "A {@if n == 1}one{@elif n == 2}two {@if true}and{@/if}{@else}{@/if} B"), want: "A one B|A two and B|A B"},
	{name: "only the taken wording is worked out", script: "{@if no}{1 / 0}[sfx a][x = 1]{@else}b[sfx b][y = 2]c{@/if}\n{x}{y}", want: "bc|[sfx 1]|2"},
	{name: "an empty line is not shown", script: "A\nAnn: {@if no}B{@else}[sfx a]{@/if}\n{@if no}C{@/if}\n* D\n{no}", want: "A|[sfx 0]|(D)|"},
	{name: "a speaker may vary", script: "{@if met}Ann{@else}Stranger{@/if}: Hi\n{@if true}Note: x{@/if}", want: "Stranger: Hi|Note: x"},
	{name: "wordings vary", script: times(4, "{@vary}a{@or}b{@/vary}{@vary cycle}1{@or}2{@or}3{@/vary}{@vary once}x{@or}{@or}z{@/vary}"), want: "a1x|b2|b3z|b1"},
	{name: "an inner wording waits its turn", script: times(4, "{@vary cycle}{@vary}a{@or}b{@/vary}{@or}c{@/vary}"), want: "a|c|b|c"},
	{name: "lines vary", script: times(5, "[vary once]\nA\n    * a\n[or]\n[or]\n    B\n    C\n-> out\n[endvary]\n.") + "# out\nOut", want: "A|(a)|.|.|B|C|.|Out"},
	{name: "barks", script: times(7, "[pick]\nA\nB\n[once] First\n[show_if n == 4] Four\n[show_if n == 4 and true] Very four\n[priority 1] [show_if n == 6] Six\n[show_if n == 6 or false] No\n[endpick]"), want: "First|A|B|Very four|A|Six|B"},
	{name: "fresh barks", script: times(4, "[pick fresh]\nA\n[show_if true] B\n[endpick]"), want: "B|A|B|A"},
	{name: "many barks", script: times(15, "[pick]\n"+strings.Join(strings.Split("abcdefghijklm", ""), "\n")+"\n[endpick]"), want: "a|b|c|d|e|f|g|h|i|j|k|l|m|a|b"},
	{name: "no bark is ready", script: times(2, "[pick]\n[or] [once]\n    A\n[endpick]\n."), want: "A|.|."},
	{name: "joins", script: "[join] A [join]\nB[join]\nC\n[join] D\n[join]E\n[join]\nF [join]\n{@if no}G{@/if}\nH [join]\n[no_join]\nI [join]\n* x\nJ\n* y\n[join] K",
		want: "A|+ B|+C|+ D|+E|+ F|+ H|I|(x)|J|(y)|K"},
	{name: "a tight join", script: times(2, "un\n[join tight]\n{@if n == 1}done{@else} and so{@/if}"), want: "un|+done|un|+ and so"},
	{name: "a fallback in a loop", script: times(2, "Q\n[for x in [1, 2, 3]]\n* [show_if no] Never\n* [fallback] [once] [show_if x > 1]\n    Fell at {x}.\n[endfor]\n* [fallback]\n    Last."), want: "Q|Fell at 2.|Q|Last."},
	{name: "a join in a wording", script: times(2, "A\n{@if n == 1}[join], {@/if}b"), want: "A|+, b|A|b"},
	{name: "spoken options", script: "[gold = 5]\n* [say] Ann: {gold} {@vary}coins{@or}pence{@/vary}{@menu}?{@/menu}{@said}, or {gold}.{@/said} [gold = 1] [wait 1] [join]\n    Fine.",
		want: "(5 coins?)|Ann: 5 coins, or 1.|+ Fine."},
	{name: "an option's commands follow its wording", script: "* {@if no}A [x = 1]{@else}B [y = 2] [sfx b]{@/if}\n{x}{y}", want: "(B)|[sfx 0]|2"},
	{name: "fallbacks", script: "# top\nQ [exit: sfx out]\n* [once] A -> top\n* [fallback] [show_if no] -> END\n* [fallback] [once]\n    Once.\n    -> top\n* [fallback] [wait 1]\n{turns()}",
		want: "Q|(A)|[sfx 0]|Q|[sfx 0]|Once.|Q|[sfx 0]|1"},
	{name: "reasons and tags", script: "[tag a]\nQ [tag b: {1 + 1}] {@if no}[tag c]{@/if}\n[tag d]\n* [disable_if true] [reason Need {2 + 3}.] A\n* [disable_if no] [reason {1 / 0}] B", picks: []int{2},
		want: "Q #a #b: 2|(-A Need 5. #d, B)"},
	{name: "options for each item", script: "[bag = [1, 2, 3]]\nQ\n* First\n[for x in bag]\n* [show_if x != 2] [say] Use {x}\n    Used {x}.\n[for y in [x]]\n* [disable_if y == 1] Drop {y}\n[endfor]\n[endfor]\n* Last", picks: []int{5},
		want: "Q|(First, Use 1, -Drop 1, Drop 2, Use 3, Drop 3, Last)|Use 3|Used 3."},
	{name: "each item keeps its wording", script: "[for x in [1, 2]]\n* [say] {@vary cycle}a{@or}b{@or}c{@/vary}{x}\n[endfor]", picks: []int{2}, want: "(a1, b2)|b2"},
	{name: "offered", script: "* A\n* [show_if no] B\n[for x in range(1, 9)]\n* [show_if offered() < 3] {x}\n[endfor]", want: "(A, 1, 2)"},
	{name: "gathered options", script: "[local k = 7]\n# hub\nQ [exit: sfx out]\n* [options near]\n* [options inn#gossip back={-> hub} who=Ann]\n* [show_if no] [options near]\n* End -> END\n# near\nNever.\n* [once] Near {k} -> hub",
		files: []string{"inn.txt", "[local who = \"\"] [local n = 2]\n# gossip\n* [once] [say] Ask {who} {n}\n    {who} nods.\n    -> {back}"}, picks: []int{2, 1, 1},
		want: "Q|(Near 7, Ask Ann 2, End)|[sfx 0]|Ask Ann 2|Ann nods.|Q|(Near 7, End)|[sfx 0]|Q|(End)|[sfx 0]"},
	{name: "gathered in a loop", script: "[local x = 0]\n[for t in [1, 2]]\n* [options about x={t * 10}]\n[endfor]\n-> END\n# about\n* [show_if x > 0] About {x}\n    Told {x}.", picks: []int{2}, want: "(About 10, About 20)|Told 20."},
	{name: "a gathered fallback", script: "* [options b]\nNever.\n# b\n* [fallback]\n    Fell.", want: "Fell."},
	{name: "a storylet's rules see no locals", script: times(5, "[wet = n == 3]\n[pick road]\n{ready(\"road\")}") + "# own\n[storylet road] [show_if n == 5]\nOwn {n}.", files: []string{"road.txt", road, "weft.json", `{"variables": {"night": false}}`},
		want: "syntax"},
	{name: "storylets across files", script: times(4, "[wet = n == 3]\n[pick road]\n{ready(\"road\")}") + "# own\n[storylet road] [priority -1]\nOwn.", files: []string{"road.txt", road},
		want: "A fox.|2|Wind.|2|3 drops.|3|Wind.|2"},
	{name: "a menu of storylets", script: "[animal = \"it\"]\n" + times(2, "Q\n* [options road] [wait 1]\n    Back.\n* Home"), files: []string{"road.txt", road},
		want: "Q|(Follow it, Listen, Home)|A fox.|Back.|Q|(Listen, Home)|Wind.|Back."},
	{name: "targets as values", script: "[to = -> b]\n[call {to} x=1 into y=x]\n{y}\n[to = -> other#c]\n-> {to}\n# b\nB{x}\n[return]", files: []string{"other.txt", "[local z = 0]\nNo.\n# c\nC\n[jump {\"d\"} z=2]\n# d\nD{z}\n-> {-> END}"},
		want: "B1|1|C|D2"},
	{name: "a target that is none", script: "A\n-> {nowhere}", want: "A|missing_node"},
	{name: "returning elsewhere", script: "[local k = 0]\n[k = 1] [call other]\nNever.\n# b\nB{k}{v}\n[return -> c k=3]\n# c\nC{k}\n[jump d k=4]\n# d\nD{k}", files: []string{"other.txt", "A\n[return -> script#b v=2]"}, want: "A|B12|C3|D4"},
	{name: "a project's own command wins", script: "[join]\n[tag a]\nA", files: []string{"weft.json", `{"commands": {"join": {}, "tag": {"params": {"name": "string"}}}}`}, want: "[join 0]|[tag 0]|A"},
	{name: "JSON", files: []string{"script.json", `[
{"id": "a", "text": "Q {@join}", "tags": ["t"], "commands": [{"type": "pick", "group": "g"}], "next": "NEXT"},
{"text": "R", "next": "NEXT", "choices": [{"text": "Say {x}", "for": "x in [1, 2]", "say": true, "speaker": "Ann"}, {"options": "g"},
  {"text": "No", "rules": {"disable_if": true}, "reason": "Why"}, {"fallback": true, "target": "END"}]},
{"id": "v", "vary": "once", "among": [{"target": "b"}, {"target": {"expr": "\"c\""}}], "next": "END"},
{"id": "b", "text": "B", "next": "v"}, {"id": "c", "among": [{"target": "END", "show_if": "no"}, {"target": "b", "once": true}]},
{"id": "s", "text": "S", "storylet": {"group": "g", "title": "T", "priority": 1}}]`}, picks: []int{2},
		want: "S|Q #t|+ R|(Say 1, Say 2, T, -No Why)|Ann: Say 2|B|B"},
}

func (c *story) load(t testing.TB) *weft.Project {
	files := c.files
	if c.script != "" {
		files = append([]string{"script.txt", c.script}, files...)
	}
	p, err := weft.Load(sketch.Folder(files...), nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func spellLine(l weft.Line) string {
	s := strings.TrimPrefix(l.Speaker+": "+l.Text, ": ")
	if l.Joined {
		s = "+" + s
	}
	return strings.Join(append([]string{s}, l.Tags...), " #")
}

func spellMenu(options []weft.Option) string {
	var all []string
	for _, o := range options {
		s := strings.Join(append([]string{strings.TrimSpace(o.Text + " " + o.Reason)}, o.Tags...), " #")
		if !o.Enabled {
			s = "-" + s
		}
		all = append(all, s)
	}
	return "(" + strings.Join(all, ", ") + ")"
}

// box spells all that a story has on show.
func box(s *weft.Story) string {
	var out []string
	if line, shown := s.Line(); shown {
		for _, l := range append(s.Earlier(), line) {
			out = append(out, spellLine(l))
		}
	}
	return strings.Join(out, "|") + spellMenu(s.Options())
}

// play plays a story, and calls between at each wait.
func (c *story) play(t testing.TB, p *weft.Project, between func(*weft.Game) *weft.Game) string {
	g, picks := p.NewGame(weft.Options{}), c.picks
	if _, err := g.Start(""); err != nil {
		t.Log(err)
		return "syntax"
	}
	var out []string
	for range 200 {
		for e := range g.Events() {
			switch {
			case e.Again:
			case e.Kind == weft.EventLine:
				out = append(out, spellLine(e.Line))
			case e.Kind == weft.EventChoices:
				out = append(out, spellMenu(e.Options))
			case e.Kind == weft.EventCommand:
				out = append(out, fmt.Sprintf("[%s %d]", e.Name, e.At))
			case e.Problem != nil:
				out = append(out, string(e.Problem.Code))
			}
		}
		if len(g.Stories()) == 0 {
			break
		}
		if between != nil {
			g = between(g)
		}
		switch s := g.Stories()[0]; {
		case s.Waiting() == weft.WaitAdvance:
			s.Advance()
		case s.Waiting() != weft.WaitPick:
			g.Update(time.Second)
		case len(picks) == 0:
			_ = s.Pick(0) // a refusal shows in what is played
		default:
			_ = s.Pick(picks[0] - 1)
			picks = picks[1:]
		}
	}
	return strings.Join(out, "|")
}

func TestLinesAndOptions(t *testing.T) {
	for _, c := range stories {
		if got := c.play(t, c.load(t), nil); got != c.want {
			t.Errorf("%s\n got %s\nwant %s\n%v", c.name, got, c.want, load(t, append([]string{"script.txt", c.script + "\n."}, c.files...)...).Findings)
		}
	}
}

func drain(g *weft.Game) (problems []*weft.Diagnostic) {
	for e := range g.Events() {
		if e.Problem != nil {
			problems = append(problems, e.Problem)
		}
	}
	return problems
}

// reloaded saves a game and loads that into a project, which must show the same.
func (c *story) reloaded(t *testing.T, g *weft.Game, p *weft.Project) *weft.Game {
	data, err := g.Save()
	loaded := p.NewGame(weft.Options{})
	if err == nil {
		err = loaded.Load(data)
	}
	if problems := drain(loaded); err != nil || problems != nil {
		t.Fatal(c.name, err, problems)
	}
	if was, now := box(g.Stories()[0]), box(loaded.Stories()[0]); was != now {
		t.Errorf("%s: %s is loaded as %s", c.name, was, now)
	}
	return loaded
}

// Each wait is saved, and loaded into the script as it is with more lines at its start.
func TestLinesAndOptionsSurviveSavesAndEdits(t *testing.T) {
	for _, c := range stories {
		edited := c
		if c.script != "" {
			edited.script = "[if false]\n{@vary}New{@or}newer{@/vary}\n* [once] New\n[endif]\n[sfx new]\n-> NEXT if false\n" + c.script
		}
		for _, p := range []*weft.Project{c.load(t), edited.load(t)} {
			got := c.play(t, c.load(t), func(g *weft.Game) *weft.Game { return c.reloaded(t, g, p) })
			if got != c.want {
				t.Errorf("%s\n got %s\nwant %s", c.name, got, c.want)
			}
		}
	}
}

// At each wait the story goes on and is rolled back, which must leave no trace.
func TestLinesAndOptionsRollBack(t *testing.T) {
	for _, c := range stories {
		if slices.Contains(c.files, "weft.json") {
			continue // a game's own command cannot be undone
		}
		got := c.play(t, c.load(t), func(g *weft.Game) *weft.Game {
			s := g.Stories()[0]
			before, _ := g.Snapshot()
			was, wait := box(s), s.Waiting()
			if wait != weft.WaitAdvance && wait != weft.WaitPick {
				return g
			}
			s.Advance()
			_ = s.Pick(len(s.Options()) - 1) // at a menu
			drain(g)
			if !s.CanGoBack() || s.Waiting() == wait && box(s) == was {
				if err := g.Restore(before); err != nil {
					t.Fatal(err)
				}
			} else if err := s.Back(); err != nil {
				t.Fatal(err)
			}
			drain(g)
			if now := box(g.Stories()[0]); now != was {
				t.Errorf("%s: %s comes back as %s", c.name, was, now)
			}
			return g
		})
		if got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestShufflesDoNotRepeat(t *testing.T) {
	for seed := range 20 {
		c := story{script: fmt.Sprintf("[seed_random(%d)]\n", seed) + times(12,
			"{@vary shuffle}a{@or}b{@or}c{@/vary}{@vary shuffle stop}a{@or}b{@or}c{@/vary}{@vary shuffle once}a{@or}b{@/vary}.")}
		var columns [3]string
		for line := range strings.SplitSeq(c.play(t, c.load(t), nil), "|") {
			for i := range columns {
				columns[i] += line[i : i+1]
			}
		}
		sorted := func(s string) string { return string(slices.Sorted(slices.Values([]byte(s)))) }
		for i := 0; i < 12; i += 3 {
			if sorted(columns[0][i:i+3]) != "abc" || i > 0 && columns[0][i] == columns[0][i-1] {
				t.Errorf("shuffle gives %s", columns[0])
			}
		}
		if sorted(columns[1][:2])+columns[1][2:] != "abcccccccccc" || sorted(columns[2][:2])+columns[2][2:] != "ab.........." {
			t.Errorf("shuffle stop gives %s, and shuffle once %s", columns[1], columns[2])
		}
	}
}

func TestNoRollback(t *testing.T) {
	g := (&story{script: "A\n* B [no_rollback]\nC\nD"}).load(t).NewGame(weft.Options{})
	s, _ := g.Start("")
	drain(g)
	_ = s.Pick(0)
	drain(g)
	if s.CanGoBack() {
		t.Error("the pick can be undone")
	}
	s.Advance()
	drain(g)
	if s.Back() != nil || box(s) != "C()" || s.CanGoBack() {
		t.Errorf("going back gives %s", box(s))
	}
}

// BenchmarkPickAmongAThousandStorylets times one [pick], with its storylet's line. In the worst case only the last is ready.
func BenchmarkPickAmongAThousandStorylets(b *testing.B) {
	for name, rule := range map[string]string{"last ready": "day == %d", "half ready": "%d %% 2 == day %% 2", "all ready": "day >= %d"} {
		c := story{script: "[var day = 999]\n# top\n[pick road]\n-> top"}
		for file := range 100 {
			script := ""
			for i := file * 10; i < file*10+10; i++ {
				script += fmt.Sprintf("# s%d\n[storylet road] [show_if "+rule+"]\nLine %[1]d.\n", i, i)
			}
			c.files = append(c.files, fmt.Sprintf("road/%03d.txt", file), script)
		}
		b.Run(name, func(b *testing.B) {
			g := c.load(b).NewGame(weft.Options{})
			s, _ := g.Start("")
			for b.Loop() {
				if problems := drain(g); problems != nil {
					b.Fatal(problems)
				}
				s.Advance()
			}
		})
	}
}
