package storyflow_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
)

// run is a game of an export, and the story that its methods answer.
type run struct {
	*weft.Game
	t        *testing.T
	project  *weft.Project
	story    *weft.Story
	also     []weft.EventKind // to tell of, beside lines, menus and problems
	problems []*weft.Diagnostic
}

var headless = weft.Options{Headless: true}

func load(t *testing.T, e export, verbs *weft.Registry, o weft.Options, also ...weft.EventKind) *run {
	t.Helper()
	project, err := weft.Load(e.folder(), verbs)
	if err != nil {
		t.Fatal(err)
	}
	return &run{Game: project.NewGame(o), t: t, project: project, also: also}
}

// play starts an export whose lines advance by themselves.
func play(t *testing.T, e export, also ...weft.EventKind) *run {
	t.Helper()
	return load(t, e, nil, headless, also...).start("")
}

func (r *run) start(path string) *run {
	r.t.Helper()
	var err error
	r.story, err = r.Start(path)
	return r.must(err)
}

func (r *run) must(err error) *run {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
	return r
}

// pull returns what happens until every story waits.
func (r *run) pull() []string {
	var told []string
	for e := range r.Events() {
		switch {
		case e.Problem != nil:
			r.problems, told = append(r.problems, e.Problem), append(told, e.Kind.String()+" "+string(e.Problem.Code))
		case e.Kind == weft.EventLine:
			told = append(told, strings.TrimPrefix(e.Speaker+": ", ": ")+e.Text)
		case e.Kind == weft.EventChoices:
			var options []string
			for _, o := range e.Options {
				options = append(options, o.Text)
			}
			told = append(told, "["+strings.Join(options, "|")+"]")
		case !slices.Contains(r.also, e.Kind):
		case e.Kind == weft.EventChange:
			told = append(told, e.Scope+" "+e.Name+"="+show(e.Args))
		case e.Kind == weft.EventCommand:
			told = append(told, strings.TrimSpace(e.Name+" "+e.Args.Field("value").String()))
		default:
			told = append(told, strings.TrimSpace(e.Kind.String()+" "+e.Script))
		}
	}
	return told
}

func (r *run) shows(want ...string) *run {
	r.t.Helper()
	if got := r.pull(); !slices.Equal(got, want) {
		r.t.Fatalf("got  %q\nwant %q\nproblems: %v", got, want, r.problems)
	}
	return r
}

func (r *run) pick(text string) *run {
	r.t.Helper()
	r.pull()
	return r.must(r.story.Pick(slices.IndexFunc(r.story.Options(), func(o weft.Option) bool { return o.Text == text })))
}

func (r *run) advance() *run {
	r.story.Advance()
	return r
}

// has checks a local of the story, else a global, as show prints it.
func (r *run) has(name, want string) *run {
	r.t.Helper()
	v := r.Get(name)
	if r.story != nil {
		v = r.story.Get(name)
	}
	if got := show(v); got != want {
		r.t.Errorf("%s is %q, want %q", name, got, want)
	}
	return r
}

func (r *run) waits(want weft.Wait) *run {
	r.t.Helper()
	if got := r.story.Waiting(); got != want {
		r.t.Fatalf("the story's wait is %d, want %d", got, want)
	}
	return r
}

// show prints an array as [a b] and a map as [k:v k:v], in order.
func show(v weft.Value) string {
	kind := v.Kind().String()
	if kind != "list" && kind != "map" {
		return v.String()
	}
	var items []string
	for key, item := range v.All() {
		if kind == "map" {
			items = append(items, key.String()+":"+item.String())
		} else {
			items = append(items, item.String())
		}
	}
	return "[" + strings.Join(items, " ") + "]"
}

// gives checks the value of a data node, of type t.
func gives(t *testing.T, x *node, kind, want string, globals ...variable) {
	t.Helper()
	out := global("out", kind, nil)
	if got := show(play(t, exportOf(steps(out.from(x), end()), append(globals, out)...)).shows().Get("out")); got != want {
		t.Errorf("%v gives %q, want %q", x.fields, got, want)
	}
}

const hero, dog = `characters\hero.sfc`, `characters\dog.sfc`

// withCast adds two characters.
func (e export) withCast() export {
	return e.with("characters.json", obj{
		"characters": obj{
			hero: obj{"name": "hero.name", "image": "face", "variables": byID(
				local("hp", "integer", 10), local("mood", "enum", "calm", "enumValues", []string{"calm", "cross"}),
				local("bag", "string[]", []string{"hero.rope"}), table("debts", "inn", 3),
				local("Friend", "character", "characters/DOG.sfc"), local("Best.Friend", "character", dog), local("Friend.hp", "string", "dotted"),
			)},
			dog: obj{"name": "Dog", "variables": byID(local("hp", "integer", 4))},
		},
		"strings": obj{"en": obj{"hero.name": "Ines", "hero.rope": "rope"}, "fr": obj{"hero.name": "Inès", "hero.rope": "corde"}},
		"assets":  obj{"face": obj{"path": "art/ines.png"}, "scar": obj{"path": "art/scar.png"}},
	}, "character-index.json", obj{"characters": obj{"da_dog": "characters/dog.sfc"}})
}

// ofHero is a getCharacterVar or setCharacterVar node.
func ofHero(verb, name, t string) *node {
	t, isArray := strings.CutSuffix(t, "[]")
	return n(verb+"CharacterVar", "characterPath", "Characters/Hero.sfc", "variable", name, "variableType", t, "isArray", isArray)
}

// withArms adds data assets: a weapon, a sword that inherits from it, and a sabre that inherits from that.
func (e export) withArms() export {
	return e.with("data-assets.json", obj{
		"localizationVersion": 2, "strings": obj{"en": obj{"k1": "Weapon", "k2": "Sword"}},
		"dataAssets": obj{
			"weapon": obj{"variables": []variable{
				local("damage", "integer", 1), local("label", "string", "k1"), local("code", "string", "k1", "localizable", false), local("runes", "integer[]", []int{1}),
			}},
			"sword": obj{"parent": "weapon", "overrides": obj{"var_label": "k2"}, "variables": []variable{local("edge", "float", 0.5)}},
			"sabre": obj{"parent": "sword", "overrides": obj{"var_damage": 7}},
		},
	})
}

// ofAsset is a getDataAssetVariable or setDataAssetVariable node.
func ofAsset(verb, asset, name, t string) *node {
	t, isArray := strings.CutSuffix(t, "[]")
	return n(verb+"DataAssetVariable", "variableId", "var_"+name, "variable", name, "variableType", t, "isArray", isArray).
		in("dataAsset-asset", n("getDataAsset", "assetId", asset))
}

func integer(i int) *node  { return n("plus", "value1", i) }
func words(s string) *node { return n("concatenateString", "value1", s) }
func each(v variable) *node {
	return n("forEach"+spelling[v["type"].(string)]+"Loop").in(v.pin()+"array", v.get())
}
func exits(id string) []obj { return []obj{{"id": id, "isExit": true}} }
func entry(id string) *node { return n("entryFlow", "flowId", id) }
func when(cond *node) *node { return n("branch").in("boolean-condition", cond) }
func below(v variable, limit int) *node {
	return n("lessThan", "value2", limit).in("integer-1", v.get())
}
