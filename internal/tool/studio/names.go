package studio

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// offers is what the page's fields, and its editors of state machines and trees, can offer.
type offers struct {
	Verbs     []declared                `json:"verbs"`
	Guards    []string                  `json:"guards"`
	TreeKinds []ai.TreeKind             `json:"treeKinds"`
	Meanings  map[string]refs.Meaning   `json:"meanings"`
	Names     map[refs.Meaning][]string `json:"names"`
	Settings  map[string]string         `json:"settings"` // what each key of weft.json is for
}

// declared is a verb.
type declared struct {
	Name      string      `json:"name"`
	Doc       string      `json:"doc"`
	Params    []verb.Port `json:"params"`
	Title     string      `json:"title"`
	Outputs   []verb.Port `json:"outputs"`
	Pure      bool        `json:"pure"`
	Condition bool        `json:"condition"`
}

func offersOf(p *project.Project) offers {
	o := offers{Guards: ai.GuardOps, TreeKinds: ai.TreeKinds, Meanings: refs.Meanings, Names: namesOf(p), Settings: map[string]string{}}
	for _, v := range p.Verbs.All() {
		o.Verbs = append(o.Verbs, declared{v.Name, v.Doc, v.Params, cmp.Or(v.Title, readable(v.Name)), v.Outputs, v.Pure, (&ai.Leaf{Verb: v}).IsCondition()})
	}
	for _, setting := range project.AllSettings {
		o.Settings[setting.Name] = setting.Doc
	}
	return o
}

func namesOf(p *project.Project) map[refs.Meaning][]string {
	names := map[refs.Meaning][]string{refs.Scene: p.Scenes(), refs.Prefab: p.PrefabPaths(), refs.Graph: p.GraphNames()}
	add := func(m refs.Meaning, name string) { names[m] = append(names[m], name) }
	finder := refs.NewFinder(p)
	for _, file := range p.Files {
		switch extension := strings.ToLower(path.Ext(file)); {
		case slices.Contains(assets.Images, extension):
			add(refs.Picture, file)
		case slices.Contains(assets.Sounds, extension):
			add(refs.Sound, file)
		case extension == ".esbt":
			add(refs.Tree, file)
		case extension == ".esfsm":
			add(refs.Machine, file)
			for _, ref := range finder.In(file) {
				if ref.Meaning == refs.Trigger {
					add(refs.Trigger, ref.Name)
				}
			}
		}
	}
	for _, name := range p.ScriptNames() {
		add(refs.Target, name)
		for _, label := range p.Script(name).Labels.All() {
			add(refs.Target, name+"#"+label)
		}
	}
	for _, v := range p.Shared {
		if v.Role == ir.Global {
			add(refs.Shared, v.Name)
		}
	}
	names[refs.Entity], names[refs.Property] = entityNames(p)
	for m, list := range names {
		slices.Sort(list)
		names[m] = slices.Compact(list)
	}
	names[refs.Key] = refs.Keys()
	return names
}

// entitiesIn returns what a scene or prefab spawns, or nil.
func entitiesIn(p *project.Project, file string) *world.Prefab {
	if slices.Contains(p.Scenes(), file) {
		found, _ := p.FindScene(file) // a broken one has no entities
		return found.Prefab
	}
	return p.Template(file)
}

// entityNames returns the names of the entities of every scene and prefab, and the paths of their fields.
func entityNames(p *project.Project) (entities, properties []string) {
	seen := map[string]bool{}
	var gather func(prefix string, fields value.Value)
	gather = func(prefix string, fields value.Value) {
		for key, v := range fields.All() {
			path := prefix + key.String()
			if v.Kind() == value.Object {
				gather(path+".", v)
			} else if !seen[path] {
				seen[path], properties = true, append(properties, path)
			}
		}
	}
	gather("Transform.", world.Defaults().Field("Transform"))
	for _, file := range slices.Concat(p.Scenes(), p.PrefabPaths()) {
		if all := entitiesIn(p, file); all != nil {
			for _, e := range all.Entities {
				entities = append(entities, e.Name)
				gather("", e.Data)
			}
		}
	}
	return entities, properties
}
