package ink

import (
	"slices"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// printer writes the steps of one file.
type printer struct {
	*story
	*draft.Script
	file     *file
	speakers map[string]bool

	afterMenu bool // options here would join the menu above
}

func (s *story) print() {
	speakers := s.findSpeakers()
	s.graph.moveTags()
	for _, menu := range s.graph.deferred {
		menu.place = s.newLabel(menu.flow, "options")
	}
	for _, f := range s.files {
		p := &printer{story: s, Script: f.script, file: f, speakers: speakers}
		if f == s.top.file {
			p.flow(s.top)
		} else {
			p.declarations(f.top)
		}
		for _, flow := range f.flows {
			p.Blank()
			p.flow(flow)
		}
	}
	s.printSupport()
	settings := &s.project.Settings
	settings.Title, settings.Start, settings.Layout = s.title(), s.top.file.script.Name, "prose"
	if slices.ContainsFunc(s.graph.steps, func(s *step) bool { return s.kind == stepCall || s.kind == stepThread }) {
		settings.AllowDeepCalls()
	}
}

// findSpeakers returns the names that stand before a colon at the start of more than one line. ink has no speakers, and that is the custom.
func (s *story) findSpeakers() map[string]bool {
	seen, speakers := map[string]bool{}, map[string]bool{}
	for _, line := range s.graph.steps {
		if line.kind != stepLine {
			continue
		}
		name, _ := draft.Speaker(line.text)
		if name != "" && !unicode.IsLower([]rune(name)[0]) && !strings.Contains(name, "{@") {
			speakers[name], seen[name] = seen[name], true
		}
	}
	return speakers
}

func (p *printer) declarations(content []node) {
	s := &speller{story: p.story, flow: &flow{file: p.file}}
	for _, n := range content {
		if is[remark](n) {
			p.Comments(n.(remark))
			continue
		}
		for _, line := range s.declaration(n.(*declaration)) {
			p.Line(line)
		}
	}
}

func (p *printer) flow(f *flow) {
	p.Comments(f.lead)
	if !f.isPassage() {
		p.function(f)
		return
	}
	steps := f.steps
	if f != p.top {
		p.step(steps[0])
		steps = steps[1:]
	}
	for _, v := range f.locals {
		if name := p.localName(f, v); !p.file.declared[name] {
			p.file.declared[name] = true
			p.Line("[local " + name + " = " + v.start() + "]")
		}
	}
	if f.total != "" {
		p.Line(p.visitsDefinition(&f.place))
	}
	p.steps(steps)
}

func (p *printer) visitsDefinition(of *place) string {
	var counts []draft.Expr
	for _, label := range append([]*place{of}, of.marks...) {
		counts = append(counts, draft.Call("visits", draft.Text(target(p.file, label))))
	}
	return "[define " + of.total + " = " + draft.All("+", counts).Text + "]"
}

// write adds a line that the story plays.
func (p *printer) write(line string) {
	p.Line(line)
	p.afterMenu = false
}

func (p *printer) steps(steps []*step) {
	for _, s := range steps {
		p.step(s)
	}
}

func (p *printer) body(steps []*step) {
	p.afterMenu = false
	p.Indented(func() { p.steps(steps) })
}

// omitted reports whether a step that the import added turns out not to be needed.
func (s *step) omitted() bool {
	if !s.added || s.kind == stepLabel && s.place.counted {
		return false
	}
	if s.kind == stepLabel {
		return !slices.ContainsFunc(s.in, func(e edge) bool { return slices.Contains(e.to.targets, s.place) && !e.to.omitted() })
	}
	return !s.live || s.kind == stepJump && s.fallsToTarget()
}

// fallsToTarget reports whether a jump leads to where its script would go on without it.
func (s *step) fallsToTarget() bool {
	to := s.targets[0]
	if to.isFlow() {
		return true // from a knot to its first stitch
	}
	next := s.follows
	for next != nil && next.silent() {
		next = next.follows
	}
	return next == to.step
}

func (p *printer) step(s *step) {
	p.Comments(s.comments)
	if s.omitted() {
		return
	}
	switch s.kind {
	case stepNote:
		p.note(s)
	case stepLine:
		p.write(p.line(s, s.text))
		p.trackJoin(s)
	case stepBreak, stepGlue, stepSpace:
		p.joint(s)
	case stepDo:
		p.write("[" + s.text + "]")
	case stepLabel:
		p.write("# " + s.place.label)
	case stepBlock:
		p.block(s)
	case stepMenu:
		p.menu(s)
	case stepStop:
		p.stop(s)
	case stepEnd:
		p.write("-> END")
	default:
		p.transfer(s)
	}
}

// line returns a line with its joins and tags. Text is its own, or that of the option that says it.
func (p *printer) line(s *step, text string) string {
	mayJoin := s.glueBefore || s.before&^ended != 0
	if name, _ := draft.Speaker(text); mayJoin || !p.speakers[name] || text != s.text {
		text = draft.WithoutSpeaker(text)
	}
	text = draft.EscapeStart(text)
	switch {
	case s.spaceBefore && (s.glueBefore || mayJoin && s.before&ended == 0):
		text = "[join] " + text
	case s.spaceBefore && mayJoin:
		text = `{" "}` + text
	case s.glueBefore:
		text = "[join]" + text
	}
	if !s.joinsNext() {
		return text + s.tags
	}
	if s.spaceAfter {
		text += " "
	}
	return strings.TrimPrefix(s.tags+" ", " ") + text + "[join]"
}

// trackJoin notes the kind of join that a step leaves, if the end of a line will ask.
func (p *printer) trackJoin(s *step) {
	switch {
	case !s.follows.tracked:
	case s.kind == stepGlue || s.glueAfter:
		p.write("[" + p.library.Use("ink_glued") + " = true]")
	case s.joinsNext():
		p.write("[" + p.library.Use("ink_glued") + " = false]")
	}
}

func (p *printer) joint(s *step) {
	switch {
	case s.kind == stepGlue:
		switch next := s.follows; {
		case next.kind == stepSpace && next.isSpacedJoin(): // which writes the join
		case next.kind == stepLine && next.spaceBefore: // the space stays even if that line comes out empty
			p.write("[join]")
		default:
			p.write("[join tight]")
		}
		p.trackJoin(s)
	case !s.follows.textAhead:
	case s.kind == stepSpace && s.isSpacedJoin():
		p.write("[join]")
	case s.asks():
		p.write("[if not ink_glued]")
		p.Indented(func() { p.write("[no_join]") })
		p.write("[endif]")
	case s.kind == stepBreak && s.before&running != 0 && !s.isUndone():
		p.write("[no_join]")
	}
}

func (p *printer) transfer(s *step) {
	to := ""
	switch {
	case s.computed != "":
		to = "{" + s.computed + "}"
	case s.targets == nil:
	case s.kind != stepJump && len(s.flow.locals) > 0 && (s.targets[0].isFlow() || s.targets[0].flow != s.flow), s.kind == stepReturn && s.args != "":
		to = fullTarget(s.targets[0])
	default:
		to = target(p.file, s.targets[0])
	}
	switch {
	case s.ownStack:
		p.stackedTransfer(s, to)
	case s.kind == stepReturn:
		p.write("[return" + prefixed(" -> ", to) + s.args + "]")
	case s.kind == stepJump:
		p.jump(to, s.args)
	case s.kind == stepThread:
		p.thread("[call " + to + s.args + "]")
	default:
		p.write("[call " + to + s.args + "]")
	}
}

func (p *printer) jump(to, args string) {
	if args == "" {
		p.write("-> " + to)
	} else {
		p.write("[jump " + to + args + "]")
	}
}

// stop writes the place where ink ends a thread, or else offers the choices so far, or else ends the story.
func (p *printer) stop(s *step) {
	switch threaded := s.contexts&^inMain != 0; {
	case threaded && (s.contexts&inMain == 0 || p.graph.returnsAnyway(s)):
		p.write("[return]")
	case threaded || s.offers != 0 || s.deferred:
		p.write("-> " + p.support.Name + "#" + p.library.Use(offersNode))
	default:
		p.write("-> END")
	}
}

func (p *printer) block(s *step) {
	if p.afterMenu && slices.ContainsFunc(s.branches, func(b *branch) bool {
		return slices.ContainsFunc(b.steps, func(s *step) bool { return s.kind == stepMenu })
	}) {
		p.write("# " + p.newLabel(s.flow, "menu").label)
	}
	if s.branches[0].test.Text == "" {
		p.vary(s)
		return
	}
	if jump := onlyJump(s); jump != nil {
		p.write("-> " + target(p.file, jump.targets[0]) + " if " + s.branches[0].test.Text)
		return
	}
	for i, b := range s.branches {
		switch {
		case i == 0:
			p.write("[if " + b.test.Text + "]")
		case b.test.Text != "":
			p.write("[elif " + b.test.Text + "]")
		default:
			p.write("[else]")
		}
		p.body(b.steps)
	}
	p.write("[endif]")
}

// written returns the steps that come to anything in the script.
func written(steps []*step) []*step {
	return slices.DeleteFunc(slices.Clone(steps), func(s *step) bool {
		idle := s.kind == stepBreak && s.before&running == 0 || s.kind == stepSpace && !s.isSpacedJoin() || s.kind == stepNote && s.text == ""
		return len(s.comments) == 0 && (idle || s.omitted())
	})
}

func isPlainJump(s *step) bool {
	return s.kind == stepJump && s.args == "" && s.computed == "" && len(s.comments) == 0
}

// onlyJump returns the jump that is all that an [if] does, or nil.
func onlyJump(block *step) *step {
	if steps := written(block.branches[0].steps); len(block.branches) == 1 && len(steps) == 1 && isPlainJump(steps[0]) {
		return steps[0]
	}
	return nil
}

func (p *printer) vary(s *step) {
	p.write("[vary" + prefixed(" ", s.mode) + "]")
	p.Indented(func() {
		for _, b := range s.branches {
			if steps := written(b.steps); len(steps) == 1 && steps[0].kind == stepLine && !steps[0].follows.tracked {
				p.step(steps[0])
				continue
			}
			p.write("[or]")
			p.body(b.steps)
		}
	})
	p.write("[endvary]")
}

func (p *printer) menu(s *step) {
	var after *place
	switch {
	case s.deferred:
		after = p.offer(s)
	case p.afterMenu:
		p.write("# " + p.newLabel(s.flow, "menu").label)
	}
	for _, o := range s.options {
		p.option(o)
	}
	if s.mayRunOut && !s.deferred {
		p.write("* [fallback] -> END")
	}
	p.afterMenu = true
	if after != nil {
		p.write("# " + after.label)
	}
}

func (p *printer) option(o *option) {
	p.Comments(o.comments)
	head := "*"
	if o.once {
		head += " [once]"
	}
	if o.tests != nil {
		head += " [show_if " + draft.All("and", o.tests).Text + "]"
	}
	body := o.body
	switch {
	case o.menu != nil:
		from := o.thread.targets[0]
		if o.menu.deferred {
			from = o.menu.place
		}
		head += " [options " + target(p.file, from) + o.thread.args + "]"
	case o.fallback:
		head += " [fallback]"
	case o.says:
		head, body = head+" [say] "+p.line(body[0], draft.WithoutSpeaker(o.text)), body[1:]
	case o.text == "":
		head += ` {""}`
	default:
		head += " " + o.text + o.tags
	}
	tracks := o.says && o.body[0].follows.tracked
	if steps := written(body); len(steps) == 1 && isPlainJump(steps[0]) && !tracks {
		head, body = head+" -> "+target(p.file, steps[0].targets[0]), nil
	}
	p.write(head)
	if tracks {
		p.Indented(func() { p.trackJoin(o.body[0]) })
	}
	p.body(body)
}

// printSupport writes the script that holds what the import adds, or drops it if nothing is needed.
func (s *story) printSupport() {
	out := s.support
	out.Comments([]string{"What ink has built in, and the story's other scripts use. weft import wrote this."})
	bare := out.String()
	if s.graph.countThreads && s.library.Uses(offersNode) {
		s.library.Use("ink_threads")
	}
	if s.library.Uses(offersNode) && s.graph.deferred != nil {
		s.library.Use("ink_offers")
	}
	s.printListTables(out)
	s.library.Write(out)
	s.printAliases(out)
	if s.library.Uses(offersNode) {
		s.printOffers(out)
	}
	if out.String() == bare {
		s.project.Scripts = slices.DeleteFunc(s.project.Scripts, func(script *draft.Script) bool { return script == out })
	}
}

func (s *story) printAliases(out *draft.Script) {
	if s.aliased == nil {
		return
	}
	name, value := s.names.Unique("name"), s.names.Unique("value")
	each := func(heading, last string, do func(global string) string) {
		out.Line("[function " + heading + "(" + name + ", " + value + ")]")
		out.Depth++
		for i, v := range s.aliased {
			out.Line("[" + strings.Repeat("el", min(i, 1)) + "if " + name + " == " + draft.Text(v.weft).Text + "]")
			out.Indented(func() { out.Line("[" + do(v.weft) + "]") })
		}
		out.Line("[endif]")
		if last != "" {
			out.Line(last)
		}
		out.Depth--
		out.Line("[endfunction]")
	}
	out.Comments([]string{"", "A passage has a copy of a ref parameter. These keep it the same as the variable that it stands for."})
	each(getAliased, "[return "+value+"]", func(global string) string { return "return " + global })
	out.Blank()
	each(setAliased, "", func(global string) string { return global + " = " + value })
}
