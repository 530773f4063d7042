package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/internal/slab"
)

// Project is what the reading of a script depends on. The zero value declares nothing.
type Project struct {
	// IsCharacter reports whether a name is a declared character's id or name.
	IsCharacter func(name string) bool
	// IsCommand reports whether a name in lower case is a command, be it Weft's or the project's.
	IsCommand func(name string) bool
}

// Parse reads a whole script, whose lines end in LF.
func Parse(src string, project Project) *File {
	p, f := NewParser(src, project), new(File)
	for line := (Line{}); p.Next(&line); {
		f.Lines = append(f.Lines, line)
	}
	f.Mistakes = p.Mistakes
	return f
}

// Parser reads a script one outermost line at a time, so that loading need not hold the whole tree.
type Parser struct {
	Mistakes []Mistake // so far

	project   Project
	src       string
	rows      []row
	continued map[int32]string // by offset, the rows that are not as they stand in src
	pos       int
	ahead     Line // the row at pos, once peek has read it
	peeked    bool
	depth     int
	open      []string // the words of the blocks that the next line could close
	muddled   bool     // the start of a block could not be read, so its partners are not reported as well
	labels    map[string]bool
	pieces    []Piece // room for those of the lines to come
	run       run     // of the outermost lines

	lastRoom []Piece    // pieces, as it was before the last line was split
	spare    []*Bracket // of lines that have been released

	assigns    slab.Of[Assign]
	arrows     slab.Of[Arrow]
	fieldLists slab.Of[Field]
}

// NewParser starts on a script, whose lines end in LF.
func NewParser(src string, project Project) *Parser {
	none := func(string) bool { return false }
	if project.IsCharacter == nil {
		project.IsCharacter = none
	}
	if project.IsCommand == nil {
		project.IsCommand = none
	}
	p := &Parser{project: project, src: src, continued: map[int32]string{}}
	p.cutRows()
	return p
}

// Len returns the number of lines that are not blank.
func (p *Parser) Len() int { return len(p.rows) }

// Next reads the next outermost line, with all that belongs to it, and reports whether there was one.
func (p *Parser) Next(line *Line) bool {
	if p.pos == len(p.rows) {
		return false
	}
	p.statement(line, -1)
	p.doubtOrder(&p.run, line)
	return true
}

// Release lets the parser use the pieces and brackets of the line that Next has just read for later lines.
// The caller must keep none of them. Only those of a Content line are used again.
func (p *Parser) Release(line *Line) {
	if line.Kind != Content {
		return
	}
	for _, piece := range line.Pieces {
		if piece.Bracket != nil {
			p.spare = append(p.spare, piece.Bracket)
		}
	}
	p.pieces = p.lastRoom
}

func (p *Parser) newBracket() *Bracket {
	last := len(p.spare) - 1
	if last < 0 {
		return new(Bracket)
	}
	b := p.spare[last]
	*b, p.spare = Bracket{}, p.spare[:last]
	return b
}

func (p *Parser) fail(where Token, mend, format string, args ...any) {
	p.Mistakes = append(p.Mistakes, Mistake{where, Error, fmt.Sprintf(format, args...), mend})
}

func (p *Parser) refuse(where Token, mend, message string) {
	p.Mistakes = append(p.Mistakes, Mistake{where, TooLarge, message, mend})
}

// peek returns the next line if it is indented deeper than indent, and else nil.
func (p *Parser) peek(indent int32) *Line {
	if p.pos == len(p.rows) || p.rows[p.pos].level <= indent {
		return nil
	}
	if !p.peeked {
		p.readLine(&p.ahead, p.rows[p.pos])
		p.peeked = true
	}
	return &p.ahead
}

// take reads the next line, without those that belong to it.
func (p *Parser) take(line *Line) {
	if p.peeked {
		*line = p.ahead
	} else {
		p.readLine(line, p.rows[p.pos])
	}
	p.pos, p.peeked = p.pos+1, false
}

// statement reads the next line and those that belong to it, all of which are deeper than indent.
func (p *Parser) statement(line *Line, indent int32) {
	p.take(line)
	switch line.Kind {
	case Option:
		line.Body = p.indented(line)
		p.doubtSlips(line)
	case Block:
		p.block(line, indent)
	case Arm, End:
		word := line.Head().Word
		if !p.muddled {
			opener := opener(word)
			p.fail(line.Token, "remove it, or indent it like its ["+opener+"]", "this [%s] has no [%s]", word, opener)
		}
	}
}

// opener returns the word of the block that an arm or an end belongs to.
func opener(word string) string {
	if block, isEnd := strings.CutPrefix(word, "end"); isEnd {
		return block
	}
	return "if"
}

// indented reads the lines that are indented under one. None of them can close a block around it.
func (p *Parser) indented(head *Line) []Line {
	open := p.open
	p.open = nil
	body := p.body(head, head.Indent, false)
	p.open = open
	return body
}

// body reads the lines deeper than indent, up to one that belongs to an open block.
// If they are alternatives, each takes the lines that are indented under it.
func (p *Parser) body(head *Line, indent int32, alternatives bool) []Line {
	if p.depth == MaxNesting {
		p.refuse(head.Token, "move some to a label of their own", fmt.Sprintf("options and blocks nest more than %d deep", MaxNesting))
		p.rows, p.muddled = p.rows[:p.pos], true
		return nil
	}
	p.depth++
	var lines []Line
	var order run
	for next := p.peek(indent); next != nil && !p.closes(next); next = p.peek(indent) {
		lines = append(lines, Line{})
		line := &lines[len(lines)-1]
		p.statement(line, indent)
		if !alternatives {
			p.doubtOrder(&order, line)
		} else if line.Kind == Content && !line.OnlyRemarks() {
			line.Body = p.indented(line)
		}
	}
	p.depth--
	return lines
}

// closes reports whether a line is an arm or the end of a block that is open.
func (p *Parser) closes(line *Line) bool {
	return (line.Kind == Arm || line.Kind == End) && slices.Contains(p.open, opener(line.Head().Word))
}

// block reads the rest of a block.
func (p *Parser) block(first *Line, indent int32) {
	word := first.Head().Word
	p.open = append(p.open, word)
	first.Body = p.body(first, indent, word == "vary" || word == "pick")
	hasElse := false
	for !first.Closed() {
		next := p.peek(indent)
		if next == nil || opener(next.Head().Word) != word {
			if !p.muddled {
				p.fail(first.Token, "add [end"+word+"] below its last line", "this [%s] is never closed", word)
			}
			break
		}
		var arm Line
		p.take(&arm)
		head := arm.Head()
		if hasElse && arm.Kind == Arm {
			p.fail(arm.Token, "[else] comes once, and last", "this [%s] follows an [else]", head.Word)
		} else if head.Word != "elif" && head.Rest.Text != "" {
			mend := "remove it"
			if word == "if" {
				mend = "write [elif ...] for a further condition"
			}
			p.fail(head.Rest, mend, "[%s] takes nothing more", head.Word)
		}
		hasElse = hasElse || head.Word == "else"
		if arm.Kind == Arm {
			arm.Body = p.body(&arm, indent, false)
		}
		first.Arms = append(first.Arms, arm)
	}
	p.open = p.open[:len(p.open)-1]
}

// readLine reads one row by itself.
func (p *Parser) readLine(line *Line, r row) {
	t := p.token(r)
	*line = Line{Token: t, Indent: r.indent}
	if isComment(t.Text) {
		line.Kind = Comment
		return
	}
	line.marks = marksOf(t.Text)
	if name, ok := t.after('#'); ok {
		line.Kind, line.Name = Label, name.trim()
		p.checkLabel(line)
	} else if rest, ok := optionText(t); ok {
		line.Kind = Option
		p.split(line, rest)
		if line.Keyword("say") != nil {
			p.cutSpeaker(line)
		}
	} else {
		p.split(line, t)
		p.cutSpeaker(line)
	}
	p.findBlock(line)
	p.doubtLine(line)
}

func (p *Parser) checkLabel(line *Line) {
	if name := line.Name.Text; name == "" || name == "END" || name == "NEXT" || strings.Contains(name, "#") {
		p.fail(line.Token, `write # and a name, or \# for the character itself`, "%q cannot be a label", name)
		line.Name.Text = ""
	}
}

// optionText returns what follows the star of an option.
func optionText(t Token) (Token, bool) {
	rest, ok := t.after('*')
	if strings.HasPrefix(t.Text, "•\t") { // as a word processor saves a list
		rest, ok = t.from(len("•")), true
	}
	if !ok {
		return t, false
	}
	spaced := rest.trimLeft()
	return spaced, spaced.At > rest.At
}

// findBlock gives its kind to a line that is the start, an arm or the end of a block.
func (p *Parser) findBlock(line *Line) {
	for _, piece := range line.Pieces {
		kind := blockKind(piece.Bracket)
		switch {
		case kind == Content:
		case line.Kind == Content && len(piece.Text) == len(line.Text):
			line.Kind = kind
		default:
			mend := "put it on a line of its own"
			if kind == Arm || strings.HasSuffix(piece.Bracket.Word, "if") {
				mend += "; within a line write {@if ...}, and on an option [show_if ...]"
			}
			p.fail(piece.Bracket.Inner, mend, "[%s] cannot share a line", piece.Bracket.Word)
			p.muddled = true
		}
	}
}

// IsBlockPart reports whether b is the start, an arm or the end of a block. On a line with other things, it has been reported.
func (b *Bracket) IsBlockPart() bool { return blockKind(b) != Content }

func blockKind(b *Bracket) Kind {
	if b == nil || b.Kind != Keyword {
		return Content
	}
	switch b.Word {
	case "if", "vary", "for":
		return Block
	case "pick": // with a group, it is a command
		if b.Rest.Text == "" || strings.EqualFold(b.Rest.Text, "fresh") {
			return Block
		}
	case "function": // with an =, it is whole
		if !strings.ContainsAny(b.Rest.Text, "=＝") {
			return Block
		}
	case "elif", "else":
		return Arm
	case "endif", "endvary", "endpick", "endfor", "endfunction":
		return End
	}
	return Content
}
