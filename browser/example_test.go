package browser_test

import (
	"github.com/weft/weft"
	"github.com/weft/weft/browser"
)

// This is the whole of the main package that `weft export --engine` builds.
func ExampleMain() {
	var verbs weft.Registry
	verbs.Query("price", func(item string) int { return len(item) }, "item")
	browser.Main(&verbs)
}
