package storyflow_test

import (
	"errors"
	"testing"

	"github.com/weft/weft"
)

func saved(t *testing.T) *run {
	t.Helper()
	menu := say("{gold} {Character.hp}", "a", "b", "c").with("id", "m-1", "character", hero).option(0, "onceOnly", true).option(1, "onceOnly", true)
	e := exportOf(steps(menu), global("gold", "integer", 0), global("kept", "integer", 1), global("title", "string", "hero.name"),
		global("bag", "string[]", []string{"hero.rope"}), global("mood", "enum", "a", "enumValues", []string{"a", "b"}), table("debts", "inn", 1),
		global("rooms", "map", nil, "keyType", "integer", "valueType", "image"), global("notes", "map", entries("x", "hero.rope"), "keyType", "string", "valueType", "string"))
	return load(t, e.withCast().withArms(), nil, headless)
}

func pluginSave(globals ...variable) obj {
	return obj{"version": "1", "globalVariables": byID(globals...)}
}

func TestImportOfAPluginSave(t *testing.T) {
	r := saved(t).start("").pick("a").shows("Ines: 0 10", "[b|c]")
	r.must(r.Set("kept", 2)).must(r.SetCharacter("weapon", "damage", 5)).must(r.SetCharacter(dog, "hp", 1))
	save := pairs(pluginSave(
		global("gold", "Integer", 42), global("gone", "Integer", 1), global("title", "String", "hero.name"), global("bag", "String[]", []string{"egg", "hero.rope"}),
		global("mood", "Enum", "b"), global("debts", "Map", entries("z", 2, "a", 3)), global("rooms", "Map", entries(2, "scar")), global("notes", "Map", entries("x", "hero.rope"))),
		"characters", obj{
			"characters/HERO.sfc": obj{"name": "Captain", "image": "scar", "variables": obj{"hp": local("hp", "Integer", 7), "luck": local("luck", "Integer", 1)}},
			"characters/gone.sfc": obj{"name": "Gone"},
		},
		"usedOnceOnlyOptions", []string{"m-1-b", "9-gone"},
		"dataAssets", obj{"sword": obj{"var_damage": 20, "var_gone": 1}, "axe": obj{"var_damage": 1}})
	r.must(r.ImportStoryFlowSave(encode(save))).shows("Captain: 42 7", "[a|c]")

	own, err := r.Save()
	for _, r := range []*run{r, saved(t)} {
		r.must(err).must(r.Load(own)).has("kept", "2").has("gone", "").has("title", "Ines").has("bag", "[egg rope]").has("mood", "b").
			has("debts", "[z:2 a:3]").has("rooms", "[2:art/scar.png]").has("notes", "[x:rope]")
		for field, want := range map[[2]string]string{{hero, "Image"}: "art/scar.png", {dog, "hp"}: "1", {"weapon", "damage"}: "1", {"sword", "damage"}: "20", {"sabre", "damage"}: "7"} {
			if got := show(r.Character(field[0], field[1])); got != want {
				t.Errorf("%s is %q, want %q", field, got, want)
			}
		}
		r.must(r.SetLanguage("fr")).has("title", "Inès").has("bag", "[egg corde]")
	}
}

func TestABadPluginSaveChangesNothing(t *testing.T) {
	gold := global("gold", "Integer", 42)
	whole := string(encode(pluginSave(gold)))
	for name, save := range map[string]any{
		"empty": "", "cut short": whole[:len(whole)-1], "a list": "[]", "newer": pairs(pluginSave(gold), "version", "2"),
		"older":             obj{"Version": "1.0.0", "GlobalVariables": []obj{}},
		"wrong type":        pluginSave(gold, global("kept", "String", "many")),
		"wrong enum":        pluginSave(gold, global("mood", "Enum", "z")),
		"wrong once-only":   pairs(pluginSave(gold), "usedOnceOnlyOptions", "m-1-b"),
		"wrong characters":  pairs(pluginSave(gold), "characters", []obj{{"name": "Captain"}}),
		"wrong data assets": pairs(pluginSave(gold), "dataAssets", 3),
	} {
		r := saved(t)
		var problem *weft.Diagnostic
		if err := r.ImportStoryFlowSave(encode(save)); !errors.As(err, &problem) || problem.Code != "bad_save" {
			t.Errorf("%s: got %v", name, err)
		}
		r.has("gold", "0")
	}
}

func TestAPluginSaveCannotNameAFileOutsideTheExport(t *testing.T) {
	r := saved(t)
	r.must(r.ImportStoryFlowSave(encode(pairs(pluginSave(global("rooms", "Map", entries(1, "../x.png"))), "characters", obj{hero: obj{"image": "../../x.png"}}))))
	if got := r.has("rooms", "[1:]").Character(hero, "Image").String(); got != "" {
		t.Errorf("the portrait is %q", got)
	}
}
