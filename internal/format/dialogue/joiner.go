package dialogue

import (
	"bytes"
	"strconv"
	"unicode"
	"unicode/utf8"
)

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
