package text

import (
	"strings"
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

// solid reports whether a byte is a visible ASCII character, as those at the ends of most texts are.
func solid(b byte) bool { return b > ' ' && b < utf8.RuneSelf }

// LeadingBlanks returns the size of the blanks at the start of s.
func LeadingBlanks(s string) int {
	if s != "" && solid(s[0]) {
		return 0
	}
	return countBlanks(s)
}

func countBlanks(s string) int {
	spaces := 0
	for spaces < len(s) && s[spaces] == ' ' {
		spaces++
	}
	if spaces == len(s) || solid(s[spaces]) {
		return spaces
	}
	return len(s) - len(strings.TrimLeftFunc(s[spaces:], IsBlank))
}

// TrimTrailingBlanks returns s without the blanks at its end.
func TrimTrailingBlanks(s string) string {
	if s == "" || solid(s[len(s)-1]) {
		return s
	}
	return strings.TrimRightFunc(s, IsBlank)
}
