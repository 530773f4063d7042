// Command ownverbs is the engine of a game with a verb of its own, for the browser tests.
package main

import (
	"github.com/weft/weft"
	"github.com/weft/weft/browser"
)

func main() {
	var verbs weft.Registry
	verbs.Query("twice", func(n int) int { return 2 * n }, "n")
	browser.Main(&verbs)
}
