// Package pagecall calls the JavaScript of the page that an exported game runs in.
// web/player/src/site/imports.ts is its other side.
package pagecall

import (
	"errors"
	"fmt"

	"github.com/weft/weft/internal/jsonout"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// Call calls a function by its path from the page's global object, and returns its result.
func Call(function string, args ...value.Value) (value.Value, error) {
	var w jsonout.Writer
	w.List()
	w.String(function)
	for _, arg := range args {
		w.Value(arg)
	}
	w.EndList()
	text, inPage := exchange(string(w.Buf))
	if !inPage {
		return value.Value{}, errors.New("only an exported game can call its page")
	}
	reply, problem := (&source.File{Name: function, Text: text}).JSON()
	if problem != nil {
		return value.Value{}, problem
	}
	if thrown := reply.Get("error").Str(); thrown != "" {
		return value.Value{}, fmt.Errorf("%s: %s", function, thrown)
	}
	return reply.Get("result").Value(), nil
}
