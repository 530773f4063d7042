package dialogue

import (
	"bytes"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/text"
)

// written is the text of a line or option, which in a script.txt may have had brackets in it.
type written struct {
	snippet
	joints []joint // where the text goes on after each of those
}

// joint is a place in a text and the same place in its file.
type joint struct{ inText, inFile int32 }

// part returns a part of the text that begins at an offset of it.
func (w written) part(text string, offset int32) snippet {
	i := sort.Search(len(w.joints), func(i int) bool { return w.joints[i].inText > offset })
	if i == 0 {
		return snippet{text, w.at + offset}
	}
	return snippet{text, w.joints[i-1].inFile + offset - w.joints[i-1].inText}
}

// joiner puts a line's text together around the commands that are taken out of it.
type joiner struct {
	first  string // the whole text, while it is one piece
	buf    []byte
	at     int32
	joints []joint
	depth  int    // of the {@if} and the like that are open
	gap    [2]int // the spaces before the last run of commands
	cut    bool   // a command came last
}

func (j *joiner) started() bool { return j.first != "" }

func (j *joiner) add(s snippet) {
	if brace := strings.IndexByte(s.text, '{'); brace >= 0 && strings.Contains(s.text[brace:], "{@") {
		for _, b := range text.Scan(s.text) {
			j.depth += text.Nesting(s.text[b.Start:b.End])
		}
	}
	if !j.started() {
		s = trimLeft(s)
		j.first, j.at = s.text, s.at
		return
	}
	if r, _ := utf8.DecodeRuneInString(s.text); j.cut && unicode.IsSpace(r) {
		j.closeGap()
	}
	j.spill()
	j.joints = append(j.joints, joint{int32(len(j.buf)), s.at})
	j.buf, j.cut = append(j.buf, s.text...), j.cut && s.text == ""
}

// inWording returns the end of the text so far if that is inside an {@if} or the like, and else 0.
func (j *joiner) inWording() int32 {
	if j.depth <= 0 {
		return 0
	}
	j.spill()
	if j.cut {
		return int32(j.gap[0])
	}
	return int32(len(bytes.TrimRightFunc(j.buf, unicode.IsSpace)))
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

func (j *joiner) text() written {
	if j.cut {
		j.closeGap()
	}
	if j.buf != nil {
		j.first = string(j.buf)
	}
	return written{trim(snippet{j.first, j.at}), j.joints}
}
