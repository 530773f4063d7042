package rename

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/refs"
)

// In each case, every «old|new» marks a place that must change. Nothing else may, but for what is added to weft.json.
type sample struct {
	symbol refs.Symbol
	to     string
	files  []string
	moves  []Move
	adds   string // to weft.json, without its spaces
	doubts int
}

func side(text string, n int) string {
	parts := strings.Split(text, "«")
	for i := 1; i < len(parts); i++ {
		both, rest, _ := strings.Cut(parts[i], "»")
		parts[i] = strings.Split(both, "|")[n] + rest
	}
	return strings.Join(parts, "")
}

func folder(files []string, n int) fstest.MapFS {
	files = slices.Clone(files)
	for i := range files {
		files[i] = side(files[i], n)
	}
	all := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		if strings.HasPrefix(pair[1], "{") {
			all[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
		} else {
			maps.Copy(all, sketch.Folder(pair...))
		}
	}
	return all
}

func plan(t *testing.T, files fstest.MapFS, s refs.Symbol, to string) (*Plan, error) {
	t.Helper()
	target, err := open.FS(files, "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return To(target.Project, s, to, Options{})
}

var samples = map[string]sample{
	"a global": {symbol: refs.Symbol{Kind: refs.Global, Name: "gold"}, to: "coins", adds: `"renamed":{"variables":{"gold":"coins"}}`, files: []string{
		"weft.json", `{"variables": {"«gold|coins»": 3, "golden": 1}}`,
		"script.txt", `// gold
[«gold|coins» += golden] 🙂 The gold: {«gold|coins»} {@plural «gold|coins» one="#" other="{«gold|coins»} gold"}.[exit: «gold|coins» = 1]
* [show_if «gold|coins» > 1] Buy [call shop gold={«gold|coins»} into «gold|coins»=gold] -> END if «gold|coins» \
    > 2 and «gold|coins» < 9
[input «gold|coins» "gold?"]
[if global.get("«gold|coins»")]
  [call plain «gold|coins»=1]
[endif]
[function twice(gold) = gold * 2]
[function richer() = «gold|coins» + 1]
`,
		"shop.txt", "[local gold = 0]\n{gold}",
		"a.claims", "# always gold\nalways «gold|coins» >= 0\n  at shop range gold\nreach “The gold” with «gold|coins» > 1",
		"plain.json", `{"declare": ["function f(x)", "return x + «gold|coins»", "endfunction"], "nodes": [{"text": "\"\u00e9\ud83d\ude42\" {«gold|coins»}", "set": {"«gold|coins»": {"expr": "«gold|coins» + 1"}}, "choices": [{"text": "a", "rules": {"show_if": "«gold|coins»"}}]}]}`,
		"g.esgraph", "variables gold number\na = global.set name=«gold|coins»\nb = var.get name=gold",
		"m.esfsm", `{"initial": "a", "states": [{"name": "a", "onEnter": {"name": "global.set", "arg": "«gold|coins»:1"}}]}`,
	}},
	"a map with fields": {symbol: refs.Symbol{Kind: refs.Global, Name: "hero"}, to: "ann", adds: `"variables":{"hero":"ann"}`, files: []string{
		"script.txt", "[var «hero|ann» = {hp: 1}]\n[«hero|ann».hp -= 1]\n{«hero|ann».hp} {«hero|ann»[\"hp\"]}",
		"a.route", "set «hero|ann».hp = 2\nexpect «hero|ann» = 1\nexpect line hero",
	}},
	"a local": {symbol: refs.Symbol{Kind: refs.Local, File: "shop.txt", Name: "price"}, to: "cost", adds: `"price":"cost"`, files: []string{
		"script.txt", "[price = 1]\n[call shop «price|cost»={price} into price=«price|cost»]",
		"shop.txt", "[local «price|cost» = 0]\nIt is {«price|cost»}",
		"a.claims", "range price\nat \"It is\" range «price|cost»",
	}},
	"a label": {symbol: refs.Symbol{Kind: refs.Label, File: "town.txt", Name: "inn"}, to: "tavern", adds: `"labels":{"town#inn":"town#tavern"}`, doubts: 1, files: []string{
		"weft.json", `{"start": "town#«inn|tavern»"}`,
		"town.txt", "# «inn|tavern»\nThe inn {visits(\"«inn|tavern»\")}. [timer t start 5 «inn|tavern»]\n* A -> «Inn|tavern»\n* B [next = -> «inn|tavern»] [jump_if next -> #«inn|tavern»]",
		"town.json", `{"id": "«inn|tavern»", "auto": 1}`,
		"other.txt", "# inn\n[way = \"town#inn\"]\n* A -> inn\n* B -> town#«inn|tavern»",
		"g.esgraph", "a = story.start script=town#«inn|tavern»",
		"a.claims", "from town#«inn|tavern» reach every ending\nnever other#inn",
		"a.route", "start town#«inn|tavern»\nexpect ending town#«inn|tavern»",
	}},
	"a label that a claim names alone": {symbol: refs.Symbol{Kind: refs.Label, File: "script.txt", Name: "gate"}, to: "door", adds: `"script#gate":"script#door"`, files: []string{
		"script.txt", "# «gate|door»\nHalt.", "a.claims", "reach «gate|door»\nat «gate|door» always true",
	}},
	"a script": {symbol: refs.Symbol{Kind: refs.File, Name: "script.txt"}, to: "intro.txt", adds: `"scripts":{"script":"intro"}},"start":"intro"`,
		moves: []Move{{"script.json", "intro.json"}, {"script.txt", "intro.txt"}}, files: []string{
			"script.txt", "# a\nA -> «script|intro»#a", "script.json", `{"id": "a", "auto": 1}`,
			"b.txt", "# intro\n* A -> «script|intro#»\n* B [call «script.txt|intro.txt»]",
			"a.route", "start «script|intro»",
		}},
	"a character": {symbol: refs.Symbol{Kind: refs.Character, Name: "ann"}, to: "anna",
		moves: []Move{{"assets/char/ann/sad.png", "assets/char/anna/sad.png"}, {"assets/char/ann_glad.png", "assets/char/anna_glad.png"}}, files: []string{
			"weft.json", `{"characters": {"«ann|anna»": {"name": "Ann"}}}`,
			"script.txt", "[char «ann|anna» sad]\n«ann|anna»: I am ann.\nAnn: Yes.\n[char «ann|anna» hide]",
			"assets/char/ann/sad.png", "x", "assets/char/ann_glad.png", "x", "assets/char/annie.png", "x",
			"a.route", "expect line «ann|anna»: I am ann.",
		}},
	"an input": {symbol: refs.Symbol{Kind: refs.Input, File: "damage.esgraph", Name: "attack"}, to: "force", files: []string{
		"damage.esgraph", "inputs «attack|force» number\noutputs attack number\nin = graph.input then>out\nout = graph.output attack<in.«attack|force»",
		"g.esgraph", "a = graph.call «attack|force»=1 graph=damage.esgraph\nb = graph.call graph=damage.esgraph «attack|force»<a.attack",
		"script.txt", "[call damage «attack|force»=20 into attack=attack]",
		"n.json", `{"commands": [{"type": "call", "target": "damage", "args": {"«attack|force»": 2}, "into": {"x": "attack"}}]}`,
	}},
	"a folder": {symbol: refs.Symbol{Kind: refs.File, Name: "ai"}, to: "foe/mind", adds: `"ai/m.esfsm":"foe/mind/m.esfsm"`,
		moves: []Move{{"ai/g.esgraph", "foe/mind/g.esgraph"}, {"ai/g.esgraph.meta", "foe/mind/g.esgraph.meta"}, {"ai/m.esfsm", "foe/mind/m.esfsm"}, {"ai/p.esprefab", "foe/mind/p.esprefab"}}, files: []string{
			"ai/g.esgraph", "a = entity.spawn prefab=«ai|foe/mind»/p.esprefab", "ai/g.esgraph.meta", `{"uuid": "abcdef-1"}`,
			"ai/m.esfsm", `{"states": []}`, "ai/p.esprefab", `{"entities": [{"components": [{"type": "ScriptGraphAgent", "data": {"graph": "@uuid:abcdef-1"}}]}]}`,
			"s.esscene", `{"entities": [{"id": 1, "prefab": "«ai|foe/mind»/p.esprefab", "overrides": [{"type": "property", "componentType": "ScriptGraphAgent", "propertyName": "graph", "value": "«ai|foe/mind»/g.esgraph"}]},
				{"id": 2, "components": [{"type": "StateMachineAgent", "data": {"fsm": "«ai|foe/mind»/m.esfsm"}}]}]}`,
		}},
	"a picture": {symbol: refs.Symbol{Kind: refs.File, Name: "assets/bg/street.png"}, to: "assets/bg/old town.png", adds: `"assets/bg/street.png":"assets/bg/oldtown.png"`, doubts: 1,
		moves: []Move{{"assets/bg/street.png", "assets/bg/old town.png"}}, files: []string{
			"assets/bg/street.png", "x", "assets/street.ogg", "x", "player.css", "a { background: url(assets/bg/street.png) }",
			"script.txt", "[bg «street|\"old town\"»] [sfx street]\nA street.",
			"s.esscene", `{"entities": [{"id": 1, "components": [{"type": "Sprite", "data": {"texture": "assets/bg/«street|old town».png"}}]}]}`,
		}},
	"a scene": {symbol: refs.Symbol{Kind: refs.File, Name: "maps/one.esscene"}, to: "maps/cave.esscene", adds: `"maps/one.esscene":"maps/cave.esscene"`,
		moves: []Move{{"maps/one.esscene", "maps/cave.esscene"}}, files: []string{
			"weft.json", `{"scene": "maps/«one|cave».esscene"}`, "maps/one.esscene", `{"entities": []}`, "g.esgraph", "a = scene.load scene=«one|cave»",
		}},
}

func TestEveryUseFollowsAndNothingElse(t *testing.T) {
	bare := strings.NewReplacer(" ", "", "\n", "").Replace
	for name, c := range samples {
		t.Run(name, func(t *testing.T) {
			files, want := folder(c.files, 0), folder(c.files, 1)
			p, err := plan(t, files, c.symbol, c.to)
			if err != nil {
				t.Fatal(err)
			}
			settings := ""
			for _, e := range p.Files {
				files[e.File.Name] = &fstest.MapFile{Data: []byte(e.Text())}
				if e.File.Name == project.SettingsFile {
					settings = bare(e.Text())
				}
			}
			for file, wanted := range want {
				got := string(files[file].Data)
				if file == project.SettingsFile && strings.HasPrefix(got, strings.TrimSuffix(string(wanted.Data), "}")) {
					continue
				}
				if got != string(wanted.Data) {
					t.Errorf("%s is\n%s\nwant\n%s", file, got, wanted.Data)
				}
			}
			if !strings.Contains(settings, c.adds) || c.adds == "" && strings.Contains(settings, "renamed") {
				t.Errorf("weft.json is %s, want it to have %s", settings, c.adds)
			}
			if !slices.Equal(p.Moves, c.moves) || len(p.Doubts) != c.doubts {
				t.Errorf("moves %v, doubts %v", p.Moves, p.Doubts)
			}
		})
	}
}

func TestANameThatWouldChangeTheMeaningIsRefused(t *testing.T) {
	files := sketch.Folder("script.txt", "[local mine = 1]\n# a\n[gold = silver] {gold} {mine}\n* A -> b\n* B -> a", "b.txt", "B", "c.txt", "C")
	gold, label := refs.Symbol{Kind: refs.Global, Name: "gold"}, refs.Symbol{Kind: refs.Label, File: "script.txt", Name: "a"}
	for symbol, names := range map[refs.Symbol][]string{
		gold:                             {"silver", "mine", "true", "two words", "1st", "a]b", ""},
		label:                            {"b", "END", "x\ny"},
		{Kind: refs.File, Name: "b.txt"}: {"c.txt", "C.txt", "b.json", "../b.txt", ".b.txt", "README.txt"},
		{Kind: refs.Global, Name: "no"}:  {"yes"},
	} {
		for _, to := range names {
			if p, err := plan(t, files, symbol, to); err == nil {
				t.Errorf("%s became %q: %+v", symbol.Name, to, p)
			}
		}
	}
}

func TestASaveFromBeforeAFileWasRenamedGoesOn(t *testing.T) {
	files := sketch.Folder(
		"old/m.esfsm", `{"initial": "a", "states": [{"name": "a", "transitions": [{"to": "b"}]}, {"name": "b"}]}`, "old/p.png", "x",
		"old/s.esscene", `{"entities": [{"id": 1, "name": "E", "components": [
			{"type": "StateMachineAgent", "data": {"fsm": "old/m.esfsm"}}, {"type": "Sprite", "data": {"texture": "old/p.png"}}]}]}`)
	game := func() *weft.Game {
		target, err := open.FS(files, "", project.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return target.Public().NewGame(weft.Options{})
	}
	g := game()
	_ = g.BeginAt(weft.Opening{Scene: "s"}) // the save shows if it has failed
	g.UpdateSeconds(0.1)
	saved, _ := g.Save()
	p, err := plan(t, files, refs.Symbol{Kind: refs.File, Name: "old"}, "new")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range p.Files {
		files[e.File.Name] = &fstest.MapFile{Data: []byte(e.Text())}
	}
	for _, m := range p.Moves {
		files[m.To] = files[m.From]
		delete(files, m.From)
	}
	g = game()
	err = g.Load(saved)
	again, _ := g.Save()
	_, world, _ := strings.Cut(string(again), `"world"`)
	if err != nil || strings.Contains(world, "old/") || strings.Count(world, "new/") != 4 || !strings.Contains(world, `"state":"b"`) {
		t.Errorf("%v, and the world is %s", err, world)
	}
}

// The checker and the engine read the files by themselves, so they are a second opinion on what a name reaches.
func TestTheNamesOfExamplesAndCasesCanBeChanged(t *testing.T) {
	dirs, _ := filepath.Glob("../../../testdata/cases/dialogue/*/story") // the pattern is sound
	for _, example := range []string{"ferry", "guard", "orbit", "rpg/story", "showcase"} {
		dirs = append(dirs, "../../../examples/"+example)
	}
	for _, dir := range dirs {
		target, err := open.Path(dir, project.Options{})
		if err != nil {
			t.Fatal(err)
		}
		finder, problems, tried := refs.NewFinder(target.Project), len(check.Project(target.Project)), map[refs.Symbol]bool{}
		const mostOfAKind = 5
		counts := map[refs.Kind]int{}
		for _, ref := range finder.All() {
			if tried[ref.Symbol] || ref.Kind == refs.Word || ref.Fixed || counts[ref.Kind] == mostOfAKind {
				continue
			}
			tried[ref.Symbol] = true
			counts[ref.Kind]++
			to := "fresh_name"
			if ref.Kind == refs.File {
				to = path.Join(path.Dir(ref.Name), to+path.Ext(ref.Name))
			}
			p, err := To(target.Project, ref.Symbol, to, Options{})
			if err != nil {
				if !errors.Is(err, errFromExport) && !strings.Contains(err.Error(), "menus read") {
					t.Errorf("%s: %v: %v", dir, ref.Symbol, err)
				}
				continue
			}
			r := &renaming{Finder: finder, moved: map[string]string{}, edited: map[string]*Edited{}}
			for _, m := range p.Moves {
				r.moved[m.From] = m.To
			}
			for _, e := range p.Files {
				r.edited[e.File.Name] = e
			}
			after, _ := r.load() // To has loaded it
			if now := check.Project(after.Project); len(now) > problems+len(p.Doubts) {
				t.Errorf("%s: %v: %v", dir, ref.Symbol, now)
			}
		}
	}
}

func TestANameMayGoBackToWhatItWas(t *testing.T) {
	files := sketch.Folder("script.txt", "[coins = 1]", "weft.json", `{"renamed": {"variables": {"gold": "coins"}}}`)
	p, err := plan(t, files, refs.Symbol{Kind: refs.Global, Name: "coins"}, "gold")
	if err != nil || p.Files[1].Text() != `{"renamed": {"variables": {"coins": "gold"}}}` {
		t.Errorf("%v, %v", p.Files[1].Text(), err)
	}
}
