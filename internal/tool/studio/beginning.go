package studio

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/refs"
)

// beginning is what stands between a project and Play.
type beginning struct {
	Choices  []choice `json:"choices"`  // the settings that must be given first
	Playable bool     `json:"playable"` // it has a scene, a story or a lone graph to begin with
}

// choice is a key of weft.json, and its possible values. The first is the likeliest, and "" is none.
type choice struct {
	Key     string   `json:"key"`
	Label   string   `json:"label"`
	Options []string `json:"options"`
}

// beginningOf finds what the settings leave open. A key that is there and empty has been answered.
func beginningOf(t *open.Target) beginning {
	_, settings, _ := source.ReadJSON(t.FS, project.SettingsFile) // nil if there are none
	first, unclear := t.Startup()
	b := beginning{Playable: t.HasWorld() || unclear == nil}
	scenes, scripts := t.Scenes(), t.ScriptNames()
	needsScene := !t.HasWorld() && len(scenes) > 0 && (!settings.Get("scene").Given() || !b.Playable)
	if needsScene {
		b.Choices = append(b.Choices, choice{"scene", "Scene", append(scenes, "")})
	}
	if t.Start != "" || len(scripts) == 0 || !needsScene && b.Playable {
		return b
	}
	if i := slices.Index(scripts, first); i > 0 {
		scripts[0], scripts[i] = scripts[i], scripts[0]
	}
	options := scripts
	if needsScene && startsStories(t.Project) {
		options = slices.Concat([]string{""}, scripts)
	} else if needsScene {
		options = append(scripts, "")
	}
	b.Choices = append(b.Choices, choice{"start", "Story that starts by itself", options})
	return b
}

// startsStories reports whether a graph, a state machine, a tree or a scene names a script.
func startsStories(p *project.Project) bool {
	finder := refs.NewFinder(p)
	for _, file := range p.Content {
		if u := p.Script(file); u != nil && u.Story || file == project.SettingsFile {
			continue
		}
		if slices.ContainsFunc(finder.In(file), func(r refs.Ref) bool { return r.Meaning == refs.Target }) {
			return true
		}
	}
	return false
}

// problem says what is left open, or is nil.
func (b beginning) problem() *diag.Diagnostic {
	if len(b.Choices) == 0 {
		return nil
	}
	d := diag.Warnf(diag.MissingScript, "the project does not say which script starts")
	if b.Choices[0].Key == "scene" {
		d = diag.Warnf(diag.MissingScene, "the project does not say which scene to run")
	}
	return diag.Mended(d, "press Play to be asked, or say so in the settings")
}
