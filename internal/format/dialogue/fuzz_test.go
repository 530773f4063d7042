package dialogue_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
)

// survives checks that a project plays without a panic, and that each finding says where it is.
func survives(t *testing.T, p *project.Project) {
	for _, d := range p.Findings {
		if d.File == "" || d.Line < 1 || d.Column < 1 || d.Message == "" {
			t.Errorf("a finding with no place: %+v", *d)
		}
	}
	told(p)
}

const everything = `[local a = 1]
# park
[bg {a}] [char hana happy at=left] [timer t start 1 park] [wait 2]
Hana: Hi.[sfx click] {a + 1} \
    there [exit: a += 1] [exit_delay 0.5] [auto 1] [id hi]
[if a > 1]
* [once] [show_if a] One [a = 2] -> park if a
    [call sub a=1 into b=a]
[else]
* [disable_if a] Two [jump_if a -> END]
[endif]
-> NEXT if visits("park") > 1
# sub
[input name "Who?"] [emit e] [return]
`

func FuzzScript(f *testing.F) {
	f.Add(everything)
	f.Add("［if　a＞３］\n花子：はい［sfx　a］ → END\n［endif］\n＊　いいえ｛a｝ // b")
	f.Add("[if a]\nA\n[elif b]\n* B\n\tC\n[else]\n[set_flag a = 1] [jump x]\n[end if]\n*D => x")
	for _, story := range dataStories {
		f.Add(story.script)
	}
	for _, c := range stories {
		f.Add(c.script)
	}
	f.Add("[pick road]\n* [options road]\n" + road)
	f.Fuzz(func(t *testing.T, script string) { survives(t, load(t, "script.txt", script)) })
}

func FuzzOverlay(f *testing.F) {
	f.Add(`{"start": "hi", "locals": {"b": [1]}, "nodes": [{"id": "hi", "text": "A{@c1}{@c2}", "speaker": "{a}", "set": {"a": {"expr": "a+1"}},
"flow_commands": [[{"type": "call", "target": "sub", "args": {"a": 1}, "into": {"b": "a"}, "when": "a"}]], "auto": null,
"choices": [{"text": "B", "target": "new", "once": true, "rules": {"show_if": "a"}}], "next_if": [{"if": "a", "target": "END"}]},
{"id": "new", "commands": [{"type": "jump_if", "if": "a", "target": "NEXT"}, {"type": "timer", "id": "t", "seconds": {"expr": "1"}}], "next": "NEXT"}]}`)
	f.Add(stories[len(stories)-1].files[1])
	f.Fuzz(func(t *testing.T, overlay string) {
		survives(t, load(t, "script.txt", everything, "script.json", overlay))
	})
}

// FuzzText sends a text through a whole line, so that it is lowered and drawn as well as parsed.
func FuzzText(f *testing.F) {
	f.Add(`{@b}a{@ruby=かな}仮{@/ruby}{@/b}{@w0.5}{@s2}👨‍👩‍👧{@color=#e66}\{\n{@c1}`)
	f.Add(`{@plural 2 =0="no" one="# {@select a x="y" other="{1}"}" other=“#”}`)
	f.Add(`{@if a}[sfx a]{@vary shuffle}{b}{@or}[tag {c}]{@/vary}{@elif 1}[join]{@else}{@menu}d{@/menu}{@said}{e ? "f" : g}[exit: h = 1]{@/said}{@/if}`)
	f.Fuzz(func(t *testing.T, text string) { survives(t, load(t, "script.txt", "A "+text+"\n* [say] "+text)) })
}

// FuzzExpression does the same for an expression, as a value and as a condition.
func FuzzExpression(f *testing.F) {
	f.Add(`not a || b and -1.5 * (2 % 0) >= min(1, 2, c) ? "x" + 'y' : !clamp(random(1, 6), visits("script"), round(０))`)
	f.Add(`「あ」 ≠ “it’s” + math.add(1, floor(a / 3))`)
	f.Fuzz(func(t *testing.T, e string) {
		survives(t, load(t, "script.txt", "[a = "+e+"]\n{"+e+"}\n* [show_if "+e+"] {a}\n-> END if "+e))
	})
}

// FuzzTranslation sends a text through a line that has wordings, as its translation.
func FuzzTranslation(f *testing.F) {
	const source = "{@if a}{random(1, 2)}{@c1}{@else}{@vary}d{b}{@or}c{@/vary}{@/if} {@join}"
	f.Add(source)
	f.Add("{@join}{@vary}{@if b}{a}{@/if}{@/vary}{@plural b other=\"#{@if a}x{@/if}\"}")
	f.Fuzz(func(t *testing.T, translation string) {
		table := `{"weft_table": 1, "texts": {"script#a": ` + sketch.JSON(translation) + "}}"
		c := story{script: "# a\n" + strings.Replace(source, "{@c1}", "[sfx a]", 1) + "\nB", files: []string{"locales/de.table", table}}
		g := c.load(t).NewGame(weft.Options{Headless: true})
		if err := g.SetLanguage("de"); err != nil {
			t.Skip(err)
		}
		_, _ = g.Start("") // the script is sound
		var joined []bool
		for e := range g.Events() {
			if e.Kind == weft.EventLine {
				joined = append(joined, e.Joined)
			}
		}
		if !slices.Equal(joined, []bool{false, true}) {
			t.Errorf("the translation has changed the story: %v", joined)
		}
	})
}
