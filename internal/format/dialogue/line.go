package dialogue

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/text"
)

// piece is a stretch of a line: text as it is written, or what stands between brackets.
type piece struct {
	snippet
	bracket bool
}

// arrows is `->`, and then what autocorrection and Japanese keyboards make of it. The last is Word's, in Wingdings.
var arrows = [...]string{"->", "–>", "—>", "→", "－＞", "ー＞", "−＞", "-＞", "-->", "\uf0e0"}

func arrowAt(s string) int {
	for _, arrow := range arrows {
		if strings.HasPrefix(s, arrow) {
			return len(arrow)
		}
	}
	return 0
}

// lastArrow returns the place and size of the last arrow in s, or -1.
func lastArrow(s string) (at, size int) {
	at = -1
	for _, arrow := range arrows {
		if i := strings.LastIndex(s, arrow); i > at {
			at, size = i, len(arrow)
		}
	}
	return at, size
}

// special marks the bytes that can begin something other than plain text.
var special = func() (table [256]bool) {
	for _, s := range append(arrows[:], "[", "{", `\`, "［") {
		table[s[0]] = true
	}
	return table
}()

func nextSpecial(s string, i int) int {
	for uint(i) < uint(len(s)) && !special[s[i]] {
		i++
	}
	return i
}

// split cuts a line into pieces, up to an arrow. It returns what follows the arrow, and whether there is one.
func (p *parser) split(line snippet) (pieces []piece, arrow snippet, found bool) {
	pieces, s, from := p.pieces[:0], line.text, 0
	flush := func(to int) {
		if to > from {
			pieces = append(pieces, piece{snippet: line.upTo(to).from(from)})
		}
		p.pieces = pieces
	}
	for i := nextSpecial(s, 0); i < len(s); i = nextSpecial(s, i+1) {
		switch {
		case s[i] == '\\':
			_, size := text.Escape(s[i:])
			i += size - 1
		case s[i] == '{':
			end := text.Closing(s[i:])
			if end < 0 {
				i = len(s) // parsing the text reports it
			}
			i += max(end, 0)
		case s[i] == '[':
			flush(i)
			end := text.Closing(s[i:])
			if end < 0 {
				p.fail(line.from(i), `close it with ], or write \[ for the character itself`, "this [ is never closed")
				return pieces, arrow, false
			}
			pieces = append(pieces, piece{trim(line.upTo(i + end).from(i + 1)), true})
			i, from = i+end, i+end+1
		case strings.HasPrefix(s[i:], "［"):
			if inner, _, ok := strings.Cut(s[i+len("［"):min(len(s), i+1024)], "］"); ok && p.isCommand(inner) {
				flush(i)
				pieces = append(pieces, piece{trim(snippet{inner, line.at + int32(i+len("［"))}), true})
				from = i + len("［］") + len(inner)
				i = from - 1
			}
		default:
			size := arrowAt(s[i:])
			if rest := line.from(i + size); size > 0 && (i == 0 || size == len("->") || p.isLabel(rest)) {
				flush(i)
				return pieces, trim(rest), true
			}
		}
	}
	flush(len(s))
	return pieces, arrow, false
}

// isCommand reports whether what stands in full-width brackets is script rather than prose.
func (p *parser) isCommand(inner string) bool {
	name, _ := keyword(trim(snippet{text: inner}))
	decl, _ := p.declaration(name)
	return decl != nil || keywords[name] || isAssign(trim(snippet{text: inner}))
}

// isLabel reports whether the rest of a line is END or a label of the script, with or without a condition.
func (p *parser) isLabel(rest snippet) bool {
	if len(rest.text) > 1024 {
		return false
	}
	if p.labels == nil {
		p.labels = map[string]bool{}
		for _, l := range p.lines {
			if name, ok := after(l.snippet, '#'); ok {
				p.labels[strings.ToLower(trim(name).text)] = true
			}
		}
	}
	to, _ := cutIf(trim(rest))
	return to.text == "END" || p.labels[strings.ToLower(to.text)]
}

// cutIf splits `target if condition`.
func cutIf(s snippet) (to, cond snippet) {
	for word, rest := firstWord(s); word.text != ""; word, rest = firstWord(rest) {
		if strings.EqualFold(word.text, "if") && word.at > s.at && rest.text != "" {
			return trim(s.upTo(int(word.at - s.at))), rest
		}
	}
	return s, snippet{}
}

// keywords is the words that open a bracket and are not commands.
var keywords = map[string]bool{
	"if": true, "elif": true, "else": true, "endif": true, "local": true, "exit": true, "exit_delay": true, "auto": true,
	"id": true, "once": true, "show_if": true, "disable_if": true, "when": true,
}

// respelled is other spellings of keywords, with or without a space before the "if". As unknown commands they would let the story run on wrongly.
var respelled = map[string]string{"elseif": "elif", "elsif": "elif", "endif": "endif", "showif": "show_if", "disableif": "disable_if"}

// keyword returns the first name in a bracket, in lower case, and the rest.
func keyword(s snippet) (string, snippet) {
	size := expr.NameLength(s.text)
	name, rest := strings.ToLower(s.text[:size]), trimLeft(s.from(size))
	if next := rest.text[:expr.NameLength(rest.text)]; strings.EqualFold(next, "if") && respelled[name+"if"] != "" {
		name, rest = name+"if", trimLeft(rest.from(len(next)))
	}
	return cmp.Or(respelled[name], name), rest
}

// cutSpeaker takes the speaker off the front of a line's pieces.
func (p *parser) cutSpeaker(pieces []piece) string {
	before := ""
	for i := range pieces {
		if pieces[i].bracket {
			continue
		}
		s := pieces[i].text
		for at := 0; at < len(s); at++ {
			size := 1
			switch {
			case s[at] == '\\':
				_, size = text.Escape(s[at:])
				at += size - 1
				continue
			case s[at] == '{':
				end := text.Closing(s[at:])
				if end < 0 {
					return ""
				}
				at += end
				continue
			case s[at] == "："[0] && strings.HasPrefix(s[at:], "："):
				size = len("：")
			case s[at] != ':':
				continue
			}
			name := strings.TrimSpace(before + s[:at])
			previous, _ := utf8.DecodeLastRuneInString(s[:at])
			next, _ := utf8.DecodeRuneInString(s[at+size:])
			declared := p.Characters[name] != nil
			if unicode.IsDigit(previous) && unicode.IsDigit(next) || !declared && size == 1 && !unicode.IsSpace(next) {
				continue
			}
			if !declared && !looksLikeName(name) {
				return ""
			}
			for j := range pieces[:i] {
				if !pieces[j].bracket {
					pieces[j].text = ""
				}
			}
			pieces[i].snippet = pieces[i].from(at + size)
			return name
		}
		before += s
		if len(before) > 1024 {
			break
		}
	}
	return ""
}

// looksLikeName reports whether s is one word, or up to three of which none starts in lower case.
func looksLikeName(s string) bool {
	words, lower, inWord := 0, false, false
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		switch r {
		case '"', '“', '”', '「', '」':
			return false
		case '{':
			size = max(text.Closing(s[i:]), 0) + 1
		}
		space := (r <= ' ' || r >= utf8.RuneSelf) && unicode.IsSpace(r)
		if !space && !inWord {
			words, lower = words+1, lower || unicode.IsLower(r)
		}
		i, inWord = i+size, !space
	}
	return words == 1 || words > 1 && words <= 3 && !lower
}

// joiner puts a line's text together around the commands that are taken out of it.
type joiner struct {
	first string // the whole text, while it is one piece
	buf   []byte
	at    int32
	gap   [2]int // the spaces before the last run of commands
	cut   bool   // a command came last
}

func (j *joiner) started() bool { return j.first != "" }

func (j *joiner) add(s snippet) {
	if !j.started() {
		s = trimLeft(s)
		j.first, j.at = s.text, s.at
		return
	}
	if r, _ := utf8.DecodeRuneInString(s.text); j.cut && unicode.IsSpace(r) {
		j.closeGap()
	}
	j.spill()
	j.buf, j.cut = append(j.buf, s.text...), j.cut && s.text == ""
}

func (j *joiner) spill() {
	if j.buf == nil {
		j.buf = append(make([]byte, 0, len(j.first)+32), j.first...)
	}
}

func (j *joiner) closeGap() {
	j.buf = append(j.buf[:j.gap[0]], j.buf[j.gap[1]:]...)
	j.gap[1] = j.gap[0]
}

// remove notes a command at the end of the text so far, leaving a tag if it has a slot.
func (j *joiner) remove(slot int) {
	if !j.started() {
		return
	}
	j.spill()
	if !j.cut {
		j.gap = [2]int{len(bytes.TrimRightFunc(j.buf, unicode.IsSpace)), len(j.buf)}
	}
	j.cut = true
	if slot > 0 {
		j.buf = append(strconv.AppendInt(append(j.buf, "{@c"...), int64(slot), 10), '}')
	}
}

func (j *joiner) text() snippet {
	if j.cut {
		j.closeGap()
	}
	if j.buf != nil {
		j.first = string(j.buf)
	}
	return trim(snippet{j.first, j.at})
}
