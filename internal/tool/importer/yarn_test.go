package importer

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/sketch"
)

// nodes writes Yarn nodes, given as their headers and then their bodies.
func nodes(parts ...string) string {
	text := ""
	for node := range slices.Chunk(parts, 2) {
		text += "title: " + node[0] + "\n---\n" + node[1] + "\n===\n"
	}
	return text
}

var yarnCases = []struct {
	name, source string
	picks        []int
	want         string // lines parted by |
}{
	{"options keep their place when disabled", nodes("Start", "-> A <<if false>>\n-> B <<once>>\n    <<jump Start>>\n-> C"), []int{1}, "x A|* B|* C|x A|x B|* C"},
	{"an empty line parts two menus", nodes("Start", "-> A\n\n-> B\n<<if true>>\n-> C\n<<endif>>\n-> D"), []int{0, 0, 0, 0}, "* A|* B|* C|* D"},
	{"a command sees the value before it", nodes("Start", "<<set $n to 1>>\n<<show {$n} \"a b\" x{$n}>>\n<<set $n += 1>>\n{$n}"), nil, `[show {"arg1":1,"arg2":"a b","arg3":"x1"}]|2`},
	{"operators", nodes("Start", `{1 is 1 xor false} {true or false and false} {7 % 4 + 1} {round(2.5)} {inc(1.5)} {"a" + string(true)} {not bool("false")}`), nil, "True False 4 2 2 aTrue True"},
	{"enums", nodes("Start", "<<enum E>>\n<<case A = 5>>\n<<case B = 7>>\n<<endenum>>\n<<enum F>>\n<<case B>>\n<<endenum>>\n<<set $e = E.A>>\n<<set $e = .B>>\n{$e} {F.B} {$e == .B}"), nil, "7 0 True"},
	{"a visit counts when it ends", nodes("Start", "{visited_count(\"Start\")}\n<<detour Aside>>\n<<if not visited(\"Start\")>>\n<<jump Start>>\n<<endif>>", "Aside", `{visited_count("Start")} {visited_count("Aside")}`), nil, "0|0 0|1|1 1"},
	{"a jump ends a detour", nodes("Start", "<<detour B>>\n<<detour A>>\nNever", "A", "<<jump {\"B\"}>>", "B", "B\n<<return>>\nNor this"), nil, "B|B"},
	{"once", nodes("Start", "<<once>>\nFirst\n<<else>>\nLater\n<<endonce>>\nOnly <<once>>\n-> Again\n  <<jump Start>>"), []int{0}, "First|Only|* Again|Later|* Again"},
	{"the least seen of a group comes first", nodes("Start", "<<detour G>>\n<<detour G>>\n<<detour G>>\n<<detour G>>\n{has_any_content(\"G\")}", "G\nwhen: always", "Plain", "G\nwhen: not $a and true", "Particular", "G\nwhen: once", "Once"),
		nil, "Particular|Once|Plain|Particular|True"},
	{"a line group", nodes("Start", "=> A\n=> B <<if true>>\n    More\n-> Again\n  <<jump Start>>"), []int{0}, "B|More|* Again|A|* Again"},
	{"markup", nodes("Start", `Ann: [b]So[/b] [wave=2]it[/] [pause=500/] is \[x\] [nomarkup][y][/nomarkup] [plural value={2} one="% pie" other="% \"pies\""/], [ordinal value=2 two="%nd" other="%th"/]`), nil, `Ann: So it is [x] [y] 2 "pies", 2nd`},
	{"text that is Weft's syntax", nodes("Start", "* star -> here\n\\# hash \\{x\\} \\/\\/ y\nold man: Hm.\nold man: Hm?"), nil, "* star -> here|# hash {x} // y|old man: Hm.|old man: Hm?"},
}

func TestYarnPlaysTheSame(t *testing.T) {
	for _, c := range yarnCases {
		for _, source := range []string{c.source, "\uFEFF" + strings.ReplaceAll(c.source, "\n", "\r\n")} {
			r := imported("story.yarn", source)
			if r.Findings != nil {
				t.Errorf("%s: %s", c.name, r)
			} else if got := read(newGame(r.project(t)), c.picks...); strings.Join(got, "|") != c.want {
				t.Errorf("%s:\n got %s\nwant %s%s", c.name, strings.Join(got, "|"), c.want, r)
				break
			}
		}
	}
}

func TestAYarnProjectWithItsStringTables(t *testing.T) {
	folder := sketch.Folder(
		"game.yarnproject", `{"projectFileVersion": 3, "sourceFiles": ["**/*.yarn"], "excludeFiles": ["old/*"], "baseLanguage": "en", "localisation": {"de": {"strings": "loc/de.csv"}}}`,
		"a.yarn", nodes("Start", "<<declare $n = 2>>\nGuard: {$n} of [b]{$n + 1}[/b]. #line:01\n-> Go #line:02\n  <<jump Far>>"),
		"more/b.yarn", nodes("Far", "Guard: {$n} of [b]{$n + 1}[/b]. #shadow:01\nUntranslated #line:03"),
		"old/a.yarn", nodes("Start", "Gone"),
		"loc/de.csv", "\uFEFFGerman\r\nlanguage,id,text,file,node,lineNumber,lock,comment\r\nde,line:01,\"Wache:\u00a0Von [b]{1}[/b], {0}.\",a.yarn,Start,4,0,\r\nde,line:02,Los,a.yarn,Start,5,0,\r\n",
		"loc/prices.csv", "item,price\nrope,3")
	for _, name := range []string{"game.yarnproject", "."} {
		r := FS(folder, name)
		g := newGame(r.project(t))
		if err := g.SetLanguage("de"); err != nil || r.Findings != nil {
			t.Fatal(err, r)
		}
		if got := strings.Join(read(g, 0), "|"); got != "Wache: Von 3, 2.|* Los|Wache: Von 3, 2.|Untranslated" {
			t.Errorf("%s\n%s", got, r)
		}
	}
}

func TestYarnFindings(t *testing.T) {
	r := imported("a.yarn", nodes("Start", "<<{$name} x>>\n{format(\"{0:F2}\", 1)}\n[wave={$n}]x[/wave]\n<<jump Gone>>"))
	if !slices.Equal(r.places(), []string{"a.yarn:3:1", "a.yarn:4:2", "a.yarn:5:1", "a.yarn:6:8"}) || strings.Count(string(r.Files["a.txt"]), "// NOT IMPORTED") != 4 {
		t.Error(r)
	}
	r = imported("a.yarn", nodes("Start", "<<set gold 5>>\nHi {$a\n<<endif>>\n{.Nope}\n<<if 1 +>>", "Start", "x <<set $a to 1>>")+"title: Open\n---\nx")
	if r.Files != nil || !slices.Equal(r.places(), []string{"a.yarn:3:7", "a.yarn:4:7", "a.yarn:5:1", "a.yarn:6:2", "a.yarn:7:1", "a.yarn:7:6", "a.yarn:9:8", "a.yarn:11:5", "a.yarn:13:8"}) {
		t.Error(r)
	}
}
