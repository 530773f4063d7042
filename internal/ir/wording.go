package ir

import (
	"slices"

	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// Taken names a wording of an {@if} or a {@vary}: it is the one in use when argument Arg holds the number Is.
// The zero value stands for what is in no wording.
type Taken struct{ Arg, Is int32 }

// Holds reports whether the wording is in use, given the arguments of its line or option.
func (t Taken) Holds(args []value.Value) bool {
	return t.Is == 0 || args[t.Arg].Float() == float64(t.Is)
}

// Wording is a form of an {@if} or a {@vary}, as it is written.
type Wording struct {
	Taken
	Text           string
	Offset, Length int32 // of the tag that begins it, in the unit of its line's or option's node
	Shuffles       bool  // it is drawn at random
}

// Tag is a [tag] of a line or option, whose arguments it shares.
type Tag struct {
	Text  text.Template
	Under Taken
}

// Reason is the [reason] of an option.
type Reason struct {
	Phrase
	Written string
	Node    int32 // that it is written on
}

// MaxTakes is the most wordings of one line that can be recorded.
const MaxTakes = 64

// LineExtra is what many lines lack.
type LineExtra struct {
	Tags     []Tag
	Wordings []Wording
	Voice    []string            // the clip in each language, for a text with one wording
	Takes    []map[string]string // in each language, the clips of a text with several wordings, by [text.Pen.Wording]
	Says     int32               // the option whose text it speaks and whose translations it has, or None
	Unworded []int32             // the nodes of its fallbacks and its [options] lines, which are not among its Options

	// Rows is a tagged slot, or None. A menu with a loop may show an option several times, so its code
	// lists there what is shown. Each row is a position in Options, and then the values for that option's Row.
	Rows int32
}

// Extend returns the line's extra part, which it makes if need be.
func (l *Line) Extend() *LineExtra {
	if l.Extra == nil {
		l.Extra = &LineExtra{Says: None, Rows: None}
	}
	return l.Extra
}

// Voice returns the clip of a text with one wording in a language, or "".
func (l *Line) Voice(language int) string {
	if l.Extra == nil || uint(language) >= uint(len(l.Extra.Voice)) {
		return ""
	}
	return l.Extra.Voice[language]
}

// Rows returns the slot of [LineExtra.Rows], or None.
func (l *Line) Rows() int32 {
	if l.Extra == nil {
		return None
	}
	return l.Extra.Rows
}

// Says returns [LineExtra.Says], or None.
func (l *Line) Says() int32 {
	if l.Extra == nil {
		return None
	}
	return l.Extra.Says
}

// Unpack returns the position in Options that a row names, and the values for that option's Row.
// It reports false for what is no row of this line, as a damaged save may have.
func (l *Line) Unpack(row value.Value) (option int32, values []value.Value, ok bool) {
	items := value.Elements(row)
	if len(items) == 0 {
		return 0, nil, false
	}
	i := items[0].Int()
	return int32(i), items[1:], i >= 0 && i < int64(len(l.Options)) && len(l.Options[i].Row) == len(items)-1
}

// SameOffer reports whether two rows are one option for the same items, whatever its text and rules have come to.
func (l *Line) SameOffer(a, b value.Value) bool {
	i, these, ok := l.Unpack(a)
	j, those, alsoOK := l.Unpack(b)
	if !ok || !alsoOK || i != j {
		return false
	}
	o := &l.Options[i]
	from, to := len(o.Args), len(o.Row) // a Row is Args, what the loops bind, and then the slots of the rules
	for _, rule := range [...]int32{o.Shown, o.Disabled} {
		if rule != None {
			to--
		}
	}
	return slices.EqualFunc(these[from:to], those[from:to], value.Same)
}
