//go:build !weft_page

package page

import (
	"fmt"
	"os"

	"github.com/weft/weft/internal/verb"
)

// Main says that this program belongs in a browser, and exits.
func Main(*verb.Registry) {
	fmt.Fprintln(os.Stderr, "This program runs in a browser. Give its folder to weft export, as --engine.")
	os.Exit(2)
}
