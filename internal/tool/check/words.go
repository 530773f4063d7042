package check

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// words doubts the names of keys and properties that are nearly right. One that is like no other may be the game's own.
func (c *checker) words() {
	var files []string
	for _, u := range c.Units {
		if strings.Contains(u.File.Text, "input.") || strings.Contains(u.File.Text, "property.") {
			files = append(files, u.File.Name)
		}
	}
	for _, leaf := range c.world.Leaves {
		if leaf.Verb != nil && len(leaf.Verb.Params) > 0 && !slices.Contains(files, leaf.File.Name) {
			files = append(files, leaf.File.Name)
		}
	}
	if files == nil {
		return
	}
	finder, keys, components := refs.NewFinder(c.Project), refs.Keys(), c.componentTypes()
	for _, file := range files {
		for _, ref := range finder.In(file) {
			var d *diag.Diagnostic
			switch ref.Meaning {
			case refs.Key:
				d = c.doubtKey(ref.Name, keys)
			case refs.Property:
				d = c.doubtProperty(ref.Name, components)
			}
			if d != nil {
				d.Script = file
				c.add(ref.Locate(d))
			}
		}
	}
}

func (c *checker) doubtKey(name string, keys []string) *diag.Diagnostic {
	if slices.Contains(keys, name) {
		return nil
	}
	d := diag.Warnf(diag.BadArgument, "no key is called %q", name)
	bare := strings.ReplaceAll(name, " ", "")
	usual := map[string]string{"": "Space", "spacebar": "Space", "esc": "Escape", "return": "Enter", "ctrl": "ControlLeft"}[strings.ToLower(bare)]
	for _, guess := range []string{usual, bare, "Arrow" + bare, "Key" + bare, "Digit" + bare, bare + "Left"} {
		if i := slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, guess) }); i >= 0 {
			return suggesting(d, keys[i], "")
		}
	}
	if near := c.nearest(name, func() []string { return keys }); near != "" {
		return suggesting(d, near, "")
	}
	return nil
}

// componentTypes returns the components that Weft knows or draws, and those that scenes and prefabs have.
func (c *checker) componentTypes() []string {
	types := []string{"Sprite", "Text", "Camera"}
	for name := range world.Defaults().All() {
		types = append(types, name.String())
	}
	for _, component := range c.world.Components {
		types = append(types, component.Type)
	}
	slices.Sort(types)
	return slices.Compact(types)
}

func (c *checker) doubtProperty(path string, components []string) *diag.Diagnostic {
	keys := strings.Split(path, ".")
	known, names := world.Defaults(), components
	for i, key := range keys {
		if i == 0 {
			key = world.CurrentName(key)
		}
		if !slices.Contains(names, key) && !slices.Contains(names, keys[i]) {
			keys[i] = c.nearest(key, func() []string { return names })
			if keys[i] == "" {
				return nil
			}
			what := map[bool]string{true: "component", false: "field"}[i == 0]
			return suggesting(diag.Warnf(diag.BadArgument, "there is no %s %q", what, key), strings.Join(keys, "."), "")
		}
		known, names = known.Field(key), nil
		if known.Kind() != value.Object {
			return nil
		}
		for name := range known.All() {
			names = append(names, name.String())
		}
	}
	return nil
}
