package refs

import (
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/project"
)

// Meaning is what the text in a parameter or a field names.
type Meaning string

// The meanings.
const (
	Key      Meaning = "key"
	Property Meaning = "property"
	Trigger  Meaning = "trigger"
	Entity   Meaning = "entity"
	Variable Meaning = "variable" // a local if the script has one, else a global
	Shared   Meaning = "global"
	Target   Meaning = "target"
	Picture  Meaning = "picture"
	Sound    Meaning = "sound"
	Video    Meaning = "video"
	Scene    Meaning = "scene"
	Prefab   Meaning = "prefab"
	Graph    Meaning = "graph"
	Machine  Meaning = "machine"
	Tree     Meaning = "tree"
)

// Meanings is keyed by a built-in verb and its parameter, or a component and its field, with a space between.
var Meanings = map[string]Meaning{
	"input.down key": Key, "input.pressed key": Key, "input.axis negative": Key, "input.axis positive": Key,
	"property.get path": Property, "property.set path": Property,
	"fsm.fire trigger": Trigger, "entity.byName name": Entity, "emit entity": Entity,
	"global.get name": Shared, "global.set name": Shared, "input name": Variable,
	"story.start script": Target, "timer target": Target, "jump target": Target, "jump_if target": Target, "call target": Target,
	"return target": Target, "scene.load scene": Scene,
	"bg value": Picture, "scene value": Picture, "picture value": Picture, "video value": Video,
	"music value": Sound, "ambient value": Sound, "sfx value": Sound, "voice value": Sound, "audio.play clip": Sound,

	"Sprite texture": Picture, "AudioSource clip": Sound,
	"ScriptGraphAgent graph": Graph, "StateMachineAgent fsm": Machine, "BehaviorTreeAgent bt": Tree,
}

// resolver finds files by the names that the engine takes for them.
type resolver struct {
	project *project.Project
	media   *assets.Index
	files   map[string]bool
}

func newResolver(p *project.Project) resolver {
	r := resolver{p, assets.New(p.Files), make(map[string]bool, len(p.Files))}
	for _, file := range p.Files {
		r.files[file] = true
	}
	return r
}

// FileFor returns the path of the file that a name stands for, or "". Command is as in [Ref].
func (r resolver) FileFor(m Meaning, command, name string) string {
	p := r.project
	switch m {
	case Picture, Sound, Video:
		return r.media.Find(command, p.Path(name))
	case Target, Graph:
		u := p.AnyGraph(name)
		if m == Target {
			u = p.Script(name)
		}
		if u != nil && r.files[u.File.Name] { // a graph that the game registers has no file
			return u.File.Name
		}
	case Scene:
		if found, _ := p.FindScene(name); found != nil {
			return found.Path
		}
	case Prefab:
		if file, ok := p.Prefab(name); ok {
			return file
		}
	}
	if file := p.Path(name); m != Target && r.files[file] {
		return file
	}
	return ""
}
