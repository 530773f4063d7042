package storyflow_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
)

// Each operand is tried inline and on a wire, since constants are lowered to other instructions.
func TestBinaryNodes(t *testing.T) {
	type row struct {
		kind string
		x, y any
		want string
	}
	for types, rows := range map[[2]string][]row{
		{"boolean", "boolean"}: {
			{"andBool", true, true, "true"}, {"andBool", true, false, "false"}, {"orBool", false, true, "true"}, {"orBool", false, false, "false"},
			{"equalBool", false, false, "true"}, {"equalBool", true, false, "false"},
		},
		{"integer", "integer"}: {
			{"plus", 1 << 53, 1, "9007199254740993"}, {"minus", 2, 5, "-3"}, {"multiply", -4, 5, "-20"}, {"random", 4, 4, "4"},
			{"divide", -7, 2, "-3"}, {"divide", 7, 0, "0"}, {"divide", math.MinInt64, -1, "-9223372036854775808"},
			{"modulo", -7, 4, "-3"}, {"modulo", 7, -4, "3"}, {"modulo", 7, 0, "0"}, {"plus", nil, nil, "0"},
		},
		{"integer", "boolean"}: {
			{"greaterThan", 2, 1, "true"}, {"greaterThan", 2, 2, "false"}, {"greaterThanOrEqual", 2, 2, "true"}, {"greaterThanOrEqual", -1, 2, "false"},
			{"lessThan", -1, 2, "true"}, {"lessThan", 2, 2, "false"}, {"lessThanOrEqual", 2, 2, "true"}, {"lessThanOrEqual", 3, 2, "false"},
			{"equalInt", 2, 2, "true"}, {"equalInt", 2, 3, "false"},
		},
		{"float", "float"}: {
			{"plusFloat", 0.1, 0.2, "0.3"}, {"minusFloat", 1, 2.5, "-1.5"}, {"multiplyFloat", 1.5, 2, "3"}, {"randomFloat", 1.5, 1.5, "1.5"},
			{"divideFloat", 7, 2, "3.5"}, {"divideFloat", 7, 0, "0"}, {"moduloFloat", -7.5, 2, "-1.5"}, {"moduloFloat", 7.5, 0, "0"},
		},
		{"float", "boolean"}: {
			{"greaterThanFloat", 2.5, 2, "true"}, {"greaterThanFloat", 2, 2, "false"}, {"greaterThanOrEqualFloat", 2, 2, "true"}, {"greaterThanOrEqualFloat", 1.5, 2, "false"},
			{"lessThanFloat", 1.5, 2, "true"}, {"lessThanFloat", 2, 2, "false"}, {"lessThanOrEqualFloat", 2, 2, "true"}, {"lessThanOrEqualFloat", 2.5, 2, "false"},
			{"equalFloat", 1e7, 1e7 + 1, "true"}, {"equalFloat", 1, 1.00001, "false"}, {"equalFloat", 0, 0, "true"},
		},
		{"string", "string"}: {{"concatenateString", "é", "{x}", "é{x}"}, {"concatenateString", 1, 2, "12"}},
		{"string", "boolean"}: {
			{"equalString", "a", "a", "true"}, {"equalString", "a", "A", "false"},
			{"containsString", "ferry", "err", "true"}, {"containsString", "err", "ferry", "false"}, {"containsString", "", "", "true"},
		},
		{"enum", "boolean"}: {{"equalEnum", "a", "a", "true"}, {"equalEnum", "a", "b", "false"}},
	} {
		for _, row := range rows {
			x, y := global("x", types[0], row.x), global("y", types[0], row.y)
			for wires := range 4 {
				op := n(row.kind, "value1", row.x, "value2", row.y)
				if wires&1 != 0 {
					op.with("value1", row.y).in(x.pin()+"1", x.get())
				}
				if wires&2 != 0 {
					op.with("value2", row.x).in(y.pin()+"2", y.get())
				}
				gives(t, op, types[1], row.want, x, y)
			}
		}
	}
}

func TestUnaryNodes(t *testing.T) {
	for _, row := range []struct {
		kind, from, to string
		want           map[any]string
	}{
		{"notBool", "boolean", "boolean", map[any]string{true: "false", false: "true"}},
		{"booleanToInt", "boolean", "integer", map[any]string{true: "1", false: "0"}},
		{"booleanToFloat", "boolean", "float", map[any]string{true: "1", false: "0"}},
		{"intToBoolean", "integer", "boolean", map[any]string{-2: "true", 0: "false"}},
		{"floatToBoolean", "float", "boolean", map[any]string{0.1: "true", 0: "false"}},
		{"intToFloat", "integer", "float", map[any]string{-3: "-3"}},
		{"floatToInt", "float", "integer", map[any]string{-0.5: "0", 1.5: "2"}},
		{"intToString", "integer", "string", map[any]string{1234567: "1234567", math.MaxInt64: "9223372036854775807"}},
		{"floatToString", "float", "string", map[any]string{3: "3", 2.0 / 3: "0.666667", -1e-9: "0", 1e15: "1000000000000000"}},
		{"enumToString", "enum", "string", map[any]string{"calm": "calm"}},
		{"stringToInt", "string", "integer", map[any]string{" -12abc": "-12", "3.9": "3", "+4": "4", "x1": "0", "": "0", "-": "0"}},
		{"stringToFloat", "string", "float", map[any]string{" 1.5kg": "1.5", ".5": "0.5", "2e2": "200", "2e": "2", "1,5": "1", "NaN": "0", "e": "0"}},
		{"toUpperCase", "string", "string", map[any]string{"straße é": "STRASSE É"}},
		{"toLowerCase", "string", "string", map[any]string{"ÉI": "éi"}},
		{"lengthString", "string", "integer", map[any]string{"é😀": "3", "": "0"}},
	} {
		for input, want := range row.want {
			x := global("x", row.from, input)
			gives(t, n(row.kind, "value", input), row.to, want)
			gives(t, n(row.kind).in(x.pin(), x.get()), row.to, want, x)
		}
	}
}

// families has two values of each type, and its zero as it prints.
var families = []struct {
	t    string
	a, b any
	zero string
}{
	{"boolean", false, true, "false"}, {"integer", 7, -2, "0"}, {"float", 0.5, 2, "0"}, {"string", "a", "b", ""}, {"enum", "a", "b", ""},
	{"image", "a.png", "b.png", ""}, {"audio", "a.ogg", "b.ogg", ""}, {"character", hero, dog, ""}, {"dataAsset", "sword", "sabre", ""},
}

func TestVariableNodes(t *testing.T) {
	for _, f := range families {
		for _, isGlobal := range []bool{false, true} {
			x, y, z := local("x", f.t, f.a, "global", isGlobal), global("y", f.t, nil), global("z", f.t, nil)
			write := x.set(f.b)
			main := steps(y.from(x.get()), write, z.from(write), end())
			e := exportOf(main, x, y, z)
			if !isGlobal {
				e = exportOf(main.locals(x), y, z)
			}
			play(t, e).has("y", f.zero).shows().has("x", fmt.Sprint(f.b)).has("y", fmt.Sprint(f.a)).has("z", fmt.Sprint(f.b))
		}
	}
}

func TestArrayNodes(t *testing.T) {
	for _, f := range families {
		t.Run(f.t, func(t *testing.T) {
			list, one := global("list", f.t+"[]", []any{f.a, f.b, f.b}), global("one", f.t+"[]", []any{f.a})
			of := func(v variable, kind string, fields ...any) *node {
				return n(strings.Replace(kind, "X", spelling[f.t], 1), fields...).in(v.pin()+"2", v.get())
			}
			a, b := fmt.Sprint(f.a), fmt.Sprint(f.b)
			gives(t, of(list, "arrayLengthX"), "integer", "3", list)
			gives(t, of(list, "getXArrayElement", "value", 1), f.t, b, list)
			gives(t, of(list, "getXArrayElement").in("integer-2", integer(2)), f.t, b, list)
			gives(t, of(list, "getXArrayElement", "value", 3), f.t, f.zero, list)
			gives(t, of(list, "getXArrayElement", "value", -1), f.t, f.zero, list)
			gives(t, of(one, "getRandomXArrayElement"), f.t, a, one)
			gives(t, n("getRandom"+spelling[f.t]+"ArrayElement"), f.t, f.zero)
			gives(t, of(list, "findInXArray", "value", f.b), "integer", "1", list)
			gives(t, of(one, "findInXArray", "value", f.b), "integer", "-1", one)
			gives(t, of(one, "arrayContainsX", "value", f.a), "boolean", "true", one)
			gives(t, of(one, "arrayContainsX", "value", f.b), "boolean", "false", one)

			for change, want := range map[*node][]any{
				of(list, "addToXArray", "value", f.a):                    {a, b, b, a},
				of(list, "removeFromXArray", "value", 1):                 {a, b},
				of(list, "removeFromXArray", "value", -1):                {a, b, b},
				of(list, "setXArrayElement", "value1", 2, "value2", f.a): {a, b, a},
				of(list, "setXArrayElement", "value1", 3, "value2", f.a): {a, b, b},
				of(list, "clearXArray"):                                  {},
			} {
				play(t, exportOf(steps(change, one.from(change), end()), list, one)).shows().has("list", fmt.Sprint(want)).has("one", fmt.Sprint(want))
			}

			loop := each(list)
			loop.on("loopBody", of(one, "addToXArray").in(f.t+"-3", loop, f.t+"-element"))
			play(t, exportOf(steps(loop, end()), list, one)).shows().has("one", fmt.Sprint([]any{a, a, b, b}))
		})
	}
}

func TestOnlyTheVariableOnTheWireIsChanged(t *testing.T) {
	list, out := local("list", "integer[]", []int{1}), local("out", "integer[]", nil)
	first := n("addToIntArray", "value", 2).in("integer-array-2", list.get())
	second := n("addToIntArray", "value", 3).in("integer-array-2", first)
	play(t, exportOf(steps(first, second, out.from(second), end()).locals(list, out))).shows().has("list", "[1 2]").has("out", "[1 2 3]")
}

func TestArraySearchesAllowForRounding(t *testing.T) {
	list := global("list", "float[]", []float64{0.3})
	gives(t, n("arrayContainsFloat").in("float-array-1", list.get()).in("float-2", n("plusFloat", "value1", 0.1, "value2", 0.2)), "boolean", "true", list)
}

// onMap is a node that reads or changes a map like m, which comes from source.
func onMap(kind string, m variable, tag string, source *node, fields ...any) *node {
	return n(kind, "keyType", m["keyType"], "valueType", m["valueType"]).with(fields...).in(m.pin()+tag, source)
}

func TestMapNodes(t *testing.T) {
	for k, keys := range map[string][]any{"string": {"z", "a", "m"}, "integer": {9, 1, 5}, "enum": {"z", "a", "m"}} {
		for _, f := range families {
			t.Run(k+" to "+f.t, func(t *testing.T) {
				m := global("m", "map", entries(keys[0], f.a, keys[1], f.b), "keyType", k, "valueType", f.t)
				read := func(kind string, fields ...any) *node { return onMap(kind, m, "1", m.get(), fields...) }
				gives(t, read("mapSize"), "integer", "2", m)
				gives(t, read("mapKeys"), k+"[]", fmt.Sprint(keys[:2]), m)
				gives(t, read("mapValues"), f.t+"[]", fmt.Sprint([]any{f.a, f.b}), m)
				gives(t, read("hasMapKey", "key", keys[1]), "boolean", "true", m)
				gives(t, read("hasMapKey", "key", keys[2]), "boolean", "false", m)
				for key, want := range map[any][2]string{keys[1]: {fmt.Sprint(f.b), "true"}, keys[2]: {f.zero, "false"}} {
					got, valid, lookup := global("got", f.t, f.b), global("valid", "boolean", nil), read("getMapValue", "key", key)
					main := steps(got.from(lookup, f.t+"-value"), valid.from(lookup, "boolean-isValid"), end())
					play(t, exportOf(main, m, got, valid)).shows().has("got", want[0]).has("valid", want[1])
				}

				change := func(kind string, fields ...any) *node { return onMap(kind, m, "2", m.get(), fields...) }
				entry := func(i int, v any) string { return fmt.Sprintf("%v:%v", keys[i], v) }
				for step, want := range map[*node][]string{
					change("setMapValue", "key", keys[0], "value", f.b): {entry(0, f.b), entry(1, f.b)},
					change("setMapValue", "key", keys[2], "value", f.a): {entry(0, f.a), entry(1, f.b), entry(2, f.a)},
					change("removeMapKey", "key", keys[0]):              {entry(1, f.b)},
					change("clearMap"):                                  {},
					m.node("set"):                                       {entry(0, f.a), entry(1, f.b)},
				} {
					play(t, exportOf(steps(step, end()), m)).shows().has("m", fmt.Sprint(want))
				}

				copied, loop := m.with("id", "var_c", "name", "c", "value", nil), onMap("forEachMap", m, "map", m.get())
				loop.on("loopBody", change("clearMap"), onMap("setMapValue", m, "2", copied.get()).in(k+"-3", loop, k+"-key").in(f.t+"-4", loop, f.t+"-value"))
				play(t, exportOf(steps(loop, end()), m, copied)).shows().has("c", fmt.Sprint([]string{entry(0, f.a), entry(1, f.b)})).has("m", "[]")
			})
		}
	}
}

func put(source *node, key string, v int) *node {
	return onMap("setMapValue", table(""), "2", source, "key", key, "value", v)
}

func TestMapAliases(t *testing.T) {
	shared, mine := table("shared"), table("mine").with("global", false)
	first := put(mine.get(), "a", 1)
	main := steps(mine.from(shared.get()), first, put(first, "b", 2), say("chained", "go").
		on("go", call("idle"), put(shared.get(), "c", 3), say("called", "go").
			on("go", call("meddle"), put(mine.get(), "e", 5), end())))
	e := exportOf(main.locals(mine), shared).with("idle.json", steps(end()), "meddle.json", steps(put(shared.get(), "d", 4), end()))
	save, err := play(t, e).shows("chained", "[go]").has("shared", "[a:1 b:2]").Save()

	r := load(t, e, nil, headless).must(err)
	r.must(r.Load(save)).story = r.Stories()[0]
	r.pick("go").shows("called", "[go]").has("mine", "[a:1 b:2 c:3]")
	r.pick("go").shows().has("mine", "[a:1 b:2 c:3 e:5]").has("shared", "[a:1 b:2 c:3 d:4]")
}

func TestMapsAreCopiedIntoAndOutOfCallsAndCharacters(t *testing.T) {
	m, out := table("m", "a", 1), table("out")
	arg, result := table("arg").with("global", false, "isInput", true), table("result").with("global", false, "isOutput", true)
	sub := call("sub", arg, result).in("map-param-p-arg", m.get())
	spoil := onMap("clearMap", m, "2", sub)
	spoil.inputs[0].otherPin = "map-string-integer-out-p-result"
	debts := func() *node { return ofHero("get", "debts", "map").with("keyType", "string", "valueType", "integer") }
	main := steps(sub, spoil, out.from(sub, "map-string-integer-out-p-result"), put(debts(), "x", 1), say("stop", "go").on("go", out.from(debts()), end()))
	callee := steps(put(arg.get(), "b", 2), result.from(arg.get()), end()).locals(arg, result)
	play(t, exportOf(main, m, out).withCast().with("sub.json", callee)).shows("stop", "[go]").has("m", "[a:1]").has("out", "[a:1 b:2]").
		pick("go").shows().has("out", "[inn:3]")
}

func TestAMapOfACharacterIsCopiedForAReaderThatKeepsIt(t *testing.T) {
	out, size := table("out"), global("size", "integer", 0)
	for _, debts := range []*node{ofHero("get", "debts", "map"), ofHero("get", "debts", "map").in("character-character-input", words(hero))} {
		debts.with("keyType", "string", "valueType", "integer")
		main := steps(out.from(debts), put(out.get(), "x", 1), put(debts, "y", 1), size.from(onMap("mapSize", out, "1", debts)), end())
		play(t, exportOf(main, out, size).withCast()).shows().has("out", "[inn:3 x:1]").has("size", "1")
	}
}

func TestLookingIntoACharactersMapAndChangingItsArrayAllocateNothing(t *testing.T) {
	size, who := global("size", "integer", 0), global("who", "character", hero)
	count := func(debts *node) *node {
		return size.from(onMap("mapSize", table(""), "1", debts.with("keyType", "string", "valueType", "integer")))
	}
	menu := say("Again?", "go")
	menu.on("go", count(ofHero("get", "debts", "map")), count(ofHero("get", "debts", "map").in("character-character-input", who.get())),
		n("setStringArrayElement", "value2", "map").in("string-array-2", ofHero("get", "bag", "string[]")), menu)
	r := load(t, exportOf(steps(menu), size, who).withCast(), nil, weft.Options{History: weft.Off, Backlog: weft.Off}).start("").pick("go").shows("Again?", "[go]")
	if got := testing.AllocsPerRun(100, func() {
		for r.must(r.story.Pick(0)); r.Next() != nil; {
		}
	}); got != 0 {
		t.Errorf("a pick allocates %v times", got)
	}
	if got := show(r.has("size", "1").Character(hero, "bag")) + show(r.project.NewGame(headless).Character(hero, "bag")); got != "[map][rope]" {
		t.Errorf("the bags of this game and a new one are %s", got)
	}
}

func TestCharacterNodes(t *testing.T) {
	out, bag := global("out", "integer", 0), global("bag", "string[]", nil)
	hp := func() *node { return ofHero("get", "hp", "integer") }
	for source, want := range map[*node]string{
		hp(): "10", hp().with("characterId", "da_dog"): "4", hp().with("characterId", "da_gone"): "10",
		hp().in("character-character-input", ofHero("get", "Friend", "character")): "4",
		hp().in("character-character-input", words("da_dog")):                      "4",
		hp().in("character-character-input", words("")):                            "10",
	} {
		play(t, exportOf(steps(out.from(source), end()), out).withCast()).shows().has("out", want)
	}
	main := steps(
		ofHero("set", "hp", "integer").with("value", 3), out.from(hp()),
		n("addToStringArray", "value", "map").in("string-array-2", ofHero("get", "bag", "string[]")), bag.from(ofHero("get", "bag", "string[]")),
		ofHero("set", "luck", "integer").with("value", 1), ofHero("set", "hp", "integer").with("characterPath", "nobody.sfc"), end())
	r := play(t, exportOf(main, out, bag).withCast()).shows("warning eval", "warning eval").has("out", "3").has("bag", "[rope map]")
	if !r.Character(hero, "luck").IsNull() {
		t.Error("a write made a variable")
	}
}

func TestDataAssetNodes(t *testing.T) {
	held, names := global("held", "dataAsset", "sabre"), global("names", "string[]", nil)
	write := func(asset string, v int) *node {
		return ofAsset("set", asset, "damage", "integer").in("integer-2", integer(v))
	}
	report := func() *node { return say("{w.damage} {s.damage} {held.damage}") }
	main := steps(
		say("{w.label} {held.label} {held.code} {held.edge} {w.edge}"), report(), write("weapon", 2), report(), write("sword", 3), report(), write("sabre", 4), report(),
		n("addToIntArray", "value", 2).in("integer-array-2", ofAsset("get", "sword", "runes", "integer[]")),
		names.from(n("getDataAssetVariableNames").in("dataAsset-asset", held.get())),
		ofAsset("set", "sword", "damage", "integer").with("value", 9), ofAsset("set", "sword", "damage", "float").in("float-2", integer(9)),
		write("axe", 9), report(), end())
	r := play(t, exportOf(main, held, names, global("w", "dataAsset", "weapon"), global("s", "dataAsset", "sword")).withArms()).
		shows("Weapon Sword k1 0.5 {w.edge}", "1 1 7", "2 2 7", "2 3 7", "2 3 4", "warning bad_wire", "warning eval", "warning eval", "2 3 4").
		has("names", "[damage label code runes edge]")
	if got := show(r.Character("weapon", "runes")) + show(r.Character("sabre", "runes")); got != "[1][1 2]" {
		t.Errorf("the runes are %s", got)
	}
}

func TestRandomNodesCoverTheirRange(t *testing.T) {
	list, out := global("list", "integer[]", []int{1, 2, 3}), global("out", "integer", 0)
	weighted := n("randomBranch", "options", []obj{{"id": "a"}, {"id": "z", "weight": 5}, {"id": "b", "weight": 2}, {"id": "c", "weight": 0}}).
		in("integer-z", integer(-1)).in("integer-c", integer(1)).on("a", out.set(1)).on("b", out.set(2)).on("c", out.set(3)).on("z", out.set(9))
	for name, step := range map[string]*node{
		"integer": out.from(n("random", "value1", 3, "value2", 1)),
		"float":   out.from(n("floatToInt").in("float-", n("randomFloat", "value1", 3.4, "value2", 0.6))),
		"element": out.from(n("getRandomIntArrayElement").in("integer-array-1", list.get())),
		"branch":  weighted,
	} {
		r := load(t, exportOf(steps(step), list, out), nil, weft.Options{Seed: 1})
		var seen []int64
		for range 100 {
			seen = append(seen, r.start("").shows().Get("out").Int())
		}
		slices.Sort(seen)
		if !slices.Equal(slices.Compact(seen), []int64{1, 2, 3}) {
			t.Errorf("%s gave %v", name, slices.Compact(slices.Clone(seen)))
		}
	}
}

func TestARollIsKeptUntilSomethingHappens(t *testing.T) {
	a, b, same := global("a", "integer", 0), global("b", "integer", 0), global("same", "boolean", false)
	die := n("random", "value1", 1, "value2", 1<<40)
	main := steps(when(n("equalInt").in("integer-1", die).in("integer-2", die)).on("true", a.from(die), b.from(die), same.from(n("equalInt").in("integer-1", a.get()).in("integer-2", b.get())), say("{same}"), end()))
	play(t, exportOf(main, a, b, same)).shows("false")

	coin := n("random", "value1", 0, "value2", 1)
	e := exportOf(steps(when(n("intToBoolean").in("integer-", coin)).on("true", a.from(coin), end()).on("false", a.from(n("minus", "value1", 1).in("integer-2", coin)), end())), a)
	for seed := range uint64(20) {
		load(t, e, nil, weft.Options{Seed: seed}).start("").shows().has("a", "1")
	}
}
