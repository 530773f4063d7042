package storyflow_test

import "testing"

func TestACharacterArrayNeedsNoFlagOnItsNode(t *testing.T) {
	size, who := local("size", "integer", 0), local("who", "character", hero)
	named, wired := ofHero("get", "bag", "string"), ofHero("get", "bag", "string").in("character-character-input", who.get())
	for _, bag := range []*node{named, wired} {
		length := n("arrayLengthString").in("string-array-1", bag)
		main := steps(size.from(length), say("{size} {Character. Name}").with("character", hero), end()).locals(size, who)
		play(t, exportOf(main).withCast()).shows("Ines: 1 Ines")
	}
}

func TestAPluginSaveWithAnEmptiedCharacterArray(t *testing.T) {
	r := saved(t)
	save := pairs(pluginSave(), "characters", obj{hero: obj{"variables": obj{"bag": local("bag", "String", "", "isArray", false)}}})
	if got := show(r.must(r.ImportStoryFlowSave(encode(save))).Character(hero, "bag")); got != "[]" {
		t.Errorf("the bag is %s", got)
	}
}
