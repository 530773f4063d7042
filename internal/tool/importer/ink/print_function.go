package ink

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// functionPrinter writes an ink function as a Weft function. What it would print, it gathers in a local and returns.
type functionPrinter struct {
	speller
	out      *draft.Script
	said     string // that local; "" if it prints nothing
	breaks   bool   // it may print several lines, or glue
	midLine  bool   // it may have printed words since its last line break
	declared map[*variable]bool
}

func (p *printer) function(f *flow) {
	fp := &functionPrinter{speller: speller{story: p.story, flow: f, hoisted: map[*expr]draft.Expr{}}, out: p.Script, declared: map[*variable]bool{}}
	params := make([]string, len(f.params))
	for i, param := range f.params {
		params[i], fp.declared[param] = fp.nameOf(param), true
		if param.ref {
			params[i] = "ref " + params[i]
		}
	}
	heading := "[function " + f.function.weft + "(" + strings.Join(params, ", ") + ")"
	if result, ok := fp.asExpression(); ok {
		for _, n := range f.content {
			if is[remark](n) {
				p.Comments(slices.DeleteFunc(n.(remark), func(line string) bool { return line == "" }))
			}
		}
		fp.line(heading + " = " + result.Text + "]")
		return
	}
	p.Line(heading + "]")
	after := takeLastRemark(&f.content)
	p.Indented(fp.body)
	p.Line("[endfunction]")
	p.Comments(after)
}

func (p *functionPrinter) line(text string) {
	p.out.Comments(p.report.Marks())
	p.out.Line(text)
}

func deeds(content []node) []node {
	return slices.DeleteFunc(slices.Clone(content), func(n node) bool { return is[remark](n) || is[newline](n) || n == words("") })
}

// asExpression returns a function's result, if giving that is all that it does.
func (p *functionPrinter) asExpression() (draft.Expr, bool) {
	f, content := p.flow, deeds(p.flow.content)
	if f.function.prints {
		if allInline(content) && mostLines(f.content) == 1 {
			return p.string(content), true
		}
		return draft.Expr{}, false
	}
	if len(content) == 1 && is[*logic](content[0]) {
		if l := content[0].(*logic); l.op == "return" && l.value != nil {
			return p.expr(l.value), true
		}
	}
	return draft.Expr{}, false
}

func (p *functionPrinter) body() {
	f := p.flow
	if f.function.prints {
		p.said, p.breaks = p.newLocal("said", valueType{kinds: isString}), contains(f.content, is[glue]) || mostLines(f.content) > 1
		p.glues = p.breaks
		p.line("[local " + p.said + ` = ""]`)
	}
	for _, n := range f.content { // a temp that a block declares is still there after it
		children(n, func(inner []node) {
			walk(inner, func(n node) {
				if l, ok := n.(*logic); ok && l.op == "temp" && !p.declared[l.variable] {
					p.declared[l.variable] = true
					p.line("[local " + p.nameOf(l.variable) + " = " + l.variable.start() + "]")
				}
			})
		}, func(*expr) {})
	}
	p.content(f.content)
	last := deeds(f.content)
	if returns := len(last) > 0 && is[*logic](last[len(last)-1]) && last[len(last)-1].(*logic).op == "return"; p.said != "" && !returns {
		p.giveBack(nil)
	}
}

func (p *functionPrinter) content(content []node) {
	for len(content) > 0 {
		size := slices.IndexFunc(content, func(n node) bool { return !fitsString(n) })
		if size < 0 {
			size = len(content)
		}
		if size > 0 {
			ends := size < len(content) && is[newline](content[size])
			p.say(content[:size], ends)
			content = content[size:]
			if ends {
				content = content[1:]
			}
			continue
		}
		p.node(content[0])
		content = content[1:]
	}
}

// fitsString reports whether a node can be part of one string expression.
func fitsString(n node) bool {
	fits := isInline(n) || is[glue](n)
	if c, ok := n.(*conditional); ok && !c.block {
		fits = !slices.ContainsFunc(c.arms, func(a arm) bool { return slices.ContainsFunc(a.content, func(n node) bool { return !fitsString(n) }) })
	}
	return fits
}

// branches writes a block, given each branch's heading and content.
func (p *functionPrinter) branches(count int, branch func(i int) (heading string, content []node)) {
	before, after := p.midLine, p.midLine
	for i := range count {
		heading, content := branch(i)
		p.line("[" + heading + "]")
		p.midLine = before
		p.out.Indented(func() { p.content(content) })
		after = after || p.midLine
	}
	p.line("[endif]")
	p.midLine = after
}

// say adds inline content, and perhaps the end of its line, to what the function prints.
func (p *functionPrinter) say(content []node, ends bool) {
	content = deeds(content)
	p.midLine = p.midLine || len(content) > 0
	if ends && p.breaks && p.midLine {
		content, p.midLine = append(content, words("\n")), false
	}
	switch {
	case len(content) == 0:
	case p.said != "":
		p.line("[" + p.said + " += " + p.string(content).Text + "]")
	case usesOf(content...).effects:
		p.line("[" + p.library.Call("ink_or", p.string(content), nothing).Text + "]")
	}
}

func (p *functionPrinter) node(n node) {
	switch n := n.(type) {
	case remark:
		p.out.Comments(n)
	case newline:
		p.say(nil, true)
	case *declaration:
		for _, text := range p.declaration(n) {
			p.line(text)
		}
	case *tag:
		p.report.Differs(p.flow.At, "this function is used in a string or an option, where its tags are lost", "")
	case *conditional:
		p.conditional(n)
	case *sequence:
		next, current := p.advance(n)
		p.branches(len(n.arms), func(i int) (string, []node) {
			if i == 0 {
				return "if " + next.Text + " == 0", n.arms[i]
			}
			return "elif " + current().Text + " == " + strconv.Itoa(i), n.arms[i]
		})
	case *logic:
		p.logic(n)
	}
}

func (p *functionPrinter) conditional(c *conditional) {
	if c.subject != nil && !isStill(c.subject) {
		name := p.newLocal("subject", c.subject.typ)
		p.line("[local " + name + " = " + p.expr(c.subject).Text + "]")
		p.hoisted[c.subject] = draft.Atom(name)
	}
	p.branches(len(c.arms), func(i int) (string, []node) {
		a := c.arms[i]
		switch {
		case a.test == nil:
			return "else", a.content
		case i == 0:
			return "if " + p.test(c.subject, a.test).Text, a.content
		}
		return "elif " + p.test(c.subject, a.test).Text, a.content
	})
}

func (p *functionPrinter) logic(l *logic) {
	switch {
	case l.op == "return":
		p.giveBack(l.value)
	case l.op == "temp" && !p.declared[l.variable]:
		p.declared[l.variable] = true
		p.line("[local " + p.assignment(l) + "]")
	case l.op != "":
		p.line("[" + p.assignment(l) + "]")
	case p.givesText(l.value):
		p.say([]node{&insert{l.value}}, false)
	default:
		if text := p.effect(l.value); text != "" {
			p.line("[" + text + "]")
		}
	}
}

// giveBack returns from the function. One that prints gives its words, and then its value, as `{f()}` shows them.
func (p *functionPrinter) giveBack(value *expr) {
	result := draft.Atom(p.said)
	if p.breaks {
		result = p.library.Call("ink_printed", result)
	}
	switch {
	case p.said != "" && value != nil:
		result = draft.Binary(result, "+", p.printed(value))
	case value != nil:
		result = p.expr(value)
	}
	p.line("[return" + prefixed(" ", result.Text) + "]")
}
