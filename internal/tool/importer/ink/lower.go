package ink

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// lowering turns the nodes of a passage into steps.
type lowering struct {
	speller
	steps []*step // of the block in hand
	depth int
}

func (s *story) lower() {
	for _, f := range s.flows {
		if f.function != nil && f.function.passage && f.function.result.may(^isNothing) {
			f.function.out = &variable{name: "result", typ: f.function.result}
			f.locals = append(f.locals, f.function.out)
		}
	}
	for _, f := range s.flows {
		if f.isPassage() {
			l := &lowering{speller: speller{story: s, flow: f, hoisted: map[*expr]draft.Expr{}}}
			f.steps = l.block(l.passage)
		}
	}
	for _, f := range s.flows {
		s.mergeMenus(f)
	}
}

func (l *lowering) passage() {
	f := l.flow
	if f != l.top {
		l.label(&f.place)
	}
	l.label(f.again)
	l.weave(f.content, true, nil)
	plays := func(n node) bool { return !is[remark](n) && !is[*declaration](n) }
	switch {
	case f.function != nil:
		l.add(&step{kind: stepReturn, added: true})
		l.trimFunction()
	case f.stitches != nil && f.stitches[0].params == nil && !slices.ContainsFunc(f.content, plays):
		l.add(&step{kind: stepJump, added: true, transfer: transfer{targets: []*place{&f.stitches[0].place}}})
	default:
		l.add(&step{kind: stepStop, added: true})
	}
}

// block returns the steps that body adds.
func (l *lowering) block(body func()) []*step {
	outer := l.steps
	l.steps = nil
	l.depth++
	if l.depth <= draft.MaxNesting {
		body()
	} else {
		l.report.Mistake(l.flow.At, "choices and blocks nest too deep here", "move some into a stitch of their own")
	}
	l.depth--
	steps := l.steps
	l.steps = outer
	return steps
}

func (l *lowering) add(s *step) *step {
	s.flow, s.comments = l.flow, append(s.comments, l.report.Marks()...)
	if s.at.File == nil {
		s.at = l.flow.At
	}
	l.steps = append(l.steps, s)
	return s
}

func (l *lowering) last() *step {
	if len(l.steps) == 0 {
		return &step{}
	}
	return l.steps[len(l.steps)-1]
}

func (l *lowering) label(p *place) {
	if p != nil {
		p.step = l.add(&step{kind: stepLabel, place: p, added: p.name == ""})
	}
}

// content lowers nodes among which is no choice or gather.
func (l *lowering) content(content []node) {
	for len(content) > 0 {
		if size := inlineRun(content); size > 0 {
			l.line(content[:size])
			content = content[size:]
			continue
		}
		l.node(content[0])
		content = content[1:]
	}
}

func (l *lowering) node(n node) {
	switch n := n.(type) {
	case remark:
		l.add(&step{kind: stepNote, comments: n})
	case *declaration:
		for _, text := range l.declaration(n) {
			l.add(&step{kind: stepNote, text: text})
		}
	case newline:
		l.add(&step{kind: stepBreak})
	case glue:
		l.glue()
	case *tag:
		l.tag(n)
	case *insert:
		l.hoist(n.value)
		if l.hoisted[n.value].Text != nothing.Text {
			l.line([]node{n})
		}
	case *conditional:
		l.conditional(n)
	case *sequence:
		block := &step{kind: stepBlock, mode: n.mode, open: strings.HasSuffix(n.mode, "once")}
		for _, a := range n.arms {
			block.branches = append(block.branches, &branch{steps: l.branch(a)})
		}
		l.add(block)
	case *divert:
		l.divert(n)
	case *logic:
		l.logic(n)
	}
}

// branch lowers a branch of a conditional or sequence. A choice in it leads nowhere unless it diverts.
func (l *lowering) branch(content []node) []*step {
	return l.block(func() { l.weave(content, false, func() { l.add(&step{kind: stepStop, added: true}) }) })
}

func (l *lowering) conditional(c *conditional) {
	subject := c.subject
	if subject != nil {
		l.hoist(subject)
		if !isStill(subject) {
			name := l.newLocal("subject", subject.typ)
			l.set(name+" = "+l.expr(subject).Text, subject)
			l.hoisted[subject] = draft.Atom(name)
		}
	}
	l.arms(subject, c.arms)
}

func (l *lowering) arms(subject *expr, arms []arm) {
	l.hoist(arms[0].test)
	block := &step{kind: stepBlock, open: true}
	var tests []node
	for i, a := range arms {
		b := new(branch)
		block.branches = append(block.branches, b)
		switch {
		case a.test == nil:
			block.open = false
		case i > 0 && contains([]node{a.test}, callsPassage):
			block.open, b.steps = false, l.block(func() { l.arms(subject, arms[i:]) })
		case subject != nil:
			b.test, tests = l.binary(a.test.At, "==", subject, a.test), append(tests, subject, a.test)
		default:
			b.test, tests = l.expr(a.test), append(tests, a.test)
		}
		if b.steps != nil {
			break
		}
		block.comments = append(block.comments, l.report.Marks()...)
		b.steps = l.branch(a.content)
	}
	block.uses = usesOf(tests...)
	l.add(block)
}

// nothing stands for the result of a function that has none.
var nothing = draft.Atom("false")

// hoist calls each function in an expression that is a passage, and notes where its result is.
func (l *lowering) hoist(e *expr) {
	if e == nil || !contains([]node{e}, callsPassage) {
		return
	}
	for _, arg := range e.args {
		l.hoist(arg)
	}
	callees := e.callees()
	if len(callees) != 1 || !callees[0].isPassage() {
		return
	}
	f := callees[0]
	args, into := l.arguments(&f.place, e.args)
	l.hoisted[e] = nothing
	if f.function.out != nil {
		name := l.newLocal(f.name+"_result", f.function.result)
		into, l.hoisted[e] = into+" "+name+"="+l.localName(f, f.function.out), draft.Atom(name)
	}
	l.add(&step{kind: stepCall, at: e.At, transfer: transfer{targets: []*place{&f.place}, args: args + prefixed(" into", into)}})
	l.reload(nil)
}

func prefixed(prefix, s string) string {
	if s == "" {
		return ""
	}
	return prefix + s
}

func (l *lowering) logic(n *logic) {
	l.hoist(n.value)
	switch {
	case n.op == "return":
		if n.value != nil && l.flow.function.out != nil {
			l.set(l.nameOf(l.flow.function.out)+" = "+l.expr(n.value).Text, n)
		}
		l.add(&step{kind: stepReturn, at: n.At})
	case n.op != "":
		l.set(l.assignment(n), n)
	case l.hoisted[n.value].Text != "":
	case l.givesText(n.value):
		l.line([]node{&insert{n.value}})
	default:
		if text := l.effect(n.value); text != "" {
			l.changed(l.add(&step{kind: stepDo, at: n.At, text: text}), n)
		}
	}
}

func (l *lowering) set(text string, source node) {
	l.changed(l.add(&step{kind: stepDo, text: text}), source)
}

// changed notes what a step changes, and keeps the flow's ref parameters and the globals that they stand for alike.
func (l *lowering) changed(s *step, source ...node) {
	s.uses = usesOf(source...)
	if n, ok := source[0].(*logic); ok && n.variable != nil {
		s.uses.writes[n.variable] = true
	}
	for _, param := range l.flow.params {
		if param.alias != nil && s.uses.writes[param] {
			u := &uses{writes: map[*variable]bool{}}
			for _, global := range param.aliases {
				u.writes[global], s.uses.writes[global] = true, true
			}
			l.add(&step{kind: stepDo, uses: u, text: draft.Call(setAliased, draft.Atom(l.nameOf(param.alias)), draft.Atom(l.nameOf(param))).Text})
		}
	}
	l.reload(s.uses)
}

// reload reads each ref parameter again whose global may have changed. With no uses, any may have.
func (l *lowering) reload(u *uses) {
	for _, param := range l.flow.params {
		if param.alias != nil && (u == nil || !u.writes[param] && slices.ContainsFunc(param.aliases, func(v *variable) bool { return u.writes[v] })) {
			name := l.nameOf(param)
			l.add(&step{kind: stepDo, added: true, text: name + " = " + draft.Call(getAliased, draft.Atom(l.nameOf(param.alias)), draft.Atom(name)).Text})
		}
	}
}

// arguments returns the fields that give a place its parameters, and those that bring back what it did to a local.
func (l *lowering) arguments(to *place, args []*expr) (given, into string) {
	params := to.parameters()
	for i, param := range params[:min(len(params), len(args))] {
		name, v := l.localName(to.flow, param), args[i].variable
		given += " " + name + "=" + l.expr(args[i]).Field()
		if !param.ref || v == nil {
			continue
		}
		if !v.global {
			into += " " + l.nameOf(v) + "=" + name
		}
		if param.alias == nil {
			continue
		}
		alias := draft.Text("").Text
		if v.global {
			alias = draft.Text(v.weft).Text
		} else if v.alias != nil {
			alias = draft.Atom(l.nameOf(v.alias)).Field()
		}
		given += " " + l.localName(to.flow, param.alias) + "=" + alias
	}
	return given, into
}

func (l *lowering) divert(d *divert) {
	for _, arg := range d.args {
		l.hoist(arg)
	}
	if d.miscounts != nil {
		l.report.Differs(d.At, "Weft may count the visits of "+d.miscounts.name+" otherwise than ink, when this variable leads there", "divert to it by name")
	}
	l.label(d.mark)
	switch {
	case d.path == "END":
		l.add(&step{kind: stepEnd, at: d.At})
	case d.path == "DONE" && d.kind != thread:
		l.add(&step{kind: stepStop, at: d.At})
	case d.path == "DONE":
	case d.variable != nil:
		l.computedDivert(d)
	default:
		l.transfer(d, d.targets(), "")
	}
}

// computedDivert lowers a divert through a variable. A target that needs something of its own is tested for, and named.
func (l *lowering) computedDivert(d *divert) {
	name := draft.Atom(l.nameOf(d.variable))
	fields := func(to *place) string {
		given, into := l.arguments(to, d.args)
		return given + into
	}
	block := &step{kind: stepBlock, uses: usesOf()}
	var alike []*place
	needsFreshLocals := (d.kind == tunnel || d.kind == thread) && l.flow.locals != nil // which only a call that names its script gives
	for _, to := range d.targets() {
		switch {
		case !to.flow.isPassage() || len(to.parameters()) != len(d.args): // ink would stop with an error
		case to.landing(l.flow) != to || needsFreshLocals && to.flow.file == l.flow.file || alike != nil && fields(to) != fields(alike[0]):
			steps := l.block(func() { l.transfer(d, []*place{to}, "") })
			block.branches = append(block.branches, &branch{draft.Binary(name, "==", l.targetValue(to)), steps})
		default:
			alike = append(alike, to)
		}
	}
	if block.branches == nil {
		l.transfer(d, alike, name.Text)
		return
	}
	if alike != nil {
		block.branches = append(block.branches, &branch{steps: l.block(func() { l.transfer(d, alike, name.Text) })})
	}
	if len(block.branches) == 1 {
		l.steps = append(l.steps, block.branches[0].steps...)
		return
	}
	block.branches[len(block.branches)-1].test = draft.Expr{}
	l.add(block)
}

func (l *lowering) transfer(d *divert, targets []*place, computed string) {
	kind := [...]stepKind{jump: stepJump, tunnel: stepCall, thread: stepThread, tunnelReturn: stepReturn}[d.kind]
	s := &step{kind: kind, at: d.At, transfer: transfer{computed: computed}}
	for _, to := range targets {
		s.targets = append(s.targets, to.landing(l.flow))
	}
	comesBack := kind == stepCall || kind == stepThread
	if targets != nil {
		given, into := l.arguments(targets[0], d.args)
		s.args = given
		if comesBack {
			s.args += prefixed(" into", into)
		}
	}
	args := make([]node, len(d.args))
	for i, arg := range d.args {
		args[i] = arg
	}
	s.uses = usesOf(args...)
	l.add(s)
	if comesBack {
		l.reload(nil)
	}
}
