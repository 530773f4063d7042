package save

import (
	"cmp"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// Change is a value for a shared slot.
type Change struct {
	Slot  int32
	Value value.Value
}

type importer struct {
	*project.Project
	changes []Change
	problem *diag.Diagnostic
}

// ReadStoryFlow returns what a save of a StoryFlow plugin, version 1, changes in a game.
// It overwrites the globals and characters that both sides know, and replaces
// the used once-only options and what was written to data assets.
func ReadStoryFlow(p *project.Project, data []byte) ([]Change, *diag.Diagnostic) {
	doc, problem := parse(data, "", nil)
	switch {
	case problem != nil:
		return nil, problem
	case doc.Get("version").Str() != "1" || !doc.Get("globalVariables").Is(value.Object):
		return nil, bad("save it again with a StoryFlow plugin of version 1.3.0 or later", "this is not a StoryFlow save of version 1")
	}
	for _, part := range []struct {
		key  string
		kind value.Kind
	}{{"characters", value.Object}, {"usedOnceOnlyOptions", value.List}, {"dataAssets", value.Object}} {
		if j := doc.Get(part.key); j.Given() && !j.Is(part.kind) {
			return nil, bad("", "%q is not as a StoryFlow plugin writes it", part.key)
		}
	}
	im := &importer{Project: p}
	for j := range doc.Get("globalVariables").All {
		if slot, ok := p.Globals[j.Get("name").Str()]; ok && p.Shared[slot].Declared {
			im.set(&p.Shared[slot], j.Get("value"))
		}
	}
	for j := range doc.Get("characters").All {
		r := p.Records.Find(j.Key)
		im.set(r.Field("Name"), j.Get("name"))
		im.set(r.Field("Image"), j.Get("image"))
		for v := range j.Get("variables").All {
			im.setOfCharacter(r.Field(cmp.Or(v.Get("name").Str(), v.Key)), v.Get("value"))
		}
	}
	for i := range p.Shared {
		if v := &p.Shared[i]; v.Role == ir.OnceFlag && v.Name != "" || v.Record != nil && v.Record.Asset {
			im.changes = append(im.changes, Change{v.Index, value.Copy(v.Default)})
		}
	}
	byName := map[string]int32{}
	for i := range p.Shared {
		if v := &p.Shared[i]; v.Role == ir.OnceFlag && v.Name != "" {
			byName[v.Name] = v.Index
		}
	}
	for j := range doc.Get("usedOnceOnlyOptions").All {
		if slot, ok := byName[j.Text]; ok {
			im.changes = append(im.changes, Change{slot, value.OfBool(true)})
		}
	}
	for asset := range doc.Get("dataAssets").All {
		for j := range asset.All {
			im.set(p.Records.Find(asset.Key).FieldByID(j.Key), j)
		}
	}
	return im.changes, im.problem
}

// setOfCharacter allows for the Godot plugin, which tells a character's array by its having items, and so writes an emptied one as its type's zero.
func (im *importer) setOfCharacter(v *ir.Var, j *source.JSON) {
	if v != nil && v.Kind == value.List && j != nil && !j.Is(value.List) && !j.Value().Bool() {
		im.changes = append(im.changes, Change{v.Index, value.New(value.List, 0)})
		return
	}
	im.set(v, j)
}

func (im *importer) set(v *ir.Var, j *source.JSON) {
	if v == nil || !j.Given() {
		return
	}
	saved := j.Value()
	if v.Kind == value.Int && j.Is(value.Number) {
		saved = value.OfInt(j.Int())
	}
	fitted, ok := v.Fit(saved)
	if !ok {
		im.problem = cmp.Or(im.problem, bad("", "%s", v.Misfit(saved)))
		return
	}
	fitted = value.Copy(fitted)
	if v.Kind < value.List {
		fitted = im.resolve(v, fitted)
	} else {
		fitted = value.Transform(fitted, func(item value.Value) value.Value { return im.resolve(v, item) })
	}
	im.changes = append(im.changes, Change{v.Index, fitted})
}

// resolve turns an asset id of a plugin's save into a path. Text that the variable
// started with, or its key, becomes that authored text again, so that it still follows the language.
func (im *importer) resolve(v *ir.Var, saved value.Value) value.Value {
	switch cmp.Or(v.ValueType, v.Type) {
	case "image", "audio":
		for _, e := range im.Exports {
			if path := e.AssetPath(saved.String()); path != "" {
				return value.OfString(path)
			}
		}
		return value.OfString("")
	case "string":
		is := func(authored value.Value) bool { return authored.Equal(saved) || im.isKeyOf(authored, saved.String()) }
		if is(v.Default) {
			return v.Default
		}
		for _, item := range v.Default.All() {
			if is(item) {
				return item
			}
		}
	}
	return saved
}

// isKeyOf reports whether a plugin has saved the string key of an authored value in place of its text.
func (im *importer) isKeyOf(authored value.Value, saved string) bool {
	phrase, ok := value.Phrase(authored)
	if !ok {
		return false
	}
	key := im.Phrases[phrase].Key
	return len(key) > len(saved) && key[len(key)-len(saved)-1:] == ":"+saved
}
