package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// closers returns the characters that may close a string that r opens, or "".
// Word processors curl quotes either way, so any quote of the family closes.
func closers(r rune) string {
	switch r {
	case '"':
		return `"`
	case '\'':
		return `'`
	case '“', '”', '„', '＂':
		return `”“"＂`
	case '‘', '’', '＇':
		return `’‘'＇`
	}
	return ""
}

// IsQuote reports whether r opens a string.
func IsQuote(r rune) bool { return closers(r) != "" }

// Quoted returns what stands between the quotes at the start of s, escapes
// untouched, and the size with the quotes. The size is 0 if there is no whole string.
func Quoted(s string) (string, int) { return quoted(s, false) }

// quotedForm is Quoted for the wording of a form, whose braces may hold quotes of their own.
func quotedForm(s string) (string, int) { return quoted(s, true) }

func quoted(s string, braces bool) (string, int) {
	open, start := utf8.DecodeRuneInString(s)
	ends := closers(open)
	if ends == "" {
		return "", 0
	}
	mixed := 0 // a straight quote that only a curled one follows
	for i, depth := start, 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case r == '\\':
			_, size = Escape(s[i:])
		case braces && r == '{':
			depth++
		case depth > 0:
			if r == '}' {
				depth--
			}
		case r == '’' && startsWord(s[i+size:]): // an apostrophe
		case strings.ContainsRune(ends, r):
			return s[start:i], i + size
		case mixed == 0 && (open == '"' && r == '”' || open == '\'' && r == '’'):
			mixed = i
		}
		i += size
	}
	if mixed > 0 {
		return s[start:mixed], mixed + len("”")
	}
	return "", 0
}

func startsWord(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r)
}

// Unescape resolves the backslashes of a quoted string.
func Unescape(s string) string {
	var out []byte
	for i := strings.IndexByte(s, '\\'); i >= 0; i = strings.IndexByte(s, '\\') {
		text, size := Escape(s[i:])
		out, s = append(append(out, s[:i]...), text...), s[i+size:]
	}
	if out == nil {
		return s
	}
	return string(out) + s
}

// Closing returns the index of the bracket or brace that closes the one at the
// start of s, or -1. Quoted strings and escapes are passed over.
func Closing(s string) int {
	open, shut := rune(s[0]), rune(s[0]+2) // [ ] and { } are two apart
	depth, previous, unclosed := 0, ' ', ""
	for i := 0; i < len(s); {
		r, size := rune(s[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[i:])
		}
		switch {
		case r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == ' ':
		case r == '\\':
			_, size = Escape(s[i:])
		case r == open:
			depth++
		case r == shut:
			depth--
			if depth == 0 {
				return i
			}
		case IsQuote(r) && !unicode.IsLetter(previous) && !unicode.IsDigit(previous) && !strings.ContainsRune(unclosed, r):
			if _, whole := Quoted(s[i:]); whole > 0 && strings.ContainsRune(s[i+whole:], shut) {
				size = whole
			} else {
				unclosed += string(r) // do not search the line for its partner again
			}
		}
		i, previous = i+size, r
	}
	return -1
}
