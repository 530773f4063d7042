package dialogue_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/state"
)

// load makes a project of names and contents, in turn.
func load(t testing.TB, files ...string) *project.Project {
	t.Helper()
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	p, err := engine.Load(fsys, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// told plays a story, taking the first option that it can, and returns its lines, commands and problems.
func told(p *project.Project) string {
	g := engine.New(p, engine.Options{Headless: true, Limits: project.Limits{StorySteps: 10_000}})
	s, err := g.Start("")
	if err != nil {
		return err.Error()
	}
	var out []string
	for answers := 0; answers < 20 && s.Waiting() != state.Ended; answers++ {
		for e := g.Next(); e != nil && len(out) < 1000; e = g.Next() {
			switch e.Kind {
			case engine.LineShown:
				out = append(out, strings.TrimPrefix(e.Speaker+": "+e.Text, ": "))
			case engine.Command:
				out = append(out, "["+e.Name+" "+e.Args.String()+"]")
			case engine.Warning, engine.Error:
				out = append(out, string(e.Problem.Code))
			}
		}
		if i := slices.IndexFunc(s.Options(), func(o engine.Option) bool { return o.Enabled }); i >= 0 {
			out = append(out, "* "+s.Options()[i].Text)
			_ = s.Pick(i) // it is enabled
		} else {
			_ = s.Answer("") // if it asks
		}
	}
	return strings.Join(out, "|")
}

// marked returns a finding as its line, what the caret is under, and its mend.
func marked(d *diag.Diagnostic) string {
	return fmt.Sprintf("%d ‹%s› %s", d.Line, string([]rune(d.Source)[d.Column-1:][:d.Length]), d.Mend)
}

func wantFindings(t *testing.T, p *project.Project, want ...string) {
	t.Helper()
	found := slices.Clone(p.Findings)
	diag.Sort(found)
	var got []string
	for _, d := range found {
		got = append(got, marked(d))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("found\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// Each mistake is tried alone, and then all in one file, where none may hide another.
func TestAWritersMistakesComeInOnePass(t *testing.T) {
	mistakes := [][2]string{
		{"-> markte", `‹markte› did you mean "market"?`},
		{"Hello [bg", "‹[bg› close it with ]"},
		{"You have {gold", "‹{gold› close it with }"},
		{"{x = 3}", "‹=› write == to compare"},
		{"{a => 3}", "‹=› write >="},
		{"{a <> 3}", "‹>› write !="},
		{"{a === 3}", "‹=› write =="},
		{"{a & b}", "‹&› write and"},
		{"{a is 3}", "‹is› write =="},
		{"{1 < a < 5}", "‹<› write it like 1 < x and x < 5"},
		{"{$gold}", "‹$› write the name without it"},
		{"{2×3}", "‹×› write *"},
		{"A {@/b} b{/b}", "‹/› a style is closed like {@/b}"},
		{"{@bold}", "‹{@bold}› the tags are"},
		{`{@plural n one="a"}`, `‹{@plural› add other=`},
		{"[a = 1,5]", "‹,› write a fraction with a point"},
		{"[gold =+ 5]", "‹+› remove it, or write +="},
		{"[name = Mary Ann]", "‹Ann› put text in quotes"},
		{"[set gold = 5]", "‹set› to set a variable"},
		{"[gold++]", "‹gold++› to set a variable"},
		{"[gold == 5]", "‹gold› to set a variable"},
		{"[goto market]", "‹goto› write ->"},
		{"[end]", "‹end› write -> END"},
		{"[sfz door]", `‹sfz› did you mean "sfx"?`},
		{"[atuo 2]", `‹atuo› did you mean "auto"?`},
		{`[sfx "door a "b]`, `‹b› put words that belong together`},
		{`[input "Your name?"]`, "‹Your name?› name one first"},
		{"[wait 2s]", "‹2s› write a number"},
		{"[char hana happy left]", `‹left› put words that belong together in "quotes", or name the field: show=, at=`},
		{"[jump market if rich]", "‹rich› write it like [jump_if"},
		{"-> market if", "‹if› write it like -> shop if"},
		{"[when a]", "‹when a› use [if ...]"},
		{"* [once rich] Buy", "‹rich› give a condition brackets of its own"},
		{"{Hi|Hello}", "‹{Hi|Hello}› write {@vary}Hi{@or}Hello{@/vary}"},
		{"{met: Hi|Hello}", "‹{met: Hi|Hello}› write {@if met}Hi{@else}Hello{@/if}"},
		{`{@select a x="He said "hi" to me" other="b"}`, `‹{@select a x="He said "hi" to me" other="b"}› write \" for a quote`},
		{"A {@if a}b", "‹{@if a}› put {@/if} where it ends"},
		{"{@vary}a{@else}b{@/vary}", "‹{@else}› remove it, or put {@if}"},
		{"{@vary random}a{@/vary}", "‹{@vary random}› write nothing, cycle"},
		{"{a == 1} [sfx a] {@if a = 1}b{@/if}", "‹=› write == to compare"},
		{"[priority 2] A", "‹priority 2› put it on a line of a [pick]"},
		{"[storylet] A", "‹storylet› write # and a label"},
		{"[pick nothing]", "‹nothing› put [storylet nothing] under a label"},
		{"* [options markte]", `‹markte› did you mean "market"?`},
		{"* [options market]", "‹market› name the label above a menu"},
		{"* [fallback] Leave", "‹* [fallback] Leave› indent any text under it"},
		{"* [reason No.] Buy", "‹No.› add [disable_if"},
		{"{offered()}", "‹offered()› write it like * [show_if"},
		{"*Yes", "‹*› put a space after the *"},
		{"＊はい", "‹＊› put a space after the *"},
		{"* Yes => market", "‹>› an arrow is written ->"},
		{"[bg street] // outside", "‹//› give a comment a line of its own"},
		{"こんにちは、｛名前｝", "‹｛名前｝› write {名前}"},
	}
	const ending = "# market\nStalls."
	var all strings.Builder
	var want []string
	for i, m := range mistakes {
		wantFindings(t, load(t, "script.txt", m[0]+"\n"+ending), "1 "+m[1])
		fmt.Fprintf(&all, "%s\n# part %d\n", m[0], i)
		want = append(want, fmt.Sprint(2*i+1, " ", m[1]))
	}
	wantFindings(t, load(t, "script.txt", all.String()+ending), want...)
}

func TestAListIsNotAMenu(t *testing.T) {
	for _, mark := range []string{"-", "+", "1.", "12)"} {
		wantFindings(t, load(t, "script.txt", fmt.Sprintf("Go?\n%s Yes -> a\n%[1]s No -> a\n# a\nA", mark)), "2 ‹"+mark+"› an option starts with *")
	}
	wantFindings(t, load(t, "script.txt", "Go?\n- Yes → a\n- No → a\n# a\nA"), "2 ‹-› an option starts with *")
	wantFindings(t, load(t, "script.txt", "- An arrow \\-> is this\n- Is 3 > 2 → or not\n- On -> NEXT\n- No"))
}

func TestProseIsNotDoubted(t *testing.T) {
	wantFindings(t, load(t, "script.txt", "- Hello.\n- Hello. -> a if x\n- Bye. -> a\n# a\n1. Eggs\n2. Milk"))
	wantFindings(t, load(t, "script.txt", "*sighs* Fine.\n***\n＊\n\\*Yes\nSee https://example.org/a\nThis \\// that\n2 + 2 => four\n｛　｝\n{1 < 2 == true}"))
}

func TestMistakesInJSON(t *testing.T) {
	wantFindings(t, load(t, "script.json", `[{"text": "A", "exit_delay": "1.5",`+"\n"+`"nxet": "b"}]`), `1 ‹1.5› write it without quotes`, `2 ‹"nxet"› did you mean "next"?`)
	wantFindings(t, load(t, "script.txt", "# a\nA", "script.json", `[{"id": "a", "comands": []}]`), `1 ‹"comands"› did you mean "commands"?`)
	wantFindings(t, load(t, "script.txt", "A", "weft.json", `{"characters": {"a": {"colour": "red"}},`+"\n"+`"renamed": {"label": {}}}`),
		`1 ‹"colour"› did you mean "color"?`, `2 ‹"label"› did you mean "labels"?`)
	wantFindings(t, load(t, "script.json", `{"choices": [{"commands": [{"type": "jump_if", "target": "END"}]}]}`), `1 ‹{› give it a "text"`, `1 ‹jump_if› give it an "if"`)
	for text, want := range map[string]string{
		"```json\n{}\n```": "remove the lines of", `{text: "A"}`: "put text and keys in double quotes", `{"text"： "A"}`: "type it again",
		`{"text": “A”}`: "JSON needs straight", `{"next": "town\inn"}`: `write \\`, `{"text": "A",}`: "remove the comma",
	} {
		if got := load(t, "script.json", text).Findings[0].Mend; !strings.HasPrefix(got, want) {
			t.Errorf("%s: the mend is %q", text, got)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = `[met = true] [name = "Hana"]
# park
[music rain loop=true]
[if not met or 1 > 2]
    No.
[elif name == "Hana" and met]
    Hana: Hello.
[endif]
* [show_if false] Hidden
* Go -> lake if met
Never.
# lake
Water.
`
	want := told(load(t, "script.txt", clean))
	if !strings.HasSuffix(want, "Hana: Hello.|* Go|Water.") {
		t.Fatal(want)
	}
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	notepad := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(swap("\n", "\r\n"))) {
		notepad = append(notepad, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"Notepad's Unicode": string(notepad),
		"joined files":      "\ufeff" + swap("# lake", "\ufeff# lake"),
		"pasted":            swap("-> ", "-> \u200b", "\n", "\u200b\n", "    ", "\u00a0\u00a0"),
		"Word":              swap(`"Hana"`, "“Hana”", "->", "\uf0e0", "true", "True", "* ", "•\t", "[if", "[If"),
		"capitals":          swap("not ", "NOT ", " or ", " OR ", " and ", " And ", "false", "FALSE", " if ", " IF "),
		"spaced keywords":   swap("elif", "Else If", "endif", "end if", "show_if", "show if", "->", "-->"),
		"joined keywords":   swap("elif", "elseif", "show_if", "showif"),
		"Japanese keyboard": swap(`"Hana"`, "「Hana」", "[", "［", "]", "］", "->", "ー＞", "=", "＝", ">", "＞", "# ", "＃", "* ", "＊　", ": ", "：", "1", "１", " ", "　"),
	} {
		p := load(t, "script.txt", text)
		if got := told(p); got != want || len(p.Findings) > 0 {
			t.Errorf("%s: %s\n%v", name, got, p.Findings)
		}
	}
	if got := told(load(t, "script.json", `{"start": " b", "nodes": [{"id": "a ", "text": "A"}, {"id": "b", "commands": [{"type": " sfx "}], "next": "a "}]}`)); got != "[sfx {}]|A" {
		t.Errorf("spaces around names: %s", got)
	}
}

// What is gathered is lowered in each menu that has it, and a storylet's rules in another script's code.
func TestMistakesAreReportedOnceWhereTheyAreWritten(t *testing.T) {
	p := load(t, "a.txt", "[pick g]\n* [options b#m]\n* [options g]\n# s\n[storylet g \"S\"]",
		"b.txt", "[local k = 0]\n# m\n* [say] {1 +}\n# t\n[storylet g \"T\"] [show_if k] [show_if nosuch()]")
	var got []string
	for _, d := range p.Findings {
		got = append(got, fmt.Sprintf("%s:%d %s", d.File, d.Line, d.Code))
	}
	slices.Sort(got)
	if !slices.Equal(got, []string{"b.txt:3 syntax", "b.txt:5 missing_verb", "b.txt:5 syntax"}) {
		t.Error(p.Findings)
	}
}
