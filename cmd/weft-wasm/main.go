// Command weft-wasm is the engine of an exported game that has no Go verbs. scripts/release builds it into the weft command.
package main

import "github.com/weft/weft/internal/tool/page"

func main() { page.Main(nil) }
