// Package browser makes the WebAssembly engine of a game that has Go verbs of its own.
//
// Call [Main] from a main package, and give that package's folder to
// `weft export --engine` or `weft play --web --engine`. docs/shipping.md is the guide.
package browser

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/bridge"
	"github.com/weft/weft/internal/pagecall"
	"github.com/weft/weft/internal/tool/page"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Main runs the exported game of the page that loaded it, with these verbs, which may be nil. It never returns.
func Main(verbs *weft.Registry) { page.Main((*verb.Registry)(verbs)) }

// Call calls a JavaScript function of the page by its path, such as "navigator.vibrate" or "localStorage.getItem".
// Arguments and the result pass as JSON. An exception is an error, and a promise is not waited for.
func Call(function string, args ...any) (weft.Value, error) {
	values := make([]value.Value, len(args))
	for i, arg := range args {
		var err error
		values[i], err = bridge.ToValue(arg)
		if err != nil {
			return weft.Value{}, err
		}
	}
	result, err := pagecall.Call(function, values...)
	return weft.Value(result), err
}
