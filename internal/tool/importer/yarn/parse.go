package yarn

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/importer/draft"
)

// parser reads a file row by row. Its cursor is in the row at hand.
type parser struct {
	cursor
	report  *draft.Report
	indent  int  // of that row, with a tab as eight spaces
	atEnd   bool // of the file
	nesting int
	failed  int      // the offset just past the last row that had a mistake
	bodies  []int    // the indentation of each option's body that is open
	pending []string // comments for the next statement
}

func parse(f *source.File, report *draft.Report) *file {
	p := &parser{cursor: cursor{file: f, end: -1}, report: report}
	parsed := &file{source: f}
	for p.nextRow(); ; {
		n := p.node()
		if n == nil {
			parsed.after = p.pending
			return parsed
		}
		n.file, parsed.nodes = parsed, append(parsed.nodes, n)
	}
}

func (p *parser) nextRow() {
	text := p.file.Text
	p.atEnd = p.end+1 >= len(text)
	p.pos = min(p.end+1, len(text))
	row, _, _ := strings.Cut(text[p.pos:], "\n")
	p.end = p.pos + len(row)
	margin := row[:len(row)-len(strings.TrimLeft(row, " \t"))]
	p.indent = len(margin) + 7*strings.Count(margin, "\t")
	p.skipSpaces()
}

// fail reports a mistake here, unless the row has had one, and passes the rest of the row.
func (p *parser) fail(message, mend string) {
	p.skipSpaces()
	if p.failed != p.end+1 {
		p.report.Mistake(p.at(), message, mend)
	}
	p.pos, p.failed = p.end, p.end+1
}

// comment passes a comment if one comes next, and keeps it.
func (p *parser) comment() bool {
	if !p.take("//") {
		return false
	}
	p.pending = append(p.pending, draft.CommentLines(strings.TrimLeft(p.rest(), "/"))...)
	p.pos = p.end
	return true
}

// finish passes the end of a row. Another statement may follow on it instead.
func (p *parser) finish() {
	p.comment()
	if p.pos == p.end {
		p.nextRow()
	}
}

func (p *parser) takeComments() []string {
	comments := p.pending
	p.pending = nil
	return comments
}

func (p *parser) node() *node {
	n := new(node)
	for ; !p.take("---"); p.nextRow() {
		switch {
		case p.atEnd && n.File == nil:
			return nil
		case p.atEnd:
			p.report.Mistake(n.At, "this node has no body", "put --- below its headers, and === below its last line")
			return nil
		case p.pos == p.end || p.comment():
		case p.take("#"):
			p.pending = append(p.pending, "#"+p.rest())
		default:
			p.header(n)
		}
	}
	if n.title == "" {
		n.At = p.at()
		p.fail("this node has no title", "give it a header like title: Start")
	}
	n.comments = p.takeComments()
	p.finish()
	for n.body = p.statements(); !p.atEnd && !p.sees("==="); n.body = append(n.body, p.statements()...) {
		p.fail("this closes no block", "remove it, or add the <<if>>, <<once>> or <<enum>> that it belongs to")
		p.nextRow()
	}
	if !p.take("===") {
		p.report.Mistake(n.At, "this node is never closed", "add === below its last line")
	}
	p.finish()
	return n
}

func (p *parser) sees(prefix string) bool { return strings.HasPrefix(p.rest(), prefix) }

func (p *parser) header(n *node) {
	if n.File == nil {
		n.At = p.at()
	}
	key := p.word()
	if key == "" || !p.take(":") {
		p.fail("this is no header", "a node starts with a line like title: Start, and then ---")
		return
	}
	p.skipSpaces()
	value, _, _ := strings.Cut(p.rest(), "//")
	value = strings.TrimSpace(value)
	switch key {
	case "title":
		n.At, n.title = p.at(), value
	case "subtitle":
		n.subtitle = value
	case "when":
		n.when = append(n.when, p.when())
	case "position", "colorID", "color", "style": // these place the node in an editor
	default:
		if value != "" {
			p.pending = append(p.pending, key+": "+value)
		}
	}
}

func (p *parser) when() condition {
	var c condition
	if !p.keyword("always") {
		c.once = p.keyword("once")
		if !c.once || p.keyword("if") {
			c.test = p.required()
		}
	}
	if !p.comment() && p.pos < p.end {
		p.fail("this condition cannot be read", "write it like when: $gold > 5, when: once or when: always")
	}
	return c
}

// required reads an expression. After a mistake it returns one that stands in.
func (p *parser) required() *expr {
	start := p.pos
	e := p.expression()
	if e == nil {
		p.pos = start
		e = &expr{At: p.at(), op: opBool, text: "false"}
		p.fail("this expression cannot be read", `a variable is written like $gold, and text like "this"`)
	}
	return e
}

var closers = []string{"elseif", "else", "endif", "endonce", "case", "endenum"}

// commandWord returns the keyword of the command that comes next, or "".
func (p *parser) commandWord() string {
	look := p.cursor
	if !look.take("<<") {
		return ""
	}
	if word := look.word(); look.pos == look.end || strings.ContainsAny(look.rest()[:1], " \t>") || word == "if" || word == "elseif" {
		return word
	}
	return ""
}

// inBody reports whether the row is indented enough for the option's body that is open, if any is.
func (p *parser) inBody() bool { return len(p.bodies) == 0 || p.indent >= p.bodies[len(p.bodies)-1] }

// statements reads up to the end of the node, of the option's body, or of the block's branch.
func (p *parser) statements() []*statement {
	var body []*statement
	for !p.atEnd && !p.sees("===") && p.inBody() && !slices.Contains(closers, p.commandWord()) {
		switch {
		case p.pos == p.end:
			p.pending = append(p.pending, "")
			p.nextRow()
		case p.comment():
			p.nextRow()
		default:
			body = append(body, p.statement())
		}
	}
	if slices.ContainsFunc(p.pending, func(line string) bool { return line != "" }) {
		body = append(body, &statement{comments: p.takeComments()})
	}
	return body
}

func (p *parser) statement() *statement {
	s := &statement{At: p.at()}
	if p.nesting >= draft.MaxNesting {
		p.fail("options and blocks nest too deep here", "move some into a node of their own")
		p.nextRow()
		return s
	}
	p.nesting++
	defer func() { p.nesting-- }()
	switch {
	case p.sees("->"):
		s.kind = options
		p.items(s, "->")
	case p.sees("=>"):
		s.kind = lineGroup
		p.items(s, "=>")
	case p.sees("<<"):
		p.command(s)
	default:
		s.kind, s.line = say, p.line()
		s.comments = p.takeComments()
		p.nextRow()
	}
	return s
}

// items reads the options of a menu, or the lines of a group. As in Yarn, an empty line ends it.
func (p *parser) items(s *statement, mark string) {
	for p.sees(mark) && p.inBody() {
		a, indent := &arm{At: p.at()}, p.indent
		p.take(mark)
		a.line = p.line()
		a.comments, s.arms = p.takeComments(), append(s.arms, a)
		p.nextRow()
		if p.indent > indent && !p.atEnd {
			p.bodies = append(p.bodies, p.indent)
			a.body = p.statements()
			p.doubtEmptyLine()
			p.bodies = p.bodies[:len(p.bodies)-1]
		}
		for p.comment() || p.pos == p.end && !p.atEnd && a.body != nil && len(p.bodies) > 0 && p.inBody() {
			p.nextRow()
		}
	}
}

// doubtEmptyLine warns of an empty line that ends a body which looks as if it went on.
func (p *parser) doubtEmptyLine() {
	look := *p
	for look.pos == look.end && !look.atEnd {
		look.nextRow()
	}
	if look.pos > p.pos && !look.atEnd && look.inBody() {
		p.report.Warn(look.at(), "in Yarn the empty line above ends the option's body, so this plays after every option, and so it does in Weft", "indent the empty line too, or remove it")
	}
}

// placeholder stands in a line's text for one of its values. No text file holds a zero byte.
func placeholder(i int) string { return "\x00" + strconv.Itoa(i) + "\x00" }

// text reads up to one of the stops, or the end of the row.
func (p *parser) text(stops ...string) line {
	var l line
	var text strings.Builder
	p.skipSpaces()
	for p.pos < p.end && !slices.ContainsFunc(stops, p.sees) {
		switch rest := p.rest(); {
		case rest[0] == '\\' && len(rest) > 1 && strings.ContainsAny(rest[1:2], `\<>{}#/`):
			text.WriteByte(rest[1])
			p.pos += 2
		case p.sees("{"):
			p.pos++
			text.WriteString(placeholder(len(l.values)))
			l.values = append(l.values, p.required())
			if !p.take("}") {
				p.fail("a } should follow here", `add it, or write \{ for the character itself`)
			}
		default:
			text.WriteByte(rest[0])
			p.pos++
		}
	}
	l.text = strings.TrimSpace(text.String())
	return l
}

// line reads all that is left of a row: text, a condition, tags and a comment.
func (p *parser) line() line {
	l := p.text("#", "//", "<<")
	if p.take("<<") {
		l.once = p.keyword("once")
		if p.keyword("if") {
			l.test = p.required()
		} else if !l.once {
			p.fail("only <<if>> or <<once>> can follow a line", "give this command a line of its own")
		}
		p.close()
	}
	l.tags = p.tags()
	if !p.comment() && p.pos < p.end {
		p.fail("there is more after this line's tags or condition", `write \# or \< for the character itself`)
	}
	return l
}

func (p *parser) tags() []string {
	var tags []string
	for p.take("#") {
		p.skipSpaces()
		tag, _, _ := strings.Cut(p.rest(), "//")
		if i := strings.IndexAny(tag, " \t#<"); i >= 0 {
			tag = tag[:i]
		}
		p.pos, tags = p.pos+len(tag), append(tags, tag)
	}
	return tags
}

// close passes the >> of a command.
func (p *parser) close() {
	if !p.take(">>") {
		p.fail("this command should end here, with >>", "")
	}
}

// open passes the << and the keyword of the command that comes next, if it is that one.
func (p *parser) open(word string) bool {
	return p.inBody() && p.commandWord() == word && p.take("<<") && p.keyword(word)
}

func (p *parser) command(s *statement) {
	word := p.commandWord()
	kind, known := map[string]statementKind{
		"if": ifBlock, "once": onceBlock, "enum": enumeration, "set": set, "declare": declare, "call": call, "jump": jump, "detour": detour, "return": leave, "stop": stop,
	}[word]
	p.take("<<")
	s.kind = command
	if known {
		s.kind = kind
		p.word()
	}
	switch s.kind {
	case ifBlock, onceBlock:
		p.block(s, word)
		return
	case enumeration:
		p.enum(s)
		return
	case set, declare:
		p.assignment(s)
	case call:
		s.value = p.required()
	case jump, detour:
		p.destination(s)
	case command:
		s.line = p.text(">>")
	}
	p.close()
	p.tags()
	p.comment()
	s.comments = p.takeComments()
	p.finish()
}

func (p *parser) assignment(s *statement) {
	if p.take("$") {
		s.name = p.word()
	}
	for _, op := range [...]string{"=", "+=", "-=", "*=", "/=", "%="} {
		if s.op == "" && (p.take(op) || p.keyword("to")) {
			s.op = op
		}
	}
	if s.name == "" || s.op == "" {
		s.kind = comments
		p.fail("this assignment cannot be read", "write it like <<set $gold to 5>> or <<declare $gold = 5>>")
		return
	}
	s.value = p.required()
	if p.keyword("as") {
		s.typeName = p.word()
	}
}

func (p *parser) destination(s *statement) {
	if !p.take("{") {
		name, _, _ := strings.Cut(p.rest(), ">>")
		s.At, s.name, p.pos = p.at(), strings.TrimSpace(name), p.pos+len(name)
		return
	}
	s.value = p.required()
	if !p.take("}") {
		p.fail("a } should follow here", "write it like <<jump {$next}>>")
	}
}

func (p *parser) block(s *statement, word string) {
	s.comments = p.takeComments()
	branch := func(tested bool) {
		a := &arm{At: p.at()}
		if tested {
			a.test = p.required()
		}
		p.close()
		p.finish()
		a.body, s.arms = p.statements(), append(s.arms, a)
	}
	branch(word == "if" || p.keyword("if"))
	for word == "if" && p.open("elseif") {
		branch(true)
	}
	if p.open("else") {
		branch(false)
	}
	p.closeBlock(s, "end"+word)
}

func (p *parser) closeBlock(s *statement, closer string) {
	if !p.open(closer) {
		p.report.Mistake(s.At, "this block is never closed", "add <<"+closer+">> below its last line")
		return
	}
	p.close()
	p.finish()
}

func (p *parser) enum(s *statement) {
	s.name = p.word()
	p.close()
	for p.finish(); !p.atEnd; p.finish() {
		if p.open("case") {
			c := enumCase{name: p.word()}
			if p.take("=") {
				c.raw = p.required()
			}
			p.close()
			s.cases = append(s.cases, c)
		} else if !p.comment() && p.pos < p.end {
			break
		}
	}
	if s.name == "" || s.cases == nil {
		p.report.Mistake(s.At, "an enum needs a name and cases", "write <<enum Mood>>, <<case Calm>> and <<endenum>>")
	}
	s.comments = slices.DeleteFunc(p.takeComments(), func(line string) bool { return line == "" })
	p.closeBlock(s, "endenum")
}
