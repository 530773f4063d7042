package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/internal/format/dialogue/syntax"
)

// tokens calls visit with each token of a line that is written, and its role.
func tokens(l *syntax.Line, visit func(role string, t syntax.Token)) {
	note := func(role string, t syntax.Token) {
		if t.Text != "" {
			visit(role, t)
		}
	}
	var bracket func(b *syntax.Bracket)
	bracket = func(b *syntax.Bracket) {
		note("word", b.Name)
		note("if", b.Condition)
		note("to", b.Target.Token)
		if b.Assign != nil {
			note("set", b.Assign.Place)
			note("value", b.Assign.Value)
		}
		for _, f := range b.Fields {
			note("key", f.Key)
			note("value", f.Value)
		}
		if b.Exit != nil {
			bracket(b.Exit)
		}
	}
	if l.Kind == syntax.Comment {
		note("comment", l.Token)
	}
	note("name", l.Name)
	for _, piece := range l.Pieces {
		if piece.Bracket != nil {
			bracket(piece.Bracket)
			continue
		}
		for _, b := range syntax.Braces(piece.Token) {
			note("tag", b.Tag)
			note("expr", b.Expression)
		}
	}
	if l.Arrow != nil {
		note("to", l.Arrow.Target.Token)
		note("if", l.Arrow.Condition)
	}
}

// outline spells a tree, taking each token from the source by its span.
func outline(src string, lines []syntax.Line) string {
	var out []string
	for i := range lines {
		var words []string
		tokens(&lines[i], func(role string, t syntax.Token) { words = append(words, role+"‹"+src[t.At:t.End()]+"›") })
		if lines[i].Body != nil {
			words = append(words, "("+outline(src, lines[i].Body)+")")
		}
		if lines[i].Arms != nil {
			words = append(words, outline(src, lines[i].Arms))
		}
		out = append(out, strings.Join(words, " "))
	}
	return strings.Join(out, "; ")
}

var trees = [][2]string{
	{"// Hi\n#  the park ", "comment‹// Hi›; name‹the park›"},
	{"[bg a] 花子：Hi {a + 1}{@b} -> \"b c\" if d", "name‹花子› word‹bg› value‹a› expr‹a + 1› tag‹b› to‹b c› if‹d›"},
	{`[char hana at = "far left" n={1}][exit: a += 2]`, "word‹char› value‹hana› key‹at› value‹far left› key‹n› value‹1› word‹exit› set‹a› value‹2›"},
	{"[call the shop a=1 into b=c] [jump_if a > 1 --> b]", "word‹call› to‹the shop› key‹a› value‹1› key‹b› value‹c› word‹jump_if› if‹a > 1› to‹b›"},
	{"A \\\n   {b} [sfx \\\n c]", "expr‹b› word‹sfx› value‹c›"},
	{`{@plural n one="{a}" other="b"}{@if c}d{@/if} -> {e}`, "tag‹plural› expr‹n› expr‹a› tag‹if› expr‹c› tag‹/if› to‹e›"},
	{"* {a}\n// in\n    {b}\n    // in too\n// out\n{c}", "expr‹a› (comment‹// in›; expr‹b›; comment‹// in too›); comment‹// out›; expr‹c›"},
	{"[if a]\n{b}\n[Else If c]\n[end if]", "word‹if› if‹a› (expr‹b›) word‹Else If› if‹c›; word‹end if›"},
	{"[vary]\n{a}\n  {b}\n{c}\n[endvary]", "word‹vary› (expr‹a› (expr‹b›); expr‹c›) word‹endvary›"},
	{"* [say] Ann: {a}\n* Ann: {b}", "name‹Ann› word‹say› expr‹a›; expr‹b›"},
	// half typed
	{"Hi [char han", "word‹char› value‹han›"},
	{"Hi {gol", "expr‹gol›"},
	{"[for a in b]\n[if c]\n{d}\n[endfor]\n{e}", "word‹for› (word‹if› if‹c› (expr‹d›)) word‹endfor›; expr‹e›"},
}

func TestEverythingKnowsItsPlace(t *testing.T) {
	for _, c := range trees {
		if got := outline(c[0], syntax.Parse(c[0], syntax.Project{}).Lines); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestANewWordGivesWayToACommand(t *testing.T) {
	own := syntax.Project{IsCommand: func(name string) bool { return name == "tag" || name == "once" }}
	pieces := syntax.Parse("[tag a][note a][once][note = 1]", own).Lines[0].Pieces
	for i, want := range []syntax.BracketKind{syntax.Command, syntax.Keyword, syntax.Keyword, syntax.Assignment} {
		if got := pieces[i].Bracket.Kind; got != want {
			t.Errorf("%s is of kind %d", pieces[i].Text, got)
		}
	}
}

func TestDoubts(t *testing.T) {
	for src, want := range map[string]string{
		"* A\n * B\n* C":               "* B: line it up",
		"* A\n    B\n  * C":            "* C: line it up",
		"* * *":                        `* * *: write \*`,
		"#1 fan, that is me.":          `#1 fan, that is me.: write \#`,
		"Tea?\n- Yes\n- No":            "-: an option starts",
		"Pick\n1. A\n   a\n2. B":       "1.: an option starts",
		"<<set $gold to 5>>":           "<<set $gold to 5>>: write it like [gold = 5]",
		"<<wait 2>>":                   "<<wait 2>>: write a command in brackets, like [wait 2]",
		"~ gold = 5":                   "~: write [gold = 5]",
		"~gold++":                      "~: write [gold += 1]",
		"VAR gold = 5":                 "VAR: write [var gold = 5]",
		"=== park ===":                 "===: a label is written # park",
		"* An <i>odd</i> one":          "<i>: write {@i}",
		"And so <>":                    "<>: write [join]",
		"/* later":                     "/*: start each line",
		"Hello /* later */ there":      "/*: give a comment",
		"[if a]\nA\n* B\n[endif]\n* C": "* B: keep only lines",

		"* A\n    * B\n* [say] C\n  * D\n* E\n  * F\n  * G":                   "",
		"# scene 1\n#my label\n# Who is she":                                  "",
		"- Where?\n- Here.\n- Good.\nList\n1. Eggs\n2. Milk":                  "",
		"~ sigh ~\n$ 5 is a lot\n<<Bonjour>> a < b > c \\<i> {a <> b}\n=====": "",
		"[if a]\nA\n* B\n[endif]\nC\n* D":                                     "",
	} {
		got := ""
		for _, m := range syntax.Parse(src, syntax.Project{}).Mistakes {
			got += fmt.Sprintf("%s: %s\n", m.Text, m.Mend)
		}
		if !strings.HasPrefix(got, want) || strings.Count(got, "\n") != min(1, len(want)) {
			t.Errorf("%q\n got %swant %s", src, got, want)
		}
	}
}

// FuzzParse holds that every token lies in its line and is what the source has there, and that lines come in order.
func FuzzParse(f *testing.F) {
	for _, c := range trees {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, src string) {
		file, end := syntax.Parse(src, syntax.Project{}), int32(0)
		plain := strings.NewReplacer(`\`, " ")
		for l := range syntax.Walk(file.Lines) {
			if l.At < end {
				t.Fatalf("%q is out of order", l.Text)
			}
			end = l.End()
			tokens(l, func(role string, token syntax.Token) {
				split := role == "name" && len(l.Pieces) > 1
				if token.At < l.At || token.End() > end || !split && plain.Replace(src[token.At:token.End()]) != plain.Replace(token.Text) {
					t.Errorf("the %s %q is not at %d", role, token.Text, token.At)
				}
			})
		}
		for _, m := range file.Mistakes {
			if m.At < 0 || int(m.End()) > len(src) {
				t.Errorf("%+v is outside the file", m)
			}
		}
	})
}
