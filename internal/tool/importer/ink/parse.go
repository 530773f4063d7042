package ink

import (
	"strconv"
	"strings"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/importer/draft"
)

// file is one .ink file.
type file struct {
	source   *source.File
	top      []node  // what stands above its first knot
	flows    []*flow // knots, stitches and functions, in order
	script   *draft.Script
	declared map[string]bool   // those that have been printed
	locals   map[string]string // what each of its script's starts as
}

type parser struct {
	scanner
	report *draft.Report
	depth  int

	inChoice, inString bool
	braces             map[bracesKey]parsedBraces
}

func parse(f *source.File, report *draft.Report) *file {
	p := &parser{scanner: newScanner(f), report: report, braces: map[bracesKey]parsedBraces{}}
	parsed := &file{source: f, locals: map[string]string{}, declared: map[string]bool{}}
	content := &parsed.top
	var knot *flow
	for {
		*content = p.statements(false)
		if p.pos == len(p.text) {
			return parsed
		}
		next, isKnot := p.heading()
		next.file, next.lead = parsed, takeLastRemark(content)
		if isKnot {
			knot = next
		} else if knot != nil {
			next.parent, knot.stitches = knot, append(knot.stitches, next)
		}
		parsed.flows, content = append(parsed.flows, next), &next.content
	}
}

// takeLastRemark removes the comments at the end of some content, which are about what follows it.
func takeLastRemark(content *[]node) remark {
	last := len(*content) - 1
	if last < 0 {
		return nil
	}
	r, ok := (*content)[last].(remark)
	if ok {
		*content = (*content)[:last]
	}
	return r
}

// fail reports a mistake here, and passes the rest of the line.
func (p *parser) fail(message, mend string) {
	p.skipSpaces()
	p.report.Mistake(p.at(), message, mend)
	p.pos = p.lineEnd()
}

func (p *parser) heading() (f *flow, isKnot bool) {
	isKnot = p.sees("==")
	for p.take("=") {
	}
	f = &flow{places: map[string]*place{}, temps: map[string]*variable{}}
	f.flow = f
	if p.keyword("function") {
		f.function = new(function)
	}
	p.skipSpaces()
	f.At, f.name = p.at(), p.name()
	if f.name == "" {
		p.fail("this knot or stitch has no name", "write it like === market ===")
	}
	f.params = p.parameters()
	for p.take("=") {
	}
	if !p.atLineEnd() {
		p.fail("there is more after this name", "a name is one word, of letters, digits and _")
	}
	return f, isKnot
}

func (p *parser) parameters() []*variable {
	if !p.take("(") || p.take(")") {
		return nil
	}
	var params []*variable
	for {
		v := &variable{ref: p.keyword("ref")}
		p.take("->")
		p.skipSpaces()
		v.At, v.name = p.at(), p.name()
		params = append(params, v)
		if v.name != "" && p.take(")") {
			return params
		}
		if v.name == "" || !p.take(",") {
			p.fail("these parameters cannot be read", "write them like (a, ref b, -> c)")
			return nil
		}
	}
}

// statements reads lines up to the next heading or, in a block, to its next branch or its end.
func (p *parser) statements(inBlock bool) []node {
	var content []node
	for {
		if r := p.remarks(); r != nil {
			content = append(content, r)
		}
		dash := p.sees("-") && !p.sees("->")
		if p.pos == len(p.text) || p.sees("==") || p.seesStitch() || inBlock && (dash || p.sees("}")) {
			return content
		}
		if dash {
			content = append(content, p.gather())
			continue
		}
		content = append(content, p.statement()...)
		if !p.atLineEnd() && (!inBlock || !strings.HasPrefix(strings.TrimLeft(p.rest(), spaces), "}")) {
			p.fail("this cannot be read here", `if it is text, write \ before it`)
		}
	}
}

func (p *parser) seesStitch() bool {
	start := p.pos
	found := p.take("=") && p.name() != ""
	p.pos = start
	return found
}

func (p *parser) statement() []node {
	start := p.at()
	switch {
	case p.sees("->") || p.sees("<-"):
		return append(p.diverts(), p.tags()...)
	case p.sees("*") || p.sees("+"):
		return []node{p.choice()}
	case p.take("~"):
		return p.logic(start)
	}
	switch word := p.name(); word {
	case "VAR", "CONST", "LIST", "EXTERNAL":
		return p.declaration(word)
	case "INCLUDE":
		p.skipSpaces()
		return []node{&include{p.at(), p.restOfLine()}}
	case "TODO":
		return []node{remark{"TODO: " + strings.TrimLeft(p.restOfLine(), ": ")}}
	}
	p.pos = start.Offset
	content := trimEnd(p.content())
	if len(content) > 0 && is[*tag](content[0]) { // a line of tags belongs to the next
		return content
	}
	return append(content, newline{})
}

func is[T any](n node) bool {
	_, ok := n.(T)
	return ok
}

// trimEnd drops the spaces at the end of a line's words.
func trimEnd(content []node) []node {
	i := len(content) - 1
	for i >= 0 && is[*tag](content[i]) {
		i--
	}
	if i >= 0 && is[words](content[i]) {
		content[i] = words(strings.TrimRight(string(content[i].(words)), spaces))
	}
	return content
}

func (p *parser) label() *place {
	start := p.pos
	if p.take("(") {
		p.skipSpaces()
		label := &place{At: p.at(), name: p.name()}
		if label.name != "" && p.take(")") {
			return label
		}
	}
	p.pos = start
	return nil
}

func (p *parser) gather() *gather {
	g := new(gather)
	for p.takeDash() {
		g.depth++
	}
	g.label = p.label()
	return g
}

func (p *parser) choice() *choice {
	c := &choice{At: p.at(), sticky: p.sees("+")}
	for bullet := p.rest()[:1]; p.take(bullet); {
		c.depth++
	}
	c.label = p.label()
	if c.label != nil && p.atLineEnd() {
		p.take("\n")
	}
	for p.choiceTest(c) {
	}
	p.skipSpaces()
	p.inChoice = true
	c.start = p.content()
	if p.take("[") {
		c.brackets, c.only = true, p.content()
		if !p.take("]") {
			p.fail("this choice's [ is never closed", "add ]")
		}
		c.inner = p.content()
	}
	p.inChoice = false
	c.inner = append(append(c.inner, p.diverts()...), p.tags()...)
	return c
}

// choiceTest reads one `{condition}` of a choice. A further one may stand on the next line.
func (p *parser) choiceTest(c *choice) bool {
	start := p.pos
	if c.tests != nil {
		p.take("\n")
	}
	if p.take("{") {
		if test := p.expression(); test != nil && p.take("}") {
			c.tests = append(c.tests, test)
			return true
		}
	}
	p.pos = start
	return false
}

func (p *parser) logic(at draft.At) []node {
	l := &logic{At: at}
	if !p.assignment(l) {
		p.fail("this line of logic cannot be read", "write it like ~ gold = gold + 1, ~ temp x = 5, ~ f(x) or ~ return x")
		return nil
	}
	if contains([]node{l}, isCall) { // what a function prints is a line
		return []node{l, newline{}}
	}
	return []node{l}
}

func isCall(n node) bool { return is[*expr](n) && n.(*expr).op == opCall }

func (p *parser) assignment(l *logic) bool {
	if p.keyword("return") {
		l.op, l.value = "return", p.expression()
		return true
	}
	start, temp := p.pos, p.keyword("temp")
	p.skipSpaces()
	l.At, l.name = p.at(), p.name()
	for _, op := range [...]string{"++", "--", "+=", "-=", "="} {
		if l.name == "" || !p.take(op) {
			continue
		}
		switch {
		case op == "++" || op == "--":
			l.op, l.value = op[:1]+"=", &expr{At: l.At, op: opNumber, text: "1"}
		case temp:
			l.op, l.value = "temp", p.expression()
		default:
			l.op, l.value = op, p.expression()
		}
		return l.value != nil
	}
	p.pos = start
	l.value = p.expression()
	return l.value != nil && l.value.op == opCall
}

func (p *parser) declaration(word string) []node {
	p.skipSpaces()
	d := &declaration{At: p.at(), word: word, name: p.name()}
	ok := d.name != ""
	switch {
	case !ok:
	case word == "EXTERNAL":
		d.params = p.parameters()
	case word == "LIST":
		ok = p.take("=") && p.items(d)
	case p.take("="):
		d.value = p.expression()
		ok = d.value != nil
	default:
		ok = false
	}
	if !ok {
		example := map[string]string{"VAR": "gold = 5", "CONST": "MOST = 5", "LIST": "moods = calm, (wary), angry = 5", "EXTERNAL": "play(sound)"}[word]
		p.fail("this "+word+" cannot be read", "write it like "+word+" "+example)
		return nil
	}
	return []node{d}
}

func (p *parser) items(d *declaration) bool {
	for value := 1; ; value++ {
		p.skipLines()
		it := &item{set: p.take("("), name: p.name()}
		closed := !it.set || p.take(")")
		if p.take("=") {
			sign := ""
			if p.take("-") {
				sign = "-"
			}
			var err error
			value, err = strconv.Atoi(sign + p.digits())
			if err != nil {
				return false
			}
		}
		if it.name == "" || !closed && !p.take(")") {
			return false
		}
		it.value, d.items = value, append(d.items, it)
		end := p.pos
		p.skipLines()
		if !p.take(",") {
			p.pos = end
			return true
		}
	}
}
