package lsp

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format/dialogue"        // it declares the fields of the commands that steer a story
	"github.com/weft/weft/internal/format/dialogue/syntax" // the server serves that format's text
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/verb"
)

// expects is the kind of thing that can be typed at a place.
type expects uint8

const (
	nothing expects = iota
	aSpeaker
	aCommand
	aTag
	aTarget
	anExpression
	aField           // of a command
	anArgument       // of a [call]
	aGroup           // of storylets
	aSourceOfOptions // a group or a target
	aWayToPick       // after the group of a [pick]
)

// place is where the cursor stands in a line.
type place struct {
	expects
	typed   string          // of the thing that is expected; for an expression, all of it
	bracket *syntax.Bracket // of a field, an argument or a group, which is its last
}

// cursor stands for the character that is about to be typed, so that even a name with no letters yet is a token.
const cursor = "x"

// placeAt reads a line up to an offset, as if the writer had finished the word there.
func (l *loaded) placeAt(d *document, offset int) place {
	_, start := d.row(int(d.position(offset).Line))
	written := d.Text[start:offset] + cursor
	line := l.parseLine(written)
	if line == nil || line.Kind == syntax.Comment || line.Kind == syntax.Label {
		return place{}
	}
	if a := line.Arrow; a != nil {
		return targetOrCondition(a.Target, a.Condition)
	}
	if len(line.Pieces) == 0 {
		return place{}
	}
	last := line.Pieces[len(line.Pieces)-1]
	if last.Bracket == nil {
		p := inText(last.Token)
		if p.expects == nothing && line.Kind == syntax.Content && line.Name.Text == "" && !slices.ContainsFunc(line.Pieces[:len(line.Pieces)-1], isText) {
			return typing(aSpeaker, strings.TrimSpace(last.Text))
		}
		return p
	}
	if p := inText(last.Bracket.Inner); p.expects != nothing {
		return p
	}
	if closed := l.parseLine(written + "]"); closed != nil && len(closed.Pieces) > 0 && closed.Pieces[len(closed.Pieces)-1].Bracket != nil {
		last = closed.Pieces[len(closed.Pieces)-1]
	}
	return inBracket(last.Bracket)
}

func isText(p syntax.Piece) bool { return p.Bracket == nil && strings.TrimSpace(p.Text) != "" }

func (l *loaded) parseLine(text string) *syntax.Line {
	if lines := syntax.Parse(text, refs.Syntax(l.Project)).Lines; len(lines) > 0 {
		return &lines[0]
	}
	return nil
}

func typing(e expects, withCursor string) place {
	return place{expects: e, typed: strings.TrimSuffix(withCursor, cursor)}
}

func targetOrCondition(to syntax.Target, condition syntax.Token) place {
	switch {
	case condition.At > to.At && condition.Text != "":
		return typing(anExpression, condition.Text)
	case strings.HasPrefix(to.Text, "{"):
		return typing(anExpression, to.Text[1:])
	}
	return typing(aTarget, to.Text)
}

// inText returns the place at the end of a text, if that is within braces.
func inText(t syntax.Token) place {
	for _, b := range slices.Backward(syntax.Braces(t)) {
		switch {
		case b.Tag.Text != "" && b.Tag.End() == t.End():
			return typing(aTag, b.Tag.Text)
		case b.Expression.Text != "" && b.Expression.End() == t.End():
			return typing(anExpression, b.Expression.Text)
		}
	}
	return place{}
}

func inBracket(b *syntax.Bracket) place {
	switch end := b.Inner.End(); {
	case b.Exit != nil:
		return inBracket(b.Exit)
	case b.Assign != nil:
		return typing(anExpression, b.Assign.Value.Text)
	case b.Kind == syntax.Invocation:
		return typing(anExpression, b.Inner.Text)
	case b.Rest.Text == "":
		return typing(aCommand, b.Name.Text)
	case b.Is("pick") || b.Is("storylet"):
		return inStoryletFields(b)
	case b.Is("options") && b.Target.End() == end:
		return typing(aSourceOfOptions, b.Target.Text)
	case b.Target.Text != "" && b.Target.End() == end && (b.Word != "call" || !strings.Contains(b.Target.Text, " ")):
		return targetOrCondition(b.Target, syntax.Token{})
	case b.Target.Text != "":
		return place{anArgument, lastWord(b.Inner.Text), b}
	case b.Condition.Text != "" || b.Is("priority") || b.Is("for") || b.Word == "set_flag" || b.Word == "return" || b.Declares() && strings.Contains(b.Rest.Text, "="):
		return typing(anExpression, b.Rest.Text)
	case len(b.Fields) > 0:
		return place{aField, strings.TrimSuffix(b.Fields[len(b.Fields)-1].Value.Text, cursor), b}
	}
	return place{}
}

// inStoryletFields returns the place at the end of a [pick] or a [storylet].
func inStoryletFields(b *syntax.Bracket) place {
	switch {
	case len(b.Fields) == 1:
		return place{aGroup, strings.TrimLeft(strings.TrimSuffix(b.Rest.Text, cursor), `"“`), b}
	case len(b.Fields) == 2 && b.Is("pick"):
		return typing(aWayToPick, b.Fields[1].Value.Text)
	}
	return place{}
}

func lastWord(withCursor string) string {
	return strings.TrimSuffix(withCursor[strings.LastIndexByte(withCursor, ' ')+1:], cursor)
}

// lastName returns the name that an expression ends in, or "".
func lastName(s string) string {
	from := len(s)
	for at := len(s); at > 0; {
		_, size := utf8.DecodeLastRuneInString(s[:at])
		at -= size
		if expr.NameLength("a"+s[at:at+size]) == 1 {
			break
		}
		if expr.NameLength(s[at:at+size]) > 0 {
			from = at
		}
	}
	return s[from:]
}

// command returns the declaration of a command, or nil.
func (l *loaded) command(name string) *verb.Verb {
	if v := dialogue.Control(strings.ToLower(name)); v != nil {
		return v
	}
	return l.Verbs.Find(name)
}

// parameter returns the position among a command's parameters of its last field, or -1.
func parameter(v *verb.Verb, fields []syntax.Field) int {
	given := func(name string) func(syntax.Field) bool {
		return func(f syntax.Field) bool { return strings.EqualFold(f.Key.Text, name) }
	}
	last, earlier := fields[len(fields)-1], 0
	for _, f := range fields[:len(fields)-1] {
		if f.Key.Text == "" {
			earlier++
		}
	}
	for i, port := range v.Params {
		switch {
		case given(port.Name)(last):
			return i
		case last.Key.Text != "" || i >= len(v.Params)-v.Named || slices.ContainsFunc(fields, given(port.Name)):
		case earlier == 0:
			return i
		default:
			earlier--
		}
	}
	return -1
}
