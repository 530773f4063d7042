package yarn

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// printer writes one node.
type printer struct {
	speller
	*draft.Script

	saying       *said // on the line that is about to be written
	afterMenu    bool  // options here would join the menu above
	afterCommand bool  // Weft would run a plain assignment here before that command
}

func (s *story) print() {
	s.support = s.project.NewScript("from_yarn")
	s.nameVariables()
	s.nameNodes()
	s.planVisits()
	for _, f := range s.files {
		for _, n := range f.nodes {
			p := &printer{speller: speller{story: s, node: n}, Script: f.script}
			p.printNode()
		}
		f.script.Comments(f.after)
	}
	s.printSupport()
	start := cmp.Or(s.byTitle["Start"], s.groups[0])
	s.project.Settings.Start = start.nodes[0].file.script.Name + "#" + start.label
	if slices.ContainsFunc(s.groups, func(g *group) bool { return g.detoured }) {
		s.project.Settings.AllowDeepCalls()
	}
	s.declareCharacters()
}

func labelFor(title string) string {
	label := strings.Map(func(r rune) rune {
		if draft.InName(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, title)
	if label == "END" || label == "NEXT" || label == "fresh" {
		return label + "_"
	}
	return label
}

func (s *story) nameNodes() {
	var all draft.Names // a storylet group's name holds across files
	for _, g := range s.groups {
		g.label = all.Unique(labelFor(g.title))
		s.labels[g.nodes[0].file].Reserve(g.label)
	}
	for _, g := range s.groups {
		for i, n := range g.nodes {
			n.label = g.label
			if g.salient {
				n.label = s.labels[n.file].Unique(g.label + "." + cmp.Or(labelFor(n.subtitle), strconv.Itoa(i+1)))
			}
		}
	}
}

// write adds a line that the story plays.
func (p *printer) write(line string) {
	p.Comments(p.report.Marks())
	p.Line(line)
	if p.saying != nil {
		p.saying.place, p.saying = p.Place(), nil
	}
	p.afterMenu, p.afterCommand = false, false
}

func (p *printer) rules(conditions ...condition) string {
	var rules string
	var tests []draft.Expr
	for _, c := range conditions {
		if c.once {
			rules = "[once] "
		}
		if c.test != nil {
			tests = append(tests, p.expr(c.test))
		}
	}
	if tests != nil {
		rules += "[show_if " + draft.All("and", tests).Text + "] "
	}
	return rules
}

func (p *printer) printNode() {
	n, g := p.node, p.node.group
	p.Blank()
	if g.salient && n == g.nodes[0] {
		p.write("# " + g.label)
		p.write("[pick " + g.label + " fresh]")
		p.leave(g.detoured)
		p.Blank()
	}
	p.Comments(n.comments)
	p.write("# " + n.label)
	if g.salient {
		p.write(strings.TrimSpace("[storylet " + g.label + "] " + p.rules(n.when...)))
	}
	p.statements(n.body)
	if !leaves(n.body) {
		p.countVisit()
		p.leave(g.isCalled())
	}
}

func (p *printer) leave(called bool) {
	if called {
		p.write("[return]")
	} else {
		p.write("-> END")
	}
}

func (p *printer) countVisit() {
	if counter := p.node.group.counter; counter != "" {
		p.assign(counter + " += 1")
	}
}

// leaves reports whether the story never comes out of the end of some statements.
func leaves(body []*statement) bool {
	return slices.ContainsFunc(body, func(s *statement) bool {
		allLeave := !slices.ContainsFunc(s.arms, func(a *arm) bool { return !leaves(a.body) })
		oneIsTaken := slices.ContainsFunc(s.arms, func(a *arm) bool { return a.test == nil && !a.once }) && (s.kind != onceBlock || len(s.arms) > 1)
		return s.kind == jump || s.kind == leave || s.kind == stop || allLeave && oneIsTaken
	})
}

func (p *printer) statements(body []*statement) {
	for _, s := range body {
		p.Comments(s.comments)
		p.statement(s)
	}
}

func (p *printer) body(body []*statement) {
	p.Indented(func() { p.statements(body) })
}

func (p *printer) assign(text string) {
	if !p.afterCommand {
		p.write("[" + text + "]")
		return
	}
	p.write("[set_flag " + text + "]")
	p.afterCommand = true
}

func (p *printer) statement(s *statement) {
	switch s.kind {
	case say:
		p.say(s)
	case options:
		p.options(s)
	case lineGroup:
		p.write("[pick fresh]")
		p.Indented(func() {
			for _, a := range s.arms {
				p.Comments(a.comments)
				p.write(p.rules(a.condition) + p.line(a.At, &a.line, true))
				p.body(a.body)
			}
		})
		p.write("[endpick]")
	case ifBlock:
		p.ifBlock(s)
	case onceBlock:
		p.onceBlock(s)
	case set:
		p.set(s)
	case declare:
		p.declaration(p.variables[s.name])
	case enumeration:
		p.enum(p.enums[s.name])
	case call:
		if s.value.op == opCall && signatures[s.value.text] == nil {
			p.effect = s.value
			p.write("[" + p.expr(s.value).Text + "]")
		}
	case command:
		if text := p.command(s); text != "" {
			p.write("[" + text + "]")
			p.afterCommand = true
		}
		p.Comments(p.report.Marks())
	case jump, detour:
		p.transfer(s)
	case leave, stop:
		p.countVisit()
		p.leave(s.kind == leave && p.node.group.isCalled())
	}
}

func (p *printer) say(s *statement) {
	switch {
	case s.once:
		p.write("[pick]")
		p.Indented(func() { p.write(p.rules(s.condition) + p.line(s.At, &s.line, true)) })
		p.write("[endpick]")
	case s.test != nil:
		p.write("[if " + p.expr(s.test).Text + "]")
		p.Indented(func() { p.write(p.line(s.At, &s.line, true)) })
		p.write("[endif]")
	default:
		p.write(p.line(s.At, &s.line, true))
	}
}

// line writes the text of a line or option, with its id and tags.
func (p *printer) line(at draft.At, l *line, spoken bool) string {
	text := cmp.Or(p.markup(at, l.text, l.values), `{""}`)
	speaker := ""
	if spoken {
		text = draft.EscapeStart(text)
		speaker, _ = draft.Speaker(text)
		p.speakers[speaker]++
	}
	for _, tag := range l.tags {
		kind, id, _ := strings.Cut(tag, ":")
		switch {
		case id != "" && (kind == "line" || kind == "shadow"):
			pin := labelFor(id)
			if kind == "shadow" {
				pin += ".shadow"
			}
			pin = p.labels[p.node.file].Unique(pin)
			p.saying = &said{node: p.node, line: l, speaker: speaker}
			p.written[id] = append(p.written[id], p.saying)
			text += " [id " + pin + "]"
		case tag != "":
			text += " [tag " + strings.Replace(draft.Escape(tag), "=", `\=`, strings.Count(tag[:1], "=")) + "]"
		}
	}
	return text
}

// options writes a menu. As in Yarn, an option that cannot be picked is shown disabled.
func (p *printer) options(s *statement) {
	if p.afterMenu {
		p.write("# " + p.labels[p.node.file].Unique(p.node.label+".menu"))
	}
	for _, a := range s.arms {
		var blocks []draft.Expr
		label := ""
		if a.once {
			label = p.labels[p.node.file].Unique(p.node.label + ".once")
			blocks = append(blocks, draft.Call("visits", draft.Text(label)))
		}
		if a.test != nil {
			blocks = append(blocks, draft.Opposite(p.expr(a.test)))
		}
		head, body := "* ", a.body
		if blocks != nil {
			head += "[disable_if " + draft.All("or", blocks).Text + "] "
		}
		head += p.line(a.At, &a.line, false)
		if len(body) == 1 && label == "" && p.isPlainJump(body[0]) {
			head, body = head+" -> "+p.target(p.byTitle[body[0].name]), nil
		}
		p.Comments(a.comments)
		p.write(head)
		if label != "" {
			p.Indented(func() { p.write("# " + label) })
		}
		p.body(body)
	}
	p.afterMenu = true
}

func (p *printer) isPlainJump(s *statement) bool {
	return s.kind == jump && s.value == nil && s.comments == nil && p.byTitle[s.name] != nil && !p.node.group.isCalled() && p.node.group.counter == ""
}

// ifBlock writes an [if]. In Weft, options that start or end one would join those beside it, so a label keeps them apart.
func (p *printer) ifBlock(s *statement) {
	hasMenu := false
	walk([]*statement{s}, func(inner *statement) { hasMenu = hasMenu || inner.kind == options })
	if p.afterMenu && hasMenu {
		p.write("# " + p.labels[p.node.file].Unique(p.node.label+".menu"))
	}
	for i, a := range s.arms {
		switch {
		case i == 0:
			p.write("[if " + p.expr(a.test).Text + "]")
		case a.test != nil:
			p.write("[elif " + p.expr(a.test).Text + "]")
		default:
			p.write("[else]")
		}
		p.body(a.body)
	}
	p.write("[endif]")
	p.afterMenu = hasMenu
}

func (p *printer) onceBlock(s *statement) {
	p.write("[pick]")
	p.Indented(func() {
		for i, a := range s.arms {
			p.write(strings.TrimSpace("[or] " + p.rules(condition{a.test, i == 0})))
			p.body(a.body)
		}
	})
	p.write("[endpick]")
}

func (p *printer) set(s *statement) {
	name := p.variables[s.name].weft
	if s.op == "%=" {
		p.assign(name + " = " + draft.Binary(draft.Atom(name), "%", p.expr(s.value)).Text)
	} else {
		p.assign(name + " " + s.op + " " + p.expr(s.value).Text)
	}
}

func (p *printer) declaration(v *variable) {
	word := "var"
	if v.smart() {
		word = "define"
	}
	value := p.expr(v.declaration.value).Text
	p.Comments(p.report.Marks())
	p.Line("[" + word + " " + v.weft + " = " + value + "]")
}

func (p *printer) enum(e *enum) {
	names := make([]string, len(e.cases))
	for i, c := range e.cases {
		names[i] = draft.Identifier(c.name)
	}
	p.Line("[enum " + e.weft + " " + strings.Join(names, ", ") + "]")
}

func (p *printer) transfer(s *statement) {
	g, to := p.byTitle[s.name], "END"
	switch {
	case s.value != nil:
		if p.byName == "" {
			p.byName = p.names.Unique("nodes")
		}
		to = draft.Index(draft.Atom(p.byName), p.expr(s.value)).Field()
	case g != nil:
		to = p.target(g)
	}
	switch {
	case to == "END":
		p.write("-> END")
	case s.kind == detour && g != nil && g.salient && !g.counted:
		p.write("[pick " + g.label + " fresh]")
	case s.kind == detour:
		p.write("[call " + to + "]")
	case p.node.group.isCalled(): // a jump ends the detour
		p.countVisit()
		p.write("[return -> " + to + "]")
	default:
		p.countVisit()
		p.write("-> " + to)
	}
}

// printSupport writes the script that holds what the import adds. It stays empty if nothing is needed.
func (s *story) printSupport() {
	var lines []string
	for _, v := range s.implicit {
		start := cmp.Or(map[string]string{opNumber: " = 0", opBool: " = false", opString: ` = ""`}[v.typ], `: any = ""`)
		if e := s.enums[v.typ]; e != nil {
			start = " = " + e.weft + "." + draft.Identifier(e.cases[0].name)
		}
		lines = append(lines, "[var "+v.weft+start+"]")
	}
	sp := &speller{story: s, node: &node{}}
	var targets []draft.Expr
	for _, g := range s.groups {
		if g.counter != "" {
			lines = append(lines, "[var "+g.counter+" = 0]")
		}
		targets = append(targets, draft.Atom(draft.Text(g.title).Text+": "+draft.Target(sp.target(g)).Text))
	}
	if s.byName != "" {
		lines = append(lines, "[define "+s.byName+" = "+draft.Map(targets...).Text+"]")
	}
	for _, name := range slices.Sorted(maps.Keys(s.enums)) {
		if e := s.enums[name]; e.raws != "" {
			lines = append(lines, "[define "+e.raws+" = "+sp.rawValues(e).Text+"]")
		}
	}
	if lines != nil || slices.ContainsFunc(s.library.Names(), s.library.Uses) {
		s.support.Comments([]string{"What Yarn has built in or declares by itself, and the story's other scripts use. weft import wrote this.", ""})
	}
	for _, line := range lines {
		s.support.Line(line)
	}
	s.library.Write(s.support)
}

func (s *speller) rawValues(e *enum) draft.Expr {
	var fields []draft.Expr
	for _, c := range e.cases {
		if c.raw != nil && isLiteral(c.raw) && c.raw.op != opCase {
			fields = append(fields, draft.Atom(draft.Identifier(c.name)+": "+s.expr(c.raw).Text))
		}
	}
	return draft.Map(fields...)
}

// declareCharacters lists the speakers in weft.json, if Weft would not know one of them by itself, such as "old man".
func (s *story) declareCharacters() {
	characters, needed := map[string]draft.Character{}, false
	for name, lines := range s.speakers {
		words := strings.Fields(name)
		unusual := len(words) > 1 && slices.ContainsFunc(words, func(word string) bool { return unicode.IsLower([]rune(word)[0]) })
		if name != "" && !strings.ContainsAny(name, `{[\"`) && (!unusual || lines > 1) {
			characters[name], needed = draft.Character{Name: name}, needed || unusual
		}
	}
	if needed {
		s.project.Settings.Characters = characters
	}
}
