package refs

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format/dialogue"        // it declares the fields of the commands that steer a story
	"github.com/weft/weft/internal/format/dialogue/syntax" // names are found where they are written
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Syntax returns what the parser of scripts needs to know of a project.
func Syntax(p *project.Project) syntax.Project {
	return syntax.Project{
		IsCharacter: func(name string) bool { return p.Character(name) != nil },
		IsCommand:   func(name string) bool { return dialogue.IsCommand(p.Verbs, name) },
	}
}

func (s *scanner) parse(text string) []syntax.Line {
	return syntax.Parse(text, Syntax(s.Project)).Lines
}

func (s *scanner) script() { s.lines(s.parse(s.file.Text)) }

func (s *scanner) lines(lines []syntax.Line) {
	for i := range lines {
		line := &lines[i]
		if line.Kind == syntax.Block && line.Head().Is("function") {
			s.declaration(line.Head(), line.Body)
			continue
		}
		s.line(line)
		s.lines(line.Body)
		s.lines(line.Arms)
	}
}

func (s *scanner) line(line *syntax.Line) {
	switch {
	case line.Kind == syntax.Comment:
		return
	case line.Kind == syntax.Label:
		s.label(line.Name, s.unit).Declares = true
	case strings.Contains(line.Name.Text, "{"):
		s.text(line.Name)
	case strings.Contains(line.Text, line.Name.Text): // else a bracket stands in the middle of it
		s.speaker(line.Name)
	}
	for _, piece := range line.Pieces {
		if piece.Bracket == nil {
			s.text(piece.Token)
		} else {
			s.bracket(piece.Bracket)
		}
	}
	if line.Arrow != nil {
		s.written(line.Arrow.Target)
		s.expression(line.Arrow.Condition)
	}
}

func (s *scanner) text(t token) {
	for _, brace := range syntax.Braces(t) {
		s.expression(brace.Expression)
	}
}

// asField reads a field's value as a name, unless it is an expression.
func (s *scanner) asField(t token, form syntax.Form, read func()) {
	if form == syntax.Braced {
		s.expression(t)
		return
	}
	outer := s.quoting
	if form == syntax.Bare && outer == AsIs {
		s.quoting = OneWord
	}
	read()
	s.quoting = outer
}

// written notes a target, and returns the script or graph that it leads into, or nil.
func (s *scanner) written(to syntax.Target) (into *ir.Unit) {
	if to.Text != "" {
		s.asField(to.Token, to.Form, func() { into = s.target(to.Token, s.unit) })
	}
	return into
}

func (s *scanner) bracket(b *syntax.Bracket) {
	switch {
	case b.Exit != nil:
		s.bracket(b.Exit)
	case b.Declares():
		s.declaration(b, nil)
	case b.Assign != nil:
		first := len(s.found)
		s.expression(b.Assign.Place)
		if b.Is("local") && len(s.found) > first {
			s.found[first].Declares = true
		}
		s.expression(b.Assign.Value)
	case b.Kind == syntax.Invocation:
		s.expression(b.Inner)
	case b.Is("for"):
		s.loop(b.Rest)
	case b.Is("id"):
		s.label(b.Rest, s.unit).Declares = true
	case b.Is("tag") || b.Is("reason"):
		s.text(b.Rest)
	case b.Is("storylet"):
		for _, f := range b.Fields {
			s.asField(f.Value, f.Form, func() { s.text(f.Value) })
		}
	case b.Is("priority") || b.Word == "return" && s.private != nil:
		s.expression(b.Rest)
	case b.Target.Text != "" || b.Condition.Text != "":
		s.expression(b.Condition)
		s.arguments(b.Fields, s.written(b.Target))
	default:
		s.command(b)
	}
}

func (s *scanner) loop(header token) {
	if item, list, ok := syntax.Loop(header); ok {
		s.variable(item).Declares = true
		s.expression(list)
	}
}

// arguments reads what follows the target of a [call].
func (s *scanner) arguments(fields []syntax.Field, callee *ir.Unit) {
	for _, f := range fields {
		if f.Into {
			s.variable(f.Key)
			s.port(f.Value, callee, Output)
			continue
		}
		s.port(f.Key, callee, Input)
		s.asField(f.Value, f.Form, func() { s.meant(f.Value, "", "") })
	}
}

// commandNamed returns a command's name as it is declared, and its parameters that can be given by position.
func (s *scanner) commandNamed(name string) (string, []verb.Port) {
	if v := dialogue.Control(strings.ToLower(name)); v != nil {
		return strings.ToLower(name), v.Params[:len(v.Params)-v.Named]
	}
	if v := s.Verbs.Find(name); v != nil {
		return v.Name, v.Params[:len(v.Params)-v.Named]
	}
	return name, nil
}

func (s *scanner) command(b *syntax.Bracket) {
	name, open := s.commandNamed(b.Name.Text)
	open = slices.DeleteFunc(slices.Clone(open), func(p verb.Port) bool {
		return slices.ContainsFunc(b.Fields, func(f syntax.Field) bool { return strings.EqualFold(f.Key.Text, p.Name) })
	})
	var who token
	given := map[string]string{}
	fields := b.Fields
	if n := len(fields); n >= 2 && fields[n-2].Key.Text == "" && fields[n-2].Form == syntax.Bare && fields[n-2].Value.Text == "into" {
		result := fields[n-1] // names the variable that takes what an action gives
		if result.Key.Text != "" {
			result.Value = result.Key
		}
		s.variable(result.Value)
		fields = fields[:n-2]
	}
	for _, f := range fields {
		parameter := strings.ToLower(f.Key.Text)
		isSwitch := name == "char" && len(given) > 0 && (f.Value.Text == "hide" || f.Value.Text == "show")
		if parameter == "" && len(open) > 0 && !isSwitch {
			parameter, open = open[0].Name, open[1:]
		}
		s.asField(f.Value, f.Form, func() {
			given[parameter] = f.Value.Text
			if parameter == "name" {
				who = f.Value
			}
			s.meant(f.Value, s.meaningOf(name, parameter), name)
		})
	}
	if name == "char" {
		s.portrait(who, given)
	}
}

// declaration reads a [var] or the like. Only a [function] has a body.
func (s *scanner) declaration(b *syntax.Bracket, body []syntax.Line) {
	d, _ := syntax.ParseDeclaration(b) // with a mistake, it has the parts before that
	s.add(d.Name, Symbol{Kind: Global, Name: d.Name.Text}).Declares = true
	if s.Definitions[d.Type.Text] != nil {
		s.add(d.Type, Symbol{Kind: Global, Name: d.Type.Text})
	}
	s.function, s.private = d.Name.Text, map[string]bool{}
	for _, p := range d.Params {
		s.private[p.Text] = true
		s.variable(p.Token).Declares = true
	}
	for line := range syntax.Walk(body) {
		for _, piece := range line.Pieces {
			if inner := piece.Bracket; inner.Is("local") && inner.Assign != nil {
				s.private[inner.Assign.Place.Text] = true
			} else if inner.Is("for") {
				item, _, _ := syntax.Loop(inner.Rest)
				s.private[item.Text] = true
			}
		}
	}
	s.expression(d.Value)
	s.lines(body)
	s.function, s.private = "", nil
}

func (s *scanner) expression(t token) {
	if t.Text == "" {
		return
	}
	whole, _ := expr.Parse(t.Text) // with a mistake, as much as could be read
	// within returns where some text is written in an expression, or no token if escapes spell it otherwise.
	within := func(e *expr.Expr, text string) token {
		at := strings.Index(t.Text[e.At:max(e.At, e.End)], text)
		if at < 0 {
			return token{}
		}
		return part(t, int(e.At)+at, int(e.At)+at+len(text))
	}
	type use struct {
		meaning Meaning
		verb    string
	}
	uses := map[*expr.Expr]use{}
	expr.Walk(whole, func(e *expr.Expr) {
		switch {
		case e.Kind == expr.Variable:
			s.variable(within(e, e.Name))
		case e.Kind == expr.Target:
			s.target(within(e, e.Name), s.unit)
		case e.Kind == expr.Literal && e.Value.Kind() == value.String:
			s.meant(within(e, e.Value.String()), uses[e].meaning, uses[e].verb)
		case e.Kind != expr.Call:
		case s.Definitions[e.Name] != nil:
			s.add(within(e, e.Name), Symbol{Kind: Global, Name: e.Name})
		case len(e.Args) == 1 && expr.Parameters(e.Name) == "target":
			uses[e.Args[0]] = use{Target, e.Name}
		default:
			name, params := s.commandNamed(e.Name)
			for i := range min(len(params), len(e.Args)) {
				uses[e.Args[i]] = use{s.meaningOf(name, params[i].Name), name}
			}
		}
	})
}
