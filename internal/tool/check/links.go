package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// starts checks each place that names a story or a scene to start.
func (c *checker) starts() {
	if len(c.Units)+len(c.Scenes())+len(c.Exports)+len(c.findings) == 0 && c.Start+c.Scene == "" {
		c.add(diag.Mended(diag.Errorf(diag.MissingScript, "the project has no script, graph or scene"), "write a script.txt"))
	}
	if d := c.missingStory(c.Start); c.Start != "" && d != nil {
		c.add(c.atSetting(project.SettingsFile, "start", d))
	}
	for _, e := range c.Exports {
		if d := c.missingStory(e.Root + source.Slashes(e.Startup)); e.Startup != "" && e.Broken == nil && d != nil {
			c.add(c.atSetting(e.Settings, "startupScript", d))
		}
	}
	if _, d := c.FindScene(c.Scene); c.Scene != "" && d != nil && d.Code == diag.MissingScene {
		d = c.atSetting(project.SettingsFile, "scene", d)
		if d.Line == 0 {
			d = c.atSetting(project.EstellaFile, "defaultScene", d)
		}
		c.add(d)
	}
	for _, m := range c.Mentions(c.world, "story.start") {
		if d := c.missingStory(m.Name); !m.Computed && d != nil {
			c.add(c.Place(m, d))
		}
	}
	for _, m := range c.Mentions(c.world, "scene.load") {
		if _, d := c.FindScene(m.Name); !m.Computed && m.Name != "" && d != nil && d.Code == diag.MissingScene {
			c.add(c.Place(m, diag.As(d, diag.Warning))) // the host may have scenes of its own
		}
	}
}

func (c *checker) missingStory(name string) *diag.Diagnostic {
	switch target, ok := c.Resolve(nil, name); {
	case !ok:
		return c.Missing(nil, name, name != "" && c.maySuggest())
	case !target.Unit.Story:
		return diag.Mended(diag.Errorf(diag.MissingScript, "%q is a graph, and cannot be a story", name), "name a script")
	}
	return nil
}

func (c *checker) atSetting(file, key string, d *diag.Diagnostic) *diag.Diagnostic {
	if f, doc, _ := source.ReadJSON(c.FS, file); doc.Get(key) != nil {
		f.At(int(doc.Get(key).Offset), 1, d)
	}
	return d
}

// components checks what the entities of scenes and prefabs are told to run.
func (c *checker) components() {
	for _, component := range c.world.Components {
		report := func(j *source.JSON, d *diag.Diagnostic) { c.add(component.File.At(int(j.Offset), len(j.Text)+2, d)) }
		data := component.Data
		switch component.Type {
		case world.GraphAgent:
			if j := data.Get("graph"); j.Str() != "" && c.AnyGraph(j.Text) == nil {
				report(j, suggesting(diag.Errorf(diag.MissingGraph, "there is no graph %q", j.Text), c.nearest(j.Text, c.GraphNames), "give its path from the project root"))
			}
		case world.MachineAgent:
			if j := data.Get("fsm"); j.Str() != "" && c.Machine(j.Text) == nil {
				report(j, missingMind("state machine", j.Text))
			}
		case world.TreeAgent:
			if j := data.Get("bt"); j.Str() != "" && c.Tree(j.Text) == nil {
				report(j, missingMind("behaviour tree", j.Text))
			}
		case "EventBinding":
			for row := range data.Get("rows").All {
				for _, j := range []*source.JSON{row.Get("action"), row.Get("guard")} {
					if j.Str() != "" && c.Verbs.Get(j.Text) == nil {
						report(j, suggesting(diag.Warnf(diag.MissingVerb, "there is no verb %q", j.Text), c.nearest(j.Text, c.Verbs.Names), `register it in the game, or declare it under "verbs" in weft.json`))
					}
				}
			}
		}
	}
}

func missingMind(what, ref string) *diag.Diagnostic {
	return diag.Mended(diag.Warnf(diag.MissingFile, "there is no %s %q, so the entity does nothing", what, ref), "give its path from the project root")
}

// suggesting mends d with a near name if there is one, and else with advice.
func suggesting(d *diag.Diagnostic, near, advice string) *diag.Diagnostic {
	if near != "" {
		advice = fmt.Sprintf("did you mean %q?", near)
	}
	return diag.Mended(d, advice)
}

// placer puts a finding where something is written.
type placer func(*diag.Diagnostic) *diag.Diagnostic

// media reports each picture or sound that is not there, at its first use.
func (c *checker) media() {
	index, said := assets.New(c.Files), map[[2]string]bool{}
	files := map[string]bool{} // for a path to a kind of file that only the game knows
	for _, file := range c.Files {
		files[file] = true
	}
	need := func(command, name string, place placer) {
		key := [2]string{command, name}
		if name == "" || said[key] {
			return
		}
		said[key] = true
		if index.Find(command, name) != "" || index.Find(command, c.Path(name)) != "" || files[c.Path(name)] || command == "bg" && assets.Color(name) != "" {
			return
		}
		what, advice := assets.KindsFor(command)[0], "add the file"
		if command != "image" && command != "audio" {
			advice = fmt.Sprintf("add it as %s/%s/%s, with a %s's extension", assets.Dir, assets.Folder(command), name, what)
		}
		d := suggesting(diag.Warnf(diag.MissingAsset, "there is no %s %q", what, name), c.nearest(name, func() []string { return c.mediaNames(command) }), advice)
		c.add(place(d))
	}
	for _, use := range c.Assets {
		who, _, _ := strings.Cut(use.Name, "/")
		need(use.Command, use.Name, func(d *diag.Diagnostic) *diag.Diagnostic { return c.onWord(use.Node, use.Offset, who, d) })
	}
	c.declaredMedia(need)
	for _, picture := range c.Gallery {
		need("picture", picture.Name, picture.Place)
	}
	for _, component := range c.world.Components {
		field := map[string][2]string{"Sprite": {"texture", "image"}, "AudioSource": {"clip", "audio"}}[component.Type]
		if j := component.Data.Get(field[0]); field[0] != "" && j.Is(value.String) {
			need(field[1], j.Text, func(d *diag.Diagnostic) *diag.Diagnostic { return component.File.At(int(j.Offset), len(j.Text)+2, d) })
		}
	}
	for _, use := range [][2]string{
		{"audio.play", "audio"}, {"bg", "bg"}, {"scene", "bg"}, {"picture", "picture"}, {"video", "video"},
		{"music", "music"}, {"ambient", "ambient"}, {"sfx", "sfx"}, {"voice", "voice"},
	} {
		for _, m := range c.Mentions(c.world, use[0]) {
			if !m.Computed {
				need(use[1], m.Name, func(d *diag.Diagnostic) *diag.Diagnostic { return c.Place(m, d) })
			}
		}
	}
}

// declaredMedia visits the first values of StoryFlow's image and audio variables, and its characters' portraits.
func (c *checker) declaredMedia(need func(command, name string, place placer)) {
	lists := [][]ir.Var{c.Shared}
	for _, u := range c.Units {
		lists = append(lists, u.Vars)
	}
	for _, vars := range lists {
		for i := range vars {
			v := &vars[i]
			if v.Type != "image" && v.Type != "audio" {
				continue
			}
			names := v.Default
			if names.Kind() < value.List {
				names = value.OfList(names)
			}
			for _, name := range names.All() {
				need(v.Type, name.String(), func(d *diag.Diagnostic) *diag.Diagnostic { return c.atVariable(v, d) })
			}
		}
	}
}

// atVariable places d where a variable is declared.
func (c *checker) atVariable(v *ir.Var, d *diag.Diagnostic) *diag.Diagnostic {
	if v.File != nil {
		return v.File.At(int(v.Offset), 1, d)
	}
	if i := slices.IndexFunc(c.Content, func(file string) bool { return path.Base(file) == "characters.json" }); i >= 0 {
		d.File = c.Content[i] // a character's own name and portrait have no declaration
	}
	return d
}

// mediaNames returns the media files by the names that a command could use for them.
func (c *checker) mediaNames(command string) []string {
	var names []string
	for _, file := range c.Files {
		extension := path.Ext(file)
		if !slices.Contains(slices.Concat(assets.Images, assets.Sounds, assets.Videos), strings.ToLower(extension)) {
			continue
		}
		if rest, ok := strings.CutPrefix(file, assets.Dir+"/"); ok && command != "image" && command != "audio" {
			file = strings.TrimPrefix(strings.TrimSuffix(rest, extension), assets.Folder(command)+"/")
		}
		names = append(names, file)
	}
	return names
}

// entries returns the addresses at which the host or the world can start something.
func (c *checker) entries() []int32 {
	roots := c.Events()
	for _, u := range c.Units {
		roots = append(roots, c.Entry(ir.Target{Unit: u, Node: u.Start}))
		for node := u.First; u.Broken != nil && node < u.End; node++ {
			roots = append(roots, c.Nodes[node].PC) // its mistakes may have cut any of its ways
		}
	}
	for _, m := range append(c.Mentions(c.world, "story.start"), analysis.Mention{Name: c.Start}) {
		if m.Computed {
			return append(roots, c.Labels()...)
		}
		if target, ok := c.Resolve(nil, m.Name); ok {
			roots = append(roots, c.Entry(target))
		}
	}
	return roots
}
