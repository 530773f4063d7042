//go:build weft_page

package text

import (
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/internal/pagecall"
	"github.com/weft/weft/internal/value"
)

// composed returns a text in Unicode's normalization form C. A browser has the tables, so the download need not.
func composed(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return s
	}
	normal, err := pagecall.Call("String.prototype.normalize.call", value.OfString(s))
	if err != nil {
		return s
	}
	return normal.String()
}
