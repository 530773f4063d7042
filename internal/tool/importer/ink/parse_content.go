package ink

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// content reads text, glue, tags and braces, and the diverts that may end them.
func (p *parser) content() []node {
	content := p.pieces()
	content = append(content, p.tags()...)
	if p.inChoice || p.inString || !p.sees("->") && !p.sees("<-") {
		return content
	}
	if last := len(content) - 1; last >= 0 && is[words](content[last]) { // one space parts it from what the divert leads to
		content[last] = words(strings.TrimRight(string(content[last].(words)), spaces) + " ")
	}
	return append(append(content, p.diverts()...), p.tags()...)
}

func (p *parser) pieces() []node {
	var content []node
	for {
		if w := p.words(); w != "" {
			content = append(content, words(w))
		}
		switch {
		case p.sees("<>"):
			p.pos += len("<>")
			content = append(content, glue{})
		case p.sees("{"):
			n := p.inBraces()
			if n == nil {
				return content
			}
			content = append(content, n)
		default:
			return content
		}
	}
}

func (p *parser) tags() []node {
	var tags []node
	for !p.inString && p.take("#") {
		tags = append(tags, &tag{p.pieces()})
	}
	return tags
}

// words reads plain text. A backslash makes the next character plain.
func (p *parser) words() string {
	var w strings.Builder
	for p.pos < len(p.text) {
		switch c := p.text[p.pos]; {
		case c == '\\' && p.pos+1 < len(p.text) && p.text[p.pos+1] != '\n':
			_, size := utf8.DecodeRuneInString(p.text[p.pos+1:])
			w.WriteString(p.text[p.pos+1 : p.pos+1+size])
			p.pos += size
		case c == '{' || c == '}' || c == '|' || c == '\n' || c == '#' && !p.inString || c == '"' && p.inString || (c == '[' || c == ']') && p.inChoice,
			(c == '-' || c == '<') && (p.sees("->") || p.sees("<-") || p.sees("<>")):
			return strings.ReplaceAll(w.String(), blanked, "")
		case c != '\\':
			w.WriteByte(c)
		}
		p.pos++
	}
	return strings.ReplaceAll(w.String(), blanked, "")
}

// diverts reads `<- thread`, or a chain such as `-> a -> b`, in which each target but the last is a tunnel.
func (p *parser) diverts() []node {
	if p.take("<-") {
		d := p.target(thread)
		if d.path == "" {
			p.fail("this thread has no target", "write it like <- gossip")
			return nil
		}
		return []node{d}
	}
	var chain []node
	var last *divert
	for p.take("->") {
		if last != nil {
			last.kind = tunnel
		}
		if p.sees("->") {
			p.pos += len("->")
			return append(chain, p.target(tunnelReturn))
		}
		last = p.target(jump)
		if last.path == "" {
			break
		}
		chain = append(chain, last)
	}
	return chain
}

func (p *parser) target(kind divertKind) *divert {
	p.skipSpaces()
	d := &divert{At: p.at(), kind: kind, path: p.path()}
	if d.path != "" && p.take("(") {
		var ok bool
		d.args, ok = p.arguments()
		if !ok {
			p.fail("these arguments cannot be read", "write them like (1, gold)")
		}
	}
	return d
}

// What is in braces is tried as each thing that it could be. The answers are kept, or nested braces would take exponential time.
type (
	bracesKey struct {
		pos                int
		inChoice, inString bool
	}
	parsedBraces struct {
		node node
		end  int
	}
)

// inBraces reads `{…}`. It returns nil and passes nothing if that is no condition, sequence or expression.
func (p *parser) inBraces() node {
	key := bracesKey{p.pos, p.inChoice, p.inString}
	parsed, known := p.braces[key]
	if !known && p.depth < draft.MaxNesting {
		p.depth++
		p.pos++
		parsed = parsedBraces{p.braced(), p.pos}
		p.depth--
		if parsed.node == nil {
			parsed.end = key.pos
		}
		p.braces[key] = parsed
	}
	if parsed.node != nil || known {
		p.pos = parsed.end
	} else {
		p.pos = key.pos
	}
	return parsed.node
}

func (p *parser) braced() node {
	opening := draft.At{File: p.source, Offset: p.pos - 1}
	p.skipSpaces()
	start := p.pos
	if mode, ok := p.sequenceMode(); ok {
		return p.sequence(opening, mode, 1)
	}
	p.pos = start
	if p.atLineEnd() {
		return p.conditionalBlock(opening, nil)
	}
	if test := p.expression(); test != nil && p.take(":") {
		if p.atLineEnd() {
			return p.conditionalBlock(opening, test)
		}
		return p.inlineConditional(test)
	}
	p.pos = start
	if s := p.sequence(opening, "", 2); s != nil {
		return s
	}
	p.pos = start
	if value := p.expression(); value != nil && p.take("}") {
		return &insert{value}
	}
	return nil
}

// sequenceMode reads the signs or words that start a sequence.
func (p *parser) sequenceMode() (mode string, ok bool) {
	signs := p.rest()[:len(p.rest())-len(strings.TrimLeft(p.rest(), "!&~$ "))]
	p.pos += len(signs)
	if signs == "" {
		for _, word := range [...]string{p.name(), p.name()} {
			sign, known := map[string]string{"once": "!", "cycle": "&", "shuffle": "~", "stopping": "$", "": ""}[word]
			if !known {
				return "", false
			}
			signs += sign
		}
		if signs == "" || !p.take(":") {
			return "", false
		}
	}
	var names []string
	for _, m := range [...][2]string{{"~", "shuffle"}, {"!", "once"}, {"&", "cycle"}, {"$", "stop"}} {
		if strings.Contains(signs, m[0]) {
			names = append(names, m[1])
		}
	}
	mode = strings.Join(names, " ")
	if mode == "stop" {
		return "", true
	}
	return mode, slices.Contains([]string{"once", "cycle", "shuffle", "shuffle once", "shuffle stop"}, mode)
}

// alternatives reads content with | between, and the closing brace. It returns nil if that is missing.
func (p *parser) alternatives() [][]node {
	arms := [][]node{p.content()}
	for p.take("|") {
		arms = append(arms, p.content())
	}
	if !p.take("}") {
		return nil
	}
	return arms
}

func (p *parser) sequence(opening draft.At, mode string, least int) node {
	if !p.atLineEnd() {
		if arms := p.alternatives(); len(arms) >= least {
			return &sequence{mode: mode, arms: arms}
		}
		return nil
	}
	s := &sequence{mode: mode, block: true}
	p.skipLines()
	for p.takeDash() {
		s.arms = append(s.arms, p.branch())
	}
	if s.arms == nil {
		p.report.Mistake(opening, "this sequence has no alternatives", "start each with a dash")
		s.arms = [][]node{p.branch()}
	}
	p.closeBlock(opening)
	return s
}

func (p *parser) inlineConditional(test *expr) node {
	arms := p.alternatives()
	if len(arms) == 0 || len(arms) > 2 {
		return nil
	}
	c := &conditional{arms: []arm{{test, arms[0]}}}
	if len(arms) == 2 {
		c.arms = append(c.arms, arm{nil, arms[1]})
	}
	return c
}

// branch reads the lines of a block's branch, which start on a new line of the story.
func (p *parser) branch() []node {
	inChoice, inString := p.inChoice, p.inString
	p.inChoice, p.inString = false, false
	content := p.statements(true)
	p.inChoice, p.inString = inChoice, inString
	if content == nil {
		return nil
	}
	return append([]node{newline{}}, content...)
}

func (p *parser) closeBlock(opening draft.At) {
	if !p.take("}") {
		p.report.Mistake(opening, "this { is never closed", "add } below its last line")
		p.pos = max(strings.LastIndexByte(p.text[:p.pos], '\n'), opening.Offset+1) // leave the heading that ended it to be read
	}
}

func (p *parser) conditionalBlock(opening draft.At, first *expr) node {
	c := &conditional{block: true}
	start := p.pos
	p.skipLines()
	dashed := p.takeDash()
	p.pos = start
	if dashed {
		p.skipLines()
	} else {
		c.arms = []arm{{nil, p.branch()}}
	}
	compares := false
	for p.takeDash() {
		start, a := p.pos, arm{}
		if p.keyword("else") && p.take(":") {
			if c.arms == nil && first != nil {
				c.arms = []arm{{}} // nothing happens if it holds
			}
		} else {
			p.pos = start
			a.test = p.expression()
			if a.test == nil || !p.take(":") {
				p.pos, a.test = start, nil
			}
		}
		a.content = p.branch()
		c.arms, compares = append(c.arms, a), compares || a.test != nil
	}
	p.closeBlock(opening)
	if compares {
		c.subject = first
	} else {
		c.arms[0].test = first
	}
	for i, a := range c.arms {
		if a.test == nil && (i == 0 || i < len(c.arms)-1) {
			p.report.Mistake(opening, "a branch of this block has no condition, and is not its last", "write each like - gold > 5:, and the last like - else:")
			return words("")
		}
		if a.content == nil {
			c.arms[i].content = []node{newline{}}
		}
	}
	return c
}
