// Command ownverbs is the engine of a game with verbs of its own, for the browser tests.
package main

import (
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/browser"
)

func main() {
	var verbs weft.Registry
	verbs.Query("twice", func(n int) int { return 2 * n }, "n")
	verbs.Query("today", func() string { return time.Now().Format("2006 -0700") })
	verbs.Query("page", func(function, text string) string {
		result, err := browser.Call(function, text)
		if err != nil {
			return err.Error()
		}
		return result.String()
	}, "function", "text")
	browser.Main(&verbs)
}
