// Command weft-wasm is the engine of an exported game that has no Go verbs. Build it with GOOS=js GOARCH=wasm.
package main

import "github.com/weft/weft/internal/tool/page"

func main() { page.Main(nil) }
