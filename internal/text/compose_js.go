package text

import (
	"strings"
	"syscall/js"
	"unicode/utf8"
)

// composed returns a text in Unicode's normalization form C. A browser has the tables, so the download need not.
func composed(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return s
	}
	return js.Global().Get("String").Get("prototype").Get("normalize").Call("call", s).String()
}
