// Package browser makes the WebAssembly engine of a game that has Go verbs of its own.
//
// Call [Main] from a main package, and give that package's folder to
// `weft export --engine` or `weft play --web --engine`. docs/shipping.md is the guide.
package browser

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/tool/page"
	"github.com/weft/weft/internal/verb"
)

// Main runs the exported game of the page that loaded it, with these verbs, which may be nil. It never returns.
func Main(verbs *weft.Registry) { page.Main((*verb.Registry)(verbs)) }
