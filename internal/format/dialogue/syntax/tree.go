// Package syntax reads a script.txt into a tree in which everything knows its place.
//
// The tree says what is written, comments included, and not what it means: lowering, the
// language server and the formatter all start from it. Any text gives a tree. What is
// half typed is kept as far as it goes, beside a [Mistake].
//
// Expressions are tokens here. [expr.Parse] reads one, and its offsets count from the token's.
package syntax

import (
	"iter"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/text"
)

// Token is a stretch of the source, byte for byte, except that a \ which continues a line reads as a space.
// One that is missing has no text, and stands where it would be.
type Token struct {
	Text string
	At   int32 // bytes from the start of the file
}

// End returns the offset just past the token.
func (t Token) End() int32 { return t.At + int32(len(t.Text)) }

// Joined returns the text with a bare line break wherever its line is continued.
func (t Token) Joined() string {
	if strings.IndexByte(t.Text, '\n') < 0 {
		return t.Text
	}
	rows := strings.Split(t.Text, "\n")
	for i := range rows {
		if i > 0 {
			rows[i] = strings.TrimLeftFunc(rows[i], text.IsBlank)
		}
		if i < len(rows)-1 {
			rows[i] = strings.TrimRightFunc(rows[i], unicode.IsSpace)
		}
	}
	return strings.Join(rows, "\n")
}

// File is a whole script.
type File struct {
	Lines    []Line
	Mistakes []Mistake
}

// Kind is the kind of a line.
type Kind uint8

// The kinds of line.
const (
	Content Kind = iota // text, brackets and an arrow, or some of those
	Comment
	Label
	Option
	Block // [if], [vary], [pick], [for] or [function], alone on its line
	Arm   // [elif] or [else]
	End   // [endif] and the like
)

// Line is a line that is not blank, with its continuations, and the lines that belong to it.
type Line struct {
	Token  // without the spaces at its ends
	Kind   Kind
	marks  marks
	Indent int32 // in columns, a tab being four

	// Name is a label's name, or the speaker of a line of text or of a spoken option.
	// If a bracket stands in the middle of a speaker, the text is what is left without it.
	Name   Token
	Pieces []Piece // what stands after any speaker and before any arrow, and the brackets before the speaker
	Arrow  *Arrow

	// Body is what is indented under an option or an alternative, or what a Block or an Arm holds.
	// The body of a [vary] or a [pick] is its alternatives.
	Body []Line
	// Arms is the further lines of a Block: each Arm, and then the End if it is closed.
	Arms []Line
}

// JoinedPart is [Token.Joined] for the line or a part of it, and quicker.
func (l *Line) JoinedPart(part Token) string {
	if l.marks&markBreak == 0 {
		return part.Text
	}
	return part.Joined()
}

// Head returns the bracket of a Block, an Arm or an End.
func (l *Line) Head() *Bracket { return l.Pieces[0].Bracket }

// Closed reports whether a Block has its End.
func (l *Line) Closed() bool { return len(l.Arms) > 0 && l.Arms[len(l.Arms)-1].Kind == End }

// Branches returns a Block and then each of its arms, without its end.
func (l *Line) Branches() []*Line {
	branches := []*Line{l}
	for i := range l.Arms {
		if l.Arms[i].Kind == Arm {
			branches = append(branches, &l.Arms[i])
		}
	}
	return branches
}

// OnlyOptions reports whether the line is an [if] or a [for] that holds options and nothing else, which join the menu around it.
func (l *Line) OnlyOptions() bool {
	options, only := l.countOptions()
	return only && options > 0
}

func (l *Line) countOptions() (options int, only bool) {
	if l.Kind != Block || l.Head().Word != "if" && l.Head().Word != "for" || !l.Closed() {
		return 0, false
	}
	for _, branch := range l.Branches() {
		for i := range branch.Body {
			switch line := &branch.Body[i]; {
			case line.Kind == Comment || line.OnlyRemarks():
			case line.Kind == Option:
				options++
			default:
				inner, only := line.countOptions()
				if !only {
					return 0, false
				}
				options += inner
			}
		}
	}
	return options, true
}

// OnlyRemarks reports whether the line is nothing but [tag] and [note], which are then for the next line of text or option.
func (l *Line) OnlyRemarks() bool {
	for _, piece := range l.Pieces {
		if b := piece.Bracket; b != nil && !b.Is("tag") && !b.Is("note") {
			return false
		}
	}
	return l.Kind == Content && l.Arrow == nil && !l.HasText()
}

// Keyword returns the first bracket of the line that is that keyword, or nil.
func (l *Line) Keyword(word string) *Bracket {
	for _, piece := range l.Pieces {
		if piece.Bracket.Is(word) {
			return piece.Bracket
		}
	}
	return nil
}

// HasText reports whether the line has a speaker, or anything to read outside its brackets.
func (l *Line) HasText() bool {
	for _, piece := range l.Pieces {
		if piece.Bracket == nil && strings.TrimSpace(piece.Text) != "" {
			return true
		}
	}
	return l.Name.Text != "" && l.Kind != Label
}

// Walk yields lines and all that belong to them, in the order of the file.
func Walk(lines []Line) iter.Seq[*Line] {
	return func(yield func(*Line) bool) { walk(lines, yield) }
}

func walk(lines []Line, yield func(*Line) bool) bool {
	for i := range lines {
		if !yield(&lines[i]) || !walk(lines[i].Body, yield) || !walk(lines[i].Arms, yield) {
			return false
		}
	}
	return true
}

// Piece is a stretch of text, spaces and braces included, or a pair of brackets with what they hold.
type Piece struct {
	Token
	Bracket *Bracket // nil for text
}

// Arrow is `-> target`, perhaps with `if` and a condition.
type Arrow struct {
	Sign      Token
	Target    Target
	Condition Token
	Broken    bool // a mistake was reported in it
}

// Target is where an arrow, a jump or a call leads. The token is without its quotes or braces.
type Target struct {
	Token
	Form Form
}

// Form is how a target or the value of a field is written.
type Form uint8

// The forms.
const (
	Bare   Form = iota
	Quoted      // its escapes are as they are written
	Braced      // an expression
)

// BracketKind is the kind of thing that stands in brackets.
type BracketKind uint8

// The kinds of bracket.
const (
	Command    BracketKind = iota // a name and its Fields
	Keyword                       // one of [Keywords]
	Assignment                    // Assign
	Invocation                    // `name(values)`: Inner is an expression
	Empty
)

// Bracket is what stands between [ and ].
type Bracket struct {
	Kind     BracketKind
	Unclosed bool // it runs to the end of the line
	Inner    Token
	Name     Token  // the keyword or command as it is written
	Word     string // the same in lower case, and a keyword in its usual spelling
	Rest     Token  // what follows the name

	Assign    *Assign  // of an assignment, [set_flag] or [local]
	Condition Token    // of [if], [elif], [show_if], [disable_if] or [jump_if]
	Target    Target   // of [jump], [jump_if], [call], [options] or [return]
	Fields    []Field  // of a command, [options], [pick] or [storylet], without the target
	Exit      *Bracket // what follows the colon of [exit:]
}

// Is reports whether b, which may be nil, is that keyword.
func (b *Bracket) Is(keyword string) bool { return b != nil && b.Kind == Keyword && b.Word == keyword }

// Assign is `place = value`, or += and the like.
type Assign struct {
	Place Token // a name, perhaps with fields and indexes
	Op    byte  // one of = + - * /
	Value Token
}

// Field is an argument of a command.
type Field struct {
	Key   Token // no text if it is given by position
	Value Token // without its quotes or braces
	Form  Form
	Into  bool // it follows the `into` of a call
}

// Brace is a pair of braces in a text: a value, or a tag.
type Brace struct {
	Token
	Tag        Token // such as `b`, `/b`, `if` or `plural`; no text for a value
	Expression Token
}

// Braces returns the braces in a text, a speaker, or the rest of a [tag] or [reason], in the order in which they open.
func Braces(t Token) []Brace {
	var braces []Brace
	part := func(r text.Range) Token { return t.upTo(r.End).from(r.Start) }
	for _, b := range text.Scan(t.Text) {
		braces = append(braces, Brace{part(b.Range), part(b.Tag), part(b.Expression)})
	}
	return braces
}

// Severity says what a mistake does to its script.
type Severity uint8

// The severities.
const (
	Error    Severity = iota // the script cannot run
	TooLarge                 // the same, because it is past a limit
	Doubt                    // it runs as it is written, which is most likely not what was meant
)

// Mistake is something wrong at a token.
type Mistake struct {
	Token
	Severity      Severity
	Message, Mend string
}
