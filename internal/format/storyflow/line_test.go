package storyflow_test

import (
	"reflect"
	"testing"

	"github.com/weft/weft"
)

func TestInterpolation(t *testing.T) {
	globals := []variable{
		global("x", "integer", 1), global("my gold", "float", 2.50), global("名", "string", "{x}"), global("mood", "enum", "calm"), global("list", "integer[]", nil),
		global("face", "image", "face"), global("Player", "character", hero), global("Nobody", "character", ""), global("a.b", "integer", 5), table("m"),
	}
	const unresolved = "{list} {m} {face} {Player} {X} { } {} {x + 1} {@b} {Nobody.Name} {Character.Image} {Character.bag} {Character.luck} {x.y} {x"
	for text, want := range map[string]string{
		"{x} { my gold } {名} {mood} {a.b}":              "7 2.5 {x} calm 5",
		`\{x} [wait 1] {{x}}`:                           `\7 [wait 1] {{x}}`,
		unresolved:                                      unresolved,
		"{Character.NAME} {Character.hp} {Player.mood}": "Ines 10 calm",
		"{Player.Friend.Name} {Character.Friend.hp}":    "Dog dotted",
		"{Player.Best.Friend.hp}":                       "4",
	} {
		main := steps(say(text).with("character", hero), end()).locals(local("x", "integer", 7))
		play(t, exportOf(main, globals...).withCast()).shows("Ines: " + want)
	}
}

func TestSpeakers(t *testing.T) {
	line := func(fields ...any) *node { return say("{Character.Name}").with(fields...) }
	main := steps(line(), line("character", "nobody.sfc"), line("character", hero, "characterRefId", "da_dog"), line("character", hero, "characterRefId", "da_gone"),
		line("character", hero, "characterUseVarInput", true).in("character-character-input", words(dog)), end())
	play(t, exportOf(main).withCast()).shows("{Character.Name}", "{Character.Name}", "Dog: Dog", "Ines: Ines", "Dog: Dog")
}

func TestTitleBlocksAndPortrait(t *testing.T) {
	line := say("text", "go").with("title", "Day {day}", "character", hero, "textBlocks", []obj{{"id": "a", "text": "hidden"}, {"id": "b", "text": "{day}"}, {"id": "c", "text": "shown"}}).
		in("boolean-a", n("notBool", "value", true)).in("boolean-c", n("notBool"))
	got, _ := play(t, exportOf(steps(line), global("day", "integer", 3)).withCast().inBuild()).shows("Ines: text", "[go]").story.Line()
	want := weft.Line{Speaker: "Ines", Text: "text", Character: hero, Title: "Day 3", Portrait: "build/art/ines.png", Blocks: []string{"3", "shown"}}
	got.Spans = nil
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestOnceOnlyOptionsOutliveAStory(t *testing.T) {
	r := play(t, exportOf(steps(say("menu", "once", "bye").option(0, "onceOnly", true).on("bye", end()))))
	r.pick("once").shows("menu", "[bye]").pick("bye").shows().start("").shows("menu", "[bye]")
	r.Reset(weft.Progress)
	r.shows("menu", "[once|bye]")
}

func TestALineGoesOnOnceItsOptionsAreUsedUp(t *testing.T) {
	count := global("count", "integer", 0)
	menu := func() *node { return say("{count}", "a").option(0, "onceOnly", true).on("a", count.add(1)) }
	play(t, exportOf(steps(menu(), say("after"), end()), count)).pick("a").shows("1", "after")
	play(t, exportOf(steps(menu(), count.add(10)), count)).pick("a").shows("1").waits(weft.Ended).has("count", "11")
	play(t, exportOf(steps(menu()), count)).pick("a").shows().waits(weft.Ended)
}

func TestMediaAndTags(t *testing.T) {
	sky := local("sky", "image", "i2")
	main := steps(
		n("setBackgroundImage").in("image-image-input", sky.get()), n("playAudio", "value", "a1", "audioLoop", true), say("kept"),
		say("cleared").with("imageReset", true, "audioReset", true), say("wired").with("imageUseVarInput", true).in("image-image-input", sky.get()),
		say("menu", "stay", "go").with("image", "i1", "imageReset", true, "audio", "a1", "tags", []string{"shake", "flash"}).on("go", call("sub"), end()),
	).locals(sky).with("assets", obj{"i1": obj{"path": "inn.png"}, "i2": obj{"path": `art\sky.png`}, "a1": obj{"path": "rain.ogg"}})
	sub := steps(say("other").with("image", "i1"), end()).with("assets", obj{"i1": obj{"path": "cave.png"}})
	play(t, exportOf(main).with("sub.json", sub), weft.EventCommand).
		shows("bg art/sky.png", "audio rain.ogg", "kept", "bg", "audio", "cleared", "bg art/sky.png", "wired", "bg inn.png", "audio rain.ogg", "menu", "tag shake", "tag flash", "[stay|go]").
		pick("stay").shows("menu", "[stay|go]").pick("go").shows("bg cave.png", "other", "audio")
}

func TestALineCanWaitForItsAudio(t *testing.T) {
	spoken := func(text string, fields ...any) *node {
		return say(text).with("audio", "v.ogg", "audioAdvanceOnEnd", true).with(fields...)
	}
	main := steps(spoken("held"), spoken("skippable", "audioAllowSkip", true), spoken("looping", "audioLoop", true), say("last"))
	r := load(t, exportOf(main), nil, weft.Options{Audio: true}).start("").shows("held").advance().shows()
	r.story.ClipEnded()
	r.shows("skippable").advance().shows("looping").story.ClipEnded()
	r.shows().advance().shows("last")
}

func TestInputOptions(t *testing.T) {
	age := global("age", "integer", 0)
	form := say("{age}", "age", "side", "ok").option(0, "inputType", "integer", "defaultValue", 18).
		option(1, "inputType", "enum", "enumValues", []string{"port", "starboard"}).option(2, "inputType", "button")
	form.on("age", age.from(form, "integer-value-age")).on("ok", end())
	r := play(t, exportOf(steps(form), age)).shows("0", "[age|side|ok]")
	if o := r.story.Options(); o[0].Input != "integer" || o[0].Value.Int() != 18 || o[2].Input != "" {
		t.Errorf("the options are %+v", o)
	}
	for index, v := range []any{"old", "aft", 1} {
		if r.story.SetOption(index, v) == nil {
			t.Fatalf("option %d took %v", index, v)
		}
	}
	r.must(r.story.SetOption(0, 40)).shows("40", "[age|side|ok]").must(r.story.SetOption(1, "port")).shows("40", "[age|side|ok]")
}

func TestLanguages(t *testing.T) {
	item, copied, typed, extra := global("item", "string", "item"), local("copied", "string", ""), local("typed", "string", ""), local("extra", "string", "extra")
	main := steps(copied.from(item.get()), typed.set("item"), say("line", "only").with("character", hero)).locals(copied, typed, extra).
		with("strings", obj{
			"en": obj{"line": "{item}, {copied}, {typed}, {extra}", "only": "English"},
			"fr": obj{"line": "{extra}; {item}; {copied}; {typed}", "extra": "en plus"},
		})
	e := exportOf(main, item).withCast().set("global-variables.json", "strings", obj{"en": obj{"item": "key"}, "fr": obj{"item": "overruled"}}).
		with("localization.json", obj{"sourceLanguage": "en", "languages": []obj{{"code": "fr"}}, "strings": obj{"fr": obj{"item": "clé", "only": ""}}})
	r := play(t, e).shows("Ines: key, key, key, extra", "[English]")
	r.must(r.SetLanguage("FR")).shows("Inès: en plus; clé; key; key", "[English]")
	if r.SetLanguage("de") == nil || r.Language() != "fr" || r.Localize("item") != "clé" || r.Localize("absent") != "absent" {
		t.Errorf("in %s, item is %q", r.Language(), r.Localize("item"))
	}
	r.start("").shows("Inès: en plus; clé; clé; clé", "[English]")
}

func TestRollback(t *testing.T) {
	gold := global("gold", "integer", 0)
	story := func(settings obj) *run {
		main := steps(say("{gold}", "earn").option(0, "onceOnly", true).on("earn", gold.add(1), say("{gold}", "bank").on("bank", n("blockRollback"), say("banked", "x"))))
		return play(t, exportOf(main, gold).set("project.json", "metadata", obj{"dialogueRollback": settings})).pick("earn").shows("1", "[bank]")
	}
	for _, off := range []obj{nil, {"version": 2, "enabled": true}, {"version": 1, "enabled": "true"}} {
		if story(off).story.CanGoBack() {
			t.Errorf("%v turned rollback on", off)
		}
	}
	r := story(obj{"version": 1, "enabled": true})
	if r.must(r.story.Back()).shows("0", "[earn]").pick("earn").pick("bank").shows("banked", "[x]").story.CanGoBack() {
		t.Error("blockRollback left the history")
	}
}
