module github.com/weft/weft/bench

go 1.26.0

require github.com/weft/weft v0.0.0

require (
	github.com/charmbracelet/x/ansi v0.12.2 // indirect
	github.com/clipperhouse/displaywidth v0.11.0 // indirect
	github.com/lucasb-eyer/go-colorful v1.5.0 // indirect
	github.com/mattn/go-runewidth v0.0.34 // indirect
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/clipperhouse/uax29/v2 v2.7.0 // indirect
	github.com/go-json-experiment/json v1.27.2 // indirect
	github.com/yuin/gopher-lua v1.1.2
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/weft/weft => ../

ignore ./node_modules
