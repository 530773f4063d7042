package weft

import (
	"embed"
	_ "unsafe" // for go:linkname
)

//go:embed *.go
var ownFiles embed.FS //nolint:unused // see ownSource

// ownSource gives this package's files to `weft export`, which builds the browser's engine from source and can embed
// only what lies under internal. It is reached by linkname so that it is no part of the API. The linker drops it from every other program.
//
//go:linkname ownSource
func ownSource() embed.FS { return ownFiles } //nolint:unused // see above
