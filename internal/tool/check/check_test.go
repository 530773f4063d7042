package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
)

func load(t *testing.T, debug bool, files ...string) *project.Project {
	t.Helper()
	target, err := open.FS(sketch.Folder(files...), "", project.Options{Debug: debug})
	if err != nil {
		t.Fatal(err)
	}
	return target.Project
}

// outline lists findings as code@line for a .txt file, and else as code@node or code@file.
func outline(p *project.Project) (places string, mends string) {
	var all []string
	for _, d := range Project(p) {
		place := d.Node
		if source.IsText(d.File) {
			place = fmt.Sprint(d.Line)
		} else if place == "" {
			place = d.File
		}
		all, mends = append(all, fmt.Sprint(d.Code, "@", place)), mends+d.Mend+"\n"
	}
	return strings.Join(all, " "), mends
}

func script(text string, more ...string) []string {
	return append([]string{"script.txt", text}, more...)
}

func scene(component, data string, more ...string) []string {
	return append([]string{"s.esscene", `{"entities": [{"id": 1, "name": "A", "components": [{"type": "` + component + `", "data": ` + data + `}]}]}`}, more...)
}

// export writes a StoryFlow script whose wires are given as `from pin to pin`, with _ for an empty pin.
func export(nodes string, wires ...string) []string {
	var connections []map[string]string
	for _, wire := range wires {
		w := strings.Split(strings.ReplaceAll(wire, "_", ""), " ")
		connections = append(connections, map[string]string{"source": w[0], "sourceHandle": "source-" + w[0] + "-" + w[1], "target": w[2], "targetHandle": "target-" + w[2] + "-" + w[3]})
	}
	return []string{"project.json", `{"startupScript": "main.json"}`, "main.json", `{"nodes": {"0": {"type": "start"}, ` + nodes + `}, "connections": ` + sketch.JSON(connections) + `}`}
}

func TestFindings(t *testing.T) {
	const cast = `{"characters": {"hana": {"name": "Hana"}}}`
	for _, c := range []struct {
		name       string
		files      []string
		want, mend string
	}{
		{"a misspelt name is one mistake", script("[has_key = true]\n-> END if has_kye\nHi"), "never_set@2", `"has_key"`},
		{"a word that wanted quotes", script("[mood = happy] {mood}\n-> END if mood == sad"), "never_set@1 never_set@2", `write "happy" in quotes`},
		{"a name on the left is no word", script("-> END if coins == 5\nHi"), "never_set@1", "declare it"},
		{"a name twice on a line", script("{a} and {a}"), "never_set@1", ""},
		{"a local of another script", script("[call b] {n}", "b.txt", "[local n = 1]\n{n}"), "never_set@1", ""},
		{"a result that the callee lacks", script("[call b into n=totl] {n}", "b.txt", "Hi"), "never_set@1", ""},
		{"a result from where the callee goes on", script("[call b into n=total] {n}", "b.txt", "-> c", "c.txt", "[local total = 2]\nHi"), "", ""},
		{"names that others set", script("[call b n=1] {lit} {fired}", "b.txt", "{n}", "g.esgraph", "s = event.start then>set\nset = global.set name=lit value=1",
			"m.esfsm", `{"initial": "a", "states": [{"name": "a", "onEnter": {"name": "global.set", "arg": "fired:1"}}]}`), "", ""},
		{"a graph's variable that nothing sets", []string{"g.esgraph", "variables hp number 3\ns = event.start then>say\nsay = debug.log message<get.value\nget = var.get name=hpp"}, "never_set@get", `"hp"`},
		{"a finding on an option names its node", []string{"s.json", `[{"id": "a", "text": "Hi", "choices": [{"text": "Go", "target": "gone", "rules": {"show_if": "x"}}]}]`}, "missing_node@a never_set@a", ""},
		{"a syntax error names its node", []string{"s.json", `[{"id": "a", "commands": [{"type": "jump"}]}]`}, "syntax@a", ""},
		{"a repeated id names its node", []string{"s.json", `[{"id": "a", "text": "One"}, {"id": "a", "text": "Two"}]`}, "syntax@a", ""},
		{"a name on a line that cannot be read", script("[gold = 1\n{gold}\n{glod}"), "syntax@1 never_set@3", ""},
		{"StoryFlow: a variable that is not declared", export(`"1": {"type": "branch"}, "2": {"type": "getBool", "variable": "x"}`, "0 _ 1 0", "2 boolean- 1 boolean-condition"), "never_set@2", ""},

		{"set and never read", script("[seen = true] Hi"), "unused@1", "weft.json"},
		{"declared for the game to read", script("[seen = true] Hi", "weft.json", `{"variables": {"seen": false, "old": 1}}`), "unused@weft.json", ""},
		{"a batch with no tag", []string{"s.json", `[{"id": "a", "text": "Hi{@c2}", "flow_commands": [[{"type": "effect", "value": "shake"}], []]}]`}, "unused@a", "put the tag"},
		{"a local never read", script("[local n = 1]\nHi"), "unused@1", ""},

		{"only the first of a stretch", script("Hi -> END\nOne\n* A\n  Two"), "unreachable@2", ""},
		{"the head of a stretch that runs upward", script("Hi -> END\n# b\nTwo -> END\n# a\nOne -> b"), "unreachable@5", ""},
		{"a ring", script("Hi -> END\n# a\nOne\n* On -> b\n# b\nTwo\n* On -> a"), "unreachable@3", ""},
		{"after a menu that always leaves", script("Hi\n* A -> END\nLost"), "unreachable@3", ""},
		{"after a menu that may be empty", script("Hi\n* [once] A -> END\nFound"), "", ""},
		{"after a menu with an exit batch", script("Hi [exit: effect shake]\n* A -> END\nLost"), "unreachable@3", ""},
		{"an arrow for safety", script("Hi\n* A -> END\n-> END"), "", ""},
		{"a constant condition goes either way", script("[if false]\nOne\n[elif true]\nTwo\n[else]\nThree\n[endif]"), "", ""},
		{"a timer's way on", script("[timer t start 1 NEXT] Hi\n* A -> END\nLate"), "", ""},
		{"a label that the world starts", script("Hi -> END\n# b\nTwo", "g.esgraph", "s = event.start then>go\ngo = story.start script=script#b"), "", ""},
		{"a misspelt target is one mistake", script("-> markte\n# market\nHi"), "missing_node@1", ""},
		{"what follows a missing call", script("[call a/b]\nHi"), "missing_script@1", ""},
		{"StoryFlow: an unwired line", export(`"1": {"type": "branch"}, "2": {"type": "end"}, "3": {"type": "dialogue"}, "4": {"type": "end"}`, "0 _ 1 0", "1 true 2 0", "3 _ 4 0"), "unreachable@3", ""},
		{"StoryFlow: what follows a missing script", export(`"1": {"type": "runScript", "script": "x"}, "2": {"type": "end"}`, "0 _ 1 0", "1 output 2 0"), "missing_script@1", ""},
		{"StoryFlow: a wire of another type", export(`"1": {"type": "branch"}, "2": {"type": "toUpperCase"}`, "0 _ 1 0", "2 string- 1 boolean-condition"), "bad_wire@1", ""},
		{"an overlay's id", script("# park\nHi", "script.json", `[{"id": "prak", "text": "Ho"}]`), "unreachable@prak", `"park"`},
		{"an overlay's new node", script("# park\nHi", "script.json", `[{"id": "park", "next": "more"}, {"id": "more", "text": "Ho"}]`), "", ""},

		{"falling into a subroutine", script("[call wave]\nBye\n# wave\nWave\n[return]"), "falls_through@4", ""},
		{"falling out of an option's body", script("[call wave]\nBye\n* A\n  Yes\n* B -> END\n# wave\nWave"), "falls_through@7", ""},
		{"going there on purpose", script("[call wave]\nBye -> wave\n# wave\nWave"), "", ""},
		{"one subroutine into the next", script("[call lib#a] [call lib#b]", "lib.txt", "# a\nOne\n# b\nTwo"), "falls_through@4", ""},

		{"a loop with no way out", script("# a\n[n += 1]\n-> a"), "endless_loop@1", ""},
		{"a loop through two scripts", script("-> b", "b.txt", "-> script"), "endless_loop@1", ""},
		{"a condition that nothing changes", script("[n = 1]\n# a\n[m = 2]\n-> a if n > 0\n{m}"), "endless_loop@2", ""},
		{"loops that end, and one that waits for ever", script("# a\n[n += 1]\n-> a if n < 3\n# b\n-> b if random(1, 2) == 1\n# c\n-> c if visits(\"c\") < 3\n# d\nTick -> d"), "trap@9", "way out"},
		{"a room with no way out", script("Go\n* In -> room\n* Out -> END\n# room\nLocked\n* Knock [call knock] -> room\n# knock\nBang"), "trap@5", "way out"},
		{"a loop that a timer ends", script("[timer t start 3 out]\n# a\nKnock -> a\n# out\nOpen"), "", ""},
		{"a menu that runs out of options", script("# a\nWell?\n* [once] Ask -> a\nDone"), "", ""},
		{"a While that never ends", []string{"g.esgraph", "s = event.start then>w\nw = flow.while cond=true body>say\nsay = debug.log"}, "endless_loop@say", "Delay"},
		{"a graph loop with a Delay", []string{"g.esgraph", "s = event.start then>d\nd = flow.delay seconds=1 then>d"}, "", ""},

		{"types", script("[n = 1] [w = \"a\"]\n-> END if n == \"1\"\n{w - 1}\n{n < w}\n{n / 0}\n{w + n}"), "bad_argument@2 bad_argument@3 bad_argument@4 bad_argument@5", ""},
		{"a variable of two types", script("[n = 1]\n[input n]\n-> END if n == \"1\"\n-> END if n == 1"), "", ""},
		{"a typed global", script(`[gold = "lots"] {gold}`, "b/project.json", `{"startupScript": ""}`, "b/global-variables.json", `{"variables": {"g": {"name": "gold", "type": "integer"}}}`), "bad_argument@1", ""},

		{"an undeclared speaker, once", script("hana: Hi\nHanna: Ho\nHanna: Hum", "weft.json", cast), "unknown_speaker@2", `did you mean "Hana"`},
		{"prose", script("Bob: Hi\nRob: Ho\nWarning: wet floor"), "unknown_speaker@3", `Warning\:`},
		{"a slip among undeclared speakers", script("Marta: Hi\nMarta: Ho\nMatra: Hum\n{1}: Ha"), "unknown_speaker@3", `"Marta"`},

		{"media", script("[bg stret] Hi\n[bg stret] [bg Street] [sfx bell]", "assets/bg/street.png", "x"), "missing_asset@1 missing_asset@2", `"street"`},
		{"the start", script("Hi", "weft.json", `{"start": "scrip", "scene": "gone"}`), "missing_script@weft.json missing_scene@weft.json", `"script"`},
		{"a story that a graph starts", script("Hi", "g.esgraph", "s = event.start then>go\ngo = story.start script=tlak"), "missing_script@go", ""},
		{"a broken graph or prefab is one mistake", []string{"g.esgraph", "s = event.start then>a\na = graph.call graph=bad.ESGRAPH\nb = entity.spawn prefab=p.esprefab\nt = event.update then>b", "bad.ESGRAPH", "{", "p.esprefab", "{"},
			"syntax@bad.ESGRAPH syntax@p.esprefab", ""},
		{"an agent's graph", scene("ScriptGraphAgent", `{"graph": "gone.esgraph"}`), "missing_graph@s.esscene", ""},
		{"an agent's state machine", scene("StateMachineAgent", `{"fsm": "gone.esfsm"}`), "missing_file@s.esscene", ""},
		{"an event row's verb", scene("EventBinding", `{"rows": [{"event": "click", "action": "debug.lgo"}]}`), "missing_verb@s.esscene", `"debug.log"`},
		{"nothing at all", []string{"README.txt", "Hi"}, "missing_script@", ""},
	} {
		for _, debug := range []bool{false, true} {
			if got, mends := outline(load(t, debug, c.files...)); got != c.want || !strings.Contains(mends, c.mend) {
				t.Errorf("%s (debug: %v):\ngot  %s\nwant %s, with %s in\n%s", c.name, debug, got, c.want, c.mend, mends)
			}
		}
	}
}

func TestAFindingPointsAtItsWord(t *testing.T) {
	for story, want := range map[string]string{"[if key and a_key]\nHi\n[endif]": "key a_key", "Hi [total = 1 + 2]": "total", "[bg x] Note: wet": "x Note"} {
		var words []string
		for _, d := range Project(load(t, false, script(story)...)) {
			words = append(words, d.Source[d.Column-1:][:d.Length])
		}
		if strings.Join(words, " ") != want {
			t.Errorf("%q: the marks are under %q", story, words)
		}
	}
}

func TestTheExamplesAreClean(t *testing.T) {
	folders, _ := filepath.Glob("../../../examples/*/weft.json")
	for _, file := range folders {
		target, err := open.FS(os.DirFS(filepath.Dir(file)), "", project.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if findings := Project(target.Project); len(findings) > 0 {
			t.Errorf("%s:\n%v", file, findings)
		}
	}
	if len(folders) < 3 {
		t.Errorf("found only %v", folders)
	}
}

func TestCount(t *testing.T) {
	p := load(t, false, "script.txt", "hana: Half-way there, isn't it?[sfx a] {n} — {@b}go{@/b}!\n雨です\n* Yes please\n* No", "weft.json", `{"characters": {"hana": "Hana"}}`, "b.txt", "Hana: One")
	got := Count(p.Program)
	if got.Total != (Tally{"", 3, 2, 13}) || !slices.Equal(got.Scripts, []Tally{{"b", 1, 0, 1}, {"script", 2, 2, 12}}) || !slices.Equal(got.Speakers, []Tally{{"Hana", 2, 0, 7}, {"", 1, 0, 3}}) {
		t.Errorf("%+v", got)
	}
}

func TestSaves(t *testing.T) {
	old := load(t, false, "script.txt", "One\nTwo\nThree", "gone.txt", "Elsewhere")
	saveAt := func(start string, advances int) *fstest.MapFile {
		g := engine.New(old, engine.Options{})
		s, _ := g.Start(start)
		for i := 0; i <= advances; i++ {
			for s.Advance(); g.Next() != nil; {
			}
		}
		data, err := g.Save()
		if err != nil {
			t.Fatal(err)
		}
		return &fstest.MapFile{Data: data}
	}
	folder := fstest.MapFS{
		"fine.json": saveAt("", 0), "v1/moved.json": saveAt("", 1), "lost.json": saveAt("gone", 0), "cut.sav": {Data: saveAt("", 0).Data[:60]},
		"settings.json": {Data: []byte(`{"speed": 1}`)}, "README.md": {Data: []byte("Old saves.")}, ".git/x.json": {Data: []byte("{")},
	}
	findings, tried, err := Saves(load(t, false, "script.txt", "One\nThree"), folder, "saves")
	var got []string
	for _, d := range findings {
		got = append(got, fmt.Sprint(d.File, " ", d.Severity, " ", d.Code))
	}
	if want := []string{"saves/cut.sav error bad_save", "saves/lost.json error bad_save", "saves/v1/moved.json warning save_moved"}; !slices.Equal(got, want) || tried != 4 || err != nil {
		t.Errorf("tried %d (%v):\n%v", tried, err, findings)
	}
}
