package text

import (
	"unicode"
	"unicode/utf8"
)

// Narrow returns the ASCII character behind a full-width or typographic one, as
// a Japanese keyboard or a word processor types it, and any other as it is.
func Narrow(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '−' || r == '–':
		return '-'
	case IsBlank(r):
		return ' '
	}
	return r
}

// IsBlank reports whether r is a space, or one of the characters with no width that pasting and joining files leave behind.
func IsBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\u2060' || r == '\ufeff'
}
