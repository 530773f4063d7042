package dialogue

import (
	"strings"
	"unicode"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// line is a line of a script.txt that means something, trimmed and with its continuations joined.
type line struct {
	snippet
	indent int32
}

// parser reads a script.txt from top to bottom, linking each new node to the ways on that are still loose.
type parser struct {
	*Script
	lines   []line
	pos     int
	depth   int
	muddled bool // an [if] could not be read, so its partners are not reported as well
	labels  map[string]bool
	pieces  []piece

	loose []*target // ways on that lead to whatever node comes next
	open  *node     // opened by a label or commands, and with no text yet
	tail  *node     // the node whose way on is all that is loose, if an arrow may take it over
	above *node     // the text line that [exit: ...] and the like belong to
	menu  *node     // the node that an option would join
}

func (s *Script) parseText() {
	p := &parser{Script: s}
	p.readLines()
	if len(p.lines) > MaxNodes {
		s.refuse(snippet{}, diag.Mended(diag.Errorf(diag.Limit, "the script has more than %d lines", MaxNodes), "split it into several files"))
		return
	}
	s.nodes = make([]*node, 0, len(p.lines))
	for _, l := range p.lines {
		p.doubtLine(l.snippet)
	}
	for p.block(-1); p.pos < len(p.lines); p.block(-1) {
		p.stray()
	}
}

func (p *parser) readLines() {
	src := p.Unit.File.Text
	p.lines = make([]line, 0, min(strings.Count(src, "\n")+1, MaxNodes))
	var joined []byte // a line that is being continued
	for at := 0; at < len(src) && len(p.lines) <= MaxNodes; {
		raw, _, _ := strings.Cut(src[at:], "\n")
		l := line{snippet: trim(snippet{raw, int32(at)})}
		for _, r := range raw[:int(l.at)-at] {
			l.indent += indentWidth(r)
		}
		at += len(raw) + 1
		if joined == nil && (l.text == "" || strings.HasPrefix(l.text, "//") || strings.HasPrefix(l.text, "／／")) {
			continue
		}
		continues := (len(l.text)-len(strings.TrimRight(l.text, `\`)))%2 == 1 && at < len(src)
		if continues {
			l.text = strings.TrimRightFunc(l.text[:len(l.text)-1], unicode.IsSpace)
		}
		if joined == nil {
			p.lines = append(p.lines, l)
		}
		last := &p.lines[len(p.lines)-1]
		if continues {
			joined = append(append(joined, l.text...), '\n')
		} else if joined != nil {
			last.text, joined = strings.TrimSpace(string(joined)+l.text), nil
		}
		if !continues && (len(last.text) > MaxLine || last.text == "") {
			if last.text != "" {
				p.refuse(last.upTo(1), diag.Mended(diag.Errorf(diag.Limit, "the line is longer than %d bytes", MaxLine), "split it"))
			}
			p.lines = p.lines[:len(p.lines)-1]
		}
	}
}

func indentWidth(r rune) int32 {
	switch r {
	case '\t':
		return 4
	case '\u3000':
		return 2
	case '\u200b', '\u2060', '\ufeff':
		return 0
	}
	return 1
}

// add makes the next node, and leads every loose way on to it.
func (p *parser) add(l snippet) *node {
	n := p.newNode(int(l.at))
	for _, t := range p.loose {
		*t = target{node: n}
	}
	n.source, p.loose = l.text, append(p.loose[:0], &n.next)
	p.open, p.tail, p.menu = nil, n, nil
	return n
}

// opened returns the node that is open, or a new one.
func (p *parser) opened(l snippet) *node {
	if n := p.open; n != nil {
		p.open = nil
		return n
	}
	return p.add(l)
}

// blockWord returns if, elif, else or endif and what follows, if the line is one of those.
func (p *parser) blockWord(l line) (string, snippet) {
	inner, ok := after(l.snippet, '[')
	if !ok {
		return "", inner
	}
	name, _ := keyword(trimLeft(inner))
	if name != "if" && name != "elif" && name != "else" && name != "endif" {
		return "", inner
	}
	if l.text[0] == '[' && text.Closing(l.text) == len(l.text)-1 {
		return keyword(trim(inner.upTo(len(inner.text) - 1)))
	}
	if strings.HasSuffix(l.text, "］") {
		return keyword(trim(inner.upTo(len(inner.text) - len("］"))))
	}
	return "", inner
}

func optionText(l line) (snippet, bool) {
	rest, ok := after(l.snippet, '*')
	if strings.HasPrefix(l.text, "•\t") { // as a word processor saves a list
		rest, ok = l.from(len("•")), true
	}
	spaced := trimLeft(rest)
	return spaced, ok && spaced.at > rest.at
}

// descend goes one block deeper. Past the limit it drops the rest of the file.
func (p *parser) descend() {
	p.depth++
	if p.depth == MaxNesting+2 { // the file itself is a block
		p.refuse(p.lines[p.pos-1].snippet, diag.Mended(diag.Errorf(diag.Limit, "options and [if] blocks nest more than %d deep", MaxNesting), "move some to a label of their own"))
		p.lines, p.muddled = p.lines[:p.pos], true
	}
}

// block reads lines that are indented deeper than indent, up to one that ends a branch of an [if].
func (p *parser) block(indent int32) {
	p.descend()
	for p.pos < len(p.lines) && p.lines[p.pos].indent > indent {
		l := p.lines[p.pos]
		word, cond := p.blockWord(l)
		if word != "" && word != "if" {
			break
		}
		p.pos++
		if name, ok := after(l.snippet, '#'); ok {
			p.label(l, trim(name))
		} else if rest, ok := optionText(l); ok {
			p.option(l, rest, 0)
		} else if word == "if" && p.onlyOptions(indent) {
			p.optionBlock(l, cond, 0)
		} else if word == "if" {
			p.ifBlock(l, cond, indent)
		} else {
			p.content(l.snippet)
		}
	}
	p.depth--
}

// stray reports an [elif], [else] or [endif] that no [if] is waiting for.
func (p *parser) stray() {
	if word, _ := p.blockWord(p.lines[p.pos]); !p.muddled {
		p.fail(p.lines[p.pos].snippet, "remove it, or indent it like its [if]", "this [%s] has no [if]", word)
	}
	p.pos++
}

func (p *parser) label(l line, name snippet) {
	if name.text == "" || name.text == "END" || name.text == "NEXT" || strings.Contains(name.text, "#") {
		p.fail(l.snippet, `write # and a name, or \# for the character itself`, "%q cannot be a label", name.text)
		return
	}
	p.open = p.add(l.snippet)
	p.open.edit().label = name.text
}

func (p *parser) ifBlock(first line, cond snippet, indent int32) {
	n := p.add(first.snippet)
	var ends []*target
	hasElse := false
	for word := "if"; word != "endif"; word, cond = p.nextBranch(first, indent, hasElse) {
		entry := &n.next
		hasElse = hasElse || word == "else"
		if word != "else" {
			b := &branch{cond: p.condition(word, p.lines[p.pos-1], cond)}
			entry, n.edit().nextIf = &b.to, append(n.nextIf, b)
		}
		p.loose, p.tail = []*target{entry}, nil
		p.block(indent)
		ends, p.open, p.menu = append(ends, p.loose...), nil, nil
	}
	if !hasElse {
		ends = append(ends, &n.next)
	}
	p.loose, p.tail = ends, nil
}

func (p *parser) condition(word string, l line, cond snippet) snippet {
	if cond.text == "" {
		p.fail(l.snippet, "write it like ["+word+" gold > 5]", "this [%s] has no condition", word)
		cond.text = "true"
	}
	return cond
}

// nextBranch reads the line that ends a branch of an [if].
func (p *parser) nextBranch(first line, indent int32, hasElse bool) (string, snippet) {
	if p.pos == len(p.lines) || p.lines[p.pos].indent <= indent {
		if !p.muddled {
			p.fail(first.snippet, "add [endif] below its last line", "this [if] is never closed")
		}
		return "endif", snippet{}
	}
	l := p.lines[p.pos]
	p.pos++
	word, cond := p.blockWord(l)
	if hasElse && word != "endif" {
		p.fail(l.snippet, "[else] comes once, and last", "this [%s] follows an [else]", word)
	} else if word != "elif" && cond.text != "" {
		p.fail(cond, "write [elif ...] for a further condition", "[%s] takes nothing more", word)
	}
	return word, cond
}

// content reads a line of text, commands or both.
func (p *parser) content(l snippet) {
	pieces, arrow, hasArrow := p.split(l)
	speaker := p.cutSpeaker(pieces)
	spoken, opens := speaker != "", false
	for _, pc := range pieces {
		if !pc.bracket {
			spoken = spoken || strings.TrimSpace(pc.text) != ""
		} else if name, _ := keyword(pc.snippet); !keywords[name] || name == "id" || isAssign(pc.snippet) {
			opens = true
		}
	}
	n := p.open
	switch {
	case spoken:
		n = p.opened(l)
	case n == nil && (opens || p.above == nil && len(pieces) > 0 && !onlyLocals(pieces)):
		n = p.add(l)
		p.open = n
	case n == nil:
		n = p.above
	}
	var body joiner
	closes := false
	for _, pc := range pieces {
		if !pc.bracket {
			body.add(pc.snippet)
			continue
		}
		c, ok := p.bracket(n, pc.snippet)
		switch {
		case !ok:
			body.remove(0)
		case body.started():
			n.edit().flow = append(n.flow, []command{c})
			body.remove(len(n.flow))
		default:
			n.edit().enter = append(n.enter, c)
			closes = closes || c.transfers() || c.text == "input"
		}
	}
	if spoken {
		said := body.text()
		n.spoken, n.speaker, n.text, n.textAt = true, speaker, said.text, max(said.at, l.at)
		p.above, p.menu = n, n
	} else if closes {
		p.open, p.above, n.source = nil, n, l.text
	}
	if hasArrow {
		menu := p.menu
		p.arrow(l, arrow)
		if spoken {
			p.menu = menu
		}
	}
}

func onlyLocals(pieces []piece) bool {
	for _, pc := range pieces {
		if name, _ := keyword(pc.snippet); pc.bracket && name != "local" {
			return false
		}
	}
	return true
}

// arrow reads what follows a `->`.
func (p *parser) arrow(l, rest snippet) {
	to, cond := cutIf(rest)
	if !p.validTarget(l, to) || to.text == "NEXT" && cond.text == "" {
		return
	}
	n := p.tail
	if n == nil {
		n = p.add(l)
	}
	p.open, p.menu = nil, nil
	if cond.text != "" {
		n.edit().nextIf = append(n.nextIf, &branch{cond, target{snippet: unquoted(to)}})
		return
	}
	n.next, p.loose, p.tail = target{snippet: unquoted(to)}, p.loose[:0], nil
	p.doubtList()
}

func (p *parser) validTarget(l, to snippet) bool {
	switch {
	case to.text == "":
		p.fail(l, `name a label after it, or write \-> for the arrow itself`, "this arrow has no target")
	case strings.ContainsAny(to.text, "[]{}"):
		p.fail(to, "put commands before the arrow", "only a target, and perhaps a condition, can follow an arrow")
	case strings.HasSuffix(to.text, " if"):
		p.fail(to.from(len(to.text)-len("if")), "write it like -> shop if gold > 5", "this if has no condition")
	default:
		return true
	}
	return false
}

// bracket applies what stands in brackets to a node. A command is returned instead, for the caller to place.
func (p *parser) bracket(n *node, src snippet) (command, bool) {
	if a, ok := p.parseAssign(src); ok {
		n.edit().set = append(n.set, a)
		return command{}, false
	}
	name, rest := keyword(src)
	switch {
	case src.text == "":
		p.fail(snippet{"[", src.at - 1}, `put a command in them, or write \[\]`, "these brackets are empty")
	case !keywords[name]:
		return p.parseCommand(src), true
	case name == "local":
		p.local(src, rest)
	case name == "exit":
		inner, ok := after(rest, ':')
		inner = trimLeft(inner)
		if !ok || inner.text == "" {
			p.fail(src, "write it like [exit: sfx door]", "exit needs a colon and a command")
		} else if a, ok := p.parseAssign(inner); ok {
			n.edit().exit = append(n.exit, command{snippet: snippet{"set_flag", inner.at}, assigns: []assign{a}})
		} else {
			n.edit().exit = append(n.exit, p.parseCommand(inner))
		}
	case name == "exit_delay":
		n.edit().exitDelay = p.seconds(src, rest)
	case name == "auto":
		n.edit().auto = p.seconds(src, rest)
	case name == "id" && rest.text != "":
		n.edit().pinned = unquoted(rest).text
	default:
		p.misplaced(name, src)
	}
	return command{}, false
}

func (p *parser) misplaced(name string, src snippet) {
	switch name {
	case "when":
		p.fail(src, "use [if ...] and [endif] around the line, or give the command a when in a JSON overlay", "[when] is not script syntax")
	case "once", "show_if", "disable_if":
		p.fail(src, "start the line with * and a space", "[%s] belongs on an option", name)
	case "id":
		p.fail(src, "write it like [id farewell], on a line of text", "this [id] names no line")
	case "if", "elif", "else", "endif":
		p.fail(src, "put it on a line of its own, or use [show_if ...] on an option", "[%s] cannot share a line", name)
		p.muddled = true
	default:
		p.fail(src, "put it on the line above the options", "[%s] cannot stand on an option", name)
	}
}

func (p *parser) seconds(src, number snippet) float64 {
	f, ok := value.ParseNumber(strings.Map(expr.Narrow, number.text))
	if !ok || f < 0 || number.text == "" {
		p.fail(src, "write a number such as 0.5", "this needs a number of seconds, 0 or more")
	}
	return f
}

func (p *parser) local(src, rest snippet) {
	a, ok := p.parseAssign(rest)
	if !ok || a.op != '=' {
		p.fail(src, "write it like [local asked = false]", "a local needs a name and a first value")
		return
	}
	e, err := expr.Parse(a.text)
	if a.text != "" && (err != nil || e.Kind != expr.Literal) {
		p.fail(a.snippet, `write a number, true, false or "text in quotes"`, "the first value of a local must be written out")
	}
	p.addLocal(a.name, e.Value)
}
