package storyflow

import (
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// An outline is the form that the editor gives a part of an export. A hand edit
// that departs from it would otherwise read as an absent field, and change the story in silence.
// Null fits every outline, and keys that an outline does not name are free.
type outline struct {
	want  string
	kinds uint32 // a bit for each value.Kind
	each  *outline
	keys  keys
}

type keys map[string]*outline

func object(k keys) *outline { return &outline{"an object, in { }", 1 << value.Object, nil, k} }

func listOf(each *outline) *outline { return &outline{"a list, in [ ]", 1 << value.List, each, nil} }

// tableOf is an object with any keys. It may also be a list, whose entries hold their own ids.
func tableOf(each *outline) *outline {
	return &outline{"an object, in { }", 1<<value.Object | 1<<value.List, each, nil}
}

var (
	word = &outline{want: "text in quotes", kinds: 1<<value.String | 1<<value.Number}
	flag = &outline{want: "true or false, without quotes", kinds: 1 << value.Bool}

	declaration = object(keys{
		"id": word, "name": word, "type": word, "enumValues": listOf(word),
		"isArray": flag, "isInput": flag, "isOutput": flag,
	})
	entry = object(keys{"id": word, "text": word, "onceOnly": flag, "isExit": flag})

	// fileOutline fits the scripts and all of the shared files.
	fileOutline = object(keys{
		"startNode": word, "flows": listOf(entry), "variables": tableOf(declaration),
		"connections": listOf(object(keys{"source": word, "target": word, "sourceHandle": word, "targetHandle": word})),
		"strings":     tableOf(tableOf(word)), "assets": tableOf(object(keys{"path": word})),
		"dataAssets": tableOf(object(keys{"parent": word, "variables": tableOf(declaration), "overrides": tableOf(nil)})),
	})
	charactersOutline = object(keys{"characters": tableOf(object(keys{"name": word, "image": word, "variables": tableOf(declaration)}))})

	// The fields of a custom node are the game's own affair.
	customOutline = object(keys{"type": word})
	nodeOutline   = object(keys{
		"text": word, "title": word, "character": word, "script": word, "flowId": word, "variable": word,
		"isGlobal": flag, "isArray": flag, "enumValues": listOf(word), "tags": listOf(word),
		"choices": listOf(entry), "options": listOf(entry), "textBlocks": listOf(entry),
		"scriptInterface": object(keys{"parameters": listOf(declaration), "outputs": listOf(declaration)}),
	})
)

// check returns the first part of j that departs from the outline, or nil.
func (o *outline) check(f *source.File, j *source.JSON) *diag.Diagnostic {
	if o == nil || !j.Given() {
		return nil
	}
	if o.kinds>>j.Kind&1 == 0 {
		what := "this"
		if j.Key != "" {
			what = strconv.Quote(j.Key)
		}
		return f.At(int(j.Offset), 1, diag.Mended(diag.Errorf(diag.Syntax, "%s must be %s", what, o.want), "export the project again"))
	}
	for item := range j.All {
		part := o.each
		if part == nil {
			part = o.keys[item.Key]
		}
		if problem := part.check(f, item); problem != nil {
			return problem
		}
	}
	return nil
}
