package storyflow_test

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
)

func TestAnAssetPathThatClimbsOutIsRefused(t *testing.T) {
	for path, want := range map[string]string{
		"../x.png": "", `..\x.png`: "", "a/../../x.png": "", "/x.png": "", `C:\x.png`: "", `\\host\x.png`: "", "file:x.png": "", "..": "",
		"a/../x.png": "build/x.png", "./a..b.png": "build/a..b.png",
	} {
		t.Run(path, func(t *testing.T) {
			face := global("face", "image", "i")
			main := steps(say("line", "stay").with("image", "i", "audio", "i"))
			r := play(t, exportOf(main, face).set("global-variables.json", "assets", obj{"i": obj{"path": path}}).inBuild())
			r.pull()
			if stage := r.waits(weft.WaitPick).has("face", want).Stage(); stage.Background != want || stage.Audio.Name != want {
				t.Errorf("the stage is %+v", stage)
			}
			problems := r.project.Problems()
			if refused := len(problems) > 0 && problems[0].Code == "bad_asset" && problems[0].File == "build/global-variables.json"; refused != (want == "") {
				t.Errorf("the problems are %v", problems)
			}
		})
	}
}

// refusal returns the error that keeps an export from starting.
func refusal(t *testing.T, e export) *weft.Diagnostic {
	t.Helper()
	var problem *weft.Diagnostic
	if _, err := load(t, e, nil, headless).Start(""); !errors.As(err, &problem) || problem.Code != "syntax" {
		t.Fatalf("got %v, want a syntax error", err)
	}
	return problem
}

func TestATruncatedFileIsNamed(t *testing.T) {
	for name, file := range sample() {
		whole := string(encode(file))
		for cut := 0; cut < len(whole) && name != "sub.json"; cut += 1 + len(whole)/25 {
			if d := refusal(t, sample().with(name, whole[:cut])); d.File != name {
				t.Errorf("%s cut at %d: the error is %v", name, cut, d)
			}
		}
	}
	if d := refusal(t, sample().with("main.json", `{"nodes": {"0": {"type": "start"}, "n7": {"type": "dia`)); d.Node != "n7" {
		t.Errorf("the error names the node %q", d.Node)
	}
}

func TestAHandEditIsNamed(t *testing.T) {
	inNode := func(fields string) string { return `{"nodes": {"0": {"type": "start"}, "n7": ` + fields + `}}` }
	for _, row := range []struct{ file, text, node string }{
		{"main.json", inNode(`{"type": "end",}`), "n7"},
		{"main.json", inNode(`{"type": "end", "type": "start"}`), "n7"},
		{"main.json", inNode(`"end"`), "n7"},
		{"main.json", inNode(`{"type": ["end"]}`), "n7"},
		{"main.json", inNode(`{"type": "dialogue", "text": ["a"]}`), "n7"},
		{"main.json", inNode(`{"type": "dialogue", "choices": {"id": "a"}}`), "n7"},
		{"main.json", inNode(`{"type": "dialogue", "choices": ["a"]}`), "n7"},
		{"main.json", inNode(`{"type": "getInt", "isGlobal": "true"}`), "n7"},
		{"main.json", inNode(`{"type": "runScript", "scriptInterface": {"parameters": "x"}}`), "n7"},
		{"main.json", `{"nodes": [], "connections": []}`, ""},
		{"main.json", `{"nodes": {}, "connections": {}}`, ""},
		{"main.json", `{"nodes": {}, "connections": ["0-1"]}`, ""},
		{"main.json", `{"nodes": {}, "variables": {"v": 5}}`, ""},
		{"main.json", `{"nodes": {}, "strings": {"greeting": "Hello"}}`, ""},
		{"global-variables.json", `[]`, ""},
		{"global-variables.json", `{"variables": {"v": {"name": "gold", "type": "integer", "isArray": "no"}}}`, ""},
		{"characters.json", `{"characters": {"a.sfc": "Ines"}}`, ""},
		{"data-assets.json", `{"dataAssets": 1}`, ""},
	} {
		t.Run(row.text, func(t *testing.T) {
			if d := refusal(t, sample().with(row.file, row.text)); d.File != row.file || d.Node != row.node || d.Line != 1 {
				t.Errorf("the error is %v, at node %q", d, d.Node)
			}
		})
	}
}

func TestAValueOfTheWrongTypeIsReported(t *testing.T) {
	x := global("x", "integer", 1)
	r := play(t, exportOf(steps(x.set("lots").with("id", "n7"), say("{x} {y}"), end()), x, global("y", "float", "1,5"))).shows("warning bad_argument", "0 0")
	if d := r.problems[0]; d.File != "main.json" || d.Node != "n7" || !strings.Contains(d.Message, "lots") {
		t.Errorf("the warning is %v, at node %q", d, d.Node)
	}
	if problems := r.project.Problems(); len(problems) != 2 || problems[0].File != "global-variables.json" {
		t.Errorf("the problems are %v", problems)
	}
}

// sample is an export with a little of everything.
func sample() export {
	x, list, m, who := global("x", "integer", 1), local("list", "integer[]", []int{1, 2}), table("m", "a", 1), global("who", "character", hero)
	arg, out, mood := local("arg", "integer[]", nil, "isInput", true), local("out", "float", 0, "isOutput", true), local("mood", "enum", "a", "enumValues", []string{"a", "b"})
	loop, keys, sum := each(list), onMap("forEachMap", m, "map", m.get()), n("plus").in("integer-1", x.get()).in("integer-2", n("random", "value2", 3))
	sub := call("sub", arg, out).in("integer-array-param-p-arg", list.get())
	loop.on("loopBody", n("addToIntArray").in("integer-array-2", list.get()).in("integer-3", loop, "integer-element"), put(m.get(), "b", 2))
	keys.on("loopBody", x.from(onMap("getMapValue", m, "1", m.get()).in("string-2", keys, "string-key"), "integer-value"))
	menu := say("k", "a", "b", "c").with("character", hero, "tags", []string{"t"}, "textBlocks", []obj{{"id": "t", "text": "{who.Friend.hp}"}}).
		option(0, "onceOnly", true).option(2, "inputType", "string").in("boolean-b", n("lessThan").in("integer-1", sum).in("integer-2", n("multiply", "value2", 2).in("integer-1", sum))).
		on("a", sub.on("exit-e", out.from(sub, "float-out-p-out"), flow("f"))).
		on("b", ofHero("set", "hp", "integer").in("character-character-input", who.get()).in("integer-input", ofAsset("get", "sabre", "damage", "integer")))
	main := steps(loop, keys, mood.from(n("intToEnum").in("integer-", sum)), n("switchOnEnumValue").in("enum-1", mood.get()).on("", menu)).
		and(entry("f"), n("randomBranch", "options", []obj{{"id": "r", "weight": 2}}).on("r", n("setBackgroundImage", "value", "face"), flow("start"))).
		locals(list, out, mood).with("strings", obj{"en": obj{"k": "{x} {out}"}})
	callee := steps(out.from(n("intToFloat").in("integer-", n("arrayLengthInt").in("integer-array-", arg.get()))), say("sub"), flow("e")).locals(arg, out).with("flows", exits("e"))
	return exportOf(main, x, m, who).withCast().withArms().with("sub.json", callee)
}

// spot is a member of an object, or an element of a list, that a mutation can replace.
type spot struct {
	key   string
	value any
	set   func(any)
}

func spots(doc any, into []spot) []spot {
	switch doc := doc.(type) {
	case obj:
		for _, key := range slices.Sorted(maps.Keys(doc)) {
			into = spots(doc[key], append(into, spot{key, doc[key], func(v any) { doc[key] = v }}))
		}
	case []any:
		for i := range doc {
			into = spots(doc[i], append(into, spot{"", doc[i], func(v any) { doc[i] = v }}))
		}
	}
	return into
}

// mutate edits an export: mostly by giving a key the value that it has elsewhere, which keeps it loadable and crosses its types and wires.
func mutate(e export, random *rand.Rand) {
	var all []spot
	for _, name := range slices.Sorted(maps.Keys(e)) {
		var doc any
		_ = json.Unmarshal(encode(e[name]), &doc) // it was just encoded
		e[name], all = doc, spots(doc, all)
	}
	odd := []any{nil, true, -1, 1e300, 0.5, "", "-", obj{}, []any{}, []any{nil}}
	for range 1 + random.IntN(8) {
		target := all[random.IntN(len(all))]
		alike := slices.DeleteFunc(slices.Clone(all), func(s spot) bool { return s.key != target.key })
		v := alike[random.IntN(len(alike))].value
		if random.IntN(8) == 0 {
			v = odd[random.IntN(len(odd))]
		}
		target.set(json.RawMessage(must(json.Marshal(v))))
	}
	for _, s := range all { // a handle holds its node's id, so it follows an edit of that
		if c, ok := s.value.(obj); ok && c["sourceHandle"] != nil {
			rehandle(c, "source")
			rehandle(c, "target")
		}
	}
}

func rehandle(connection obj, side string) {
	var id, handle string
	if json.Unmarshal(must(json.Marshal(connection[side])), &id) == nil && json.Unmarshal(must(json.Marshal(connection[side+"Handle"])), &handle) == nil {
		if parts := strings.SplitN(handle, "-", 3); len(parts) == 3 {
			connection[side+"Handle"] = side + "-" + id + "-" + parts[2]
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A hang would be a story that outruns its budget, and so the count of events.
func FuzzEditedExport(f *testing.F) {
	for seed := range uint64(400) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		e, random := sample(), rand.New(rand.NewPCG(seed, 0))
		mutate(e, random)
		r := load(t, e, nil, weft.Options{Seed: seed, Changes: seed%2 == 0, History: 5, Limits: weft.Limits{StorySteps: 2000}})
		story, err := r.Start("")
		for turn := 0; err == nil && story.Active() && turn < 12; turn++ {
			for count := 0; r.Next() != nil; count++ {
				if count > 100_000 {
					t.Fatal("the story does not stop")
				}
			}
			switch options := story.Options(); {
			case turn == 3:
				r.must(r.Load(must(r.Save())))
			case turn == 6 && story.CanGoBack():
				r.must(story.Back())
			case len(options) > 0:
				r.must(story.Pick(random.IntN(len(options))))
			default:
				story.Advance()
			}
		}
	})
}

func TestTheSampleRunsClean(t *testing.T) {
	r := play(t, sample()).pick("a").shows("sub", "Ines: 2 4", "[b|c]")
	if problems := r.project.Problems(); len(problems) > 0 {
		t.Error(problems)
	}
}
