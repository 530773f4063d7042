// Package internal carries the engine's own source, from which `weft export`
// builds the WebAssembly file wherever it is installed.
//
// It lies here because a package can embed only what is below it. Nothing but
// the export imports it, so a game that embeds Weft does not carry it.
package internal

import "embed"

// Source holds every package that tool/page imports, by its path from this folder.
//
//go:embed */*.go host/port/*.go engine/*/*.go captions/player.json format/*/*.go format/*/*/*.go tool/open/*.go tool/page/*.go
var Source embed.FS
