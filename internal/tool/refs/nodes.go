package refs

import (
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// nodes reads dialogue that is written in JSON: a file, a node, a choice or a list of them. Each key means the same at any depth.
func (s *scanner) nodes(j *source.JSON) {
	for m := range j.All {
		switch m.Key {
		case "id":
			s.inString(m, func(t token) { s.label(trimmed(t), s.unit).Declares = true })
		case "start", "next", "target", "do", "options":
			s.meantIn(m, Target)
			s.inString(m.Get("expr"), s.expression)
		case "args":
			found, _ := s.Resolve(s.unit, strings.TrimSpace(j.Get("options").Str())) // no unit for a group of storylets
			s.assignments(m, func(t token) { s.port(t, found.Unit, Input) })
		case "speaker":
			s.inString(m, func(t token) {
				if strings.Contains(t.Text, "{") {
					s.text(t)
				} else {
					s.speaker(t)
				}
			})
		case "text", "reason", "title":
			s.inString(m, s.text)
		case "if", "show_if", "disable_if", "priority":
			s.inString(m, s.expression)
		case "for":
			s.inString(m, s.loop)
		case "tags":
			for tag := range m.All {
				s.inString(tag, s.text)
			}
		case "declare":
			s.declarations(m)
		case "set", "locals":
			s.assignments(m, func(t token) { s.variable(t).Declares = m.Key == "locals" })
		case "commands", "exit_commands", "flow_commands":
			s.commands(m)
		default:
			s.nodes(m)
		}
	}
}

// declarations reads a list whose items are the brackets of a script, one to a line, without the brackets themselves.
func (s *scanner) declarations(list *source.JSON) {
	var script strings.Builder
	var offsets []int // in the file, of each byte of that script
	for item := range list.All {
		s.inString(item, func(t token) {
			script.WriteString("[" + strings.ReplaceAll(t.Text, "\n", " ") + "]\n")
			for at := -len("["); at < len(t.Text)+len("]\n"); at++ {
				offsets = append(offsets, s.offset(min(at, len(t.Text))))
			}
		})
	}
	s.offset = func(at int) int { return offsets[at] }
	s.lines(s.parse(script.String()))
}

// assignments reads an object of values by name.
func (s *scanner) assignments(j *source.JSON, name func(token)) {
	for m := range j.All {
		s.inKey(m, name)
		s.inString(m.Get("expr"), s.expression)
		s.meantIn(m, "")
	}
}

func (s *scanner) commands(list *source.JSON) {
	for j := range list.All {
		if j.Is(value.List) {
			s.commands(j)
		} else {
			s.commandObject(j)
		}
	}
}

func (s *scanner) commandObject(j *source.JSON) {
	name, _ := s.commandNamed(strings.TrimSpace(j.Get("type").Str()))
	var callee *ir.Unit
	if found, ok := s.Resolve(s.unit, strings.TrimSpace(j.Get("target").Str())); ok {
		callee = found.Unit
	}
	for m := range j.All {
		switch {
		case m.Key == "type":
		case m.Key == "when" || m.Key == "if" && name == "jump_if":
			s.inString(m, s.expression)
		case m.Key == "values" && name == "set_flag":
			s.assignments(m, func(t token) { s.variable(t) })
		case m.Key == "args" && (name == "call" || name == "jump"):
			s.assignments(m, func(t token) { s.port(t, callee, Input) })
		case m.Key == "into" && m.Is(value.String):
			s.meantIn(m, Variable)
		case m.Key == "into" && name == "call":
			for pair := range m.All {
				s.inKey(pair, func(t token) { s.variable(t) })
				s.inString(pair, func(t token) { s.port(t, callee, Output) })
			}
		case m.Key == "name" && name == "char" && m.Is(value.String):
			fields := map[string]string{}
			for field := range j.All {
				fields[field.Key] = field.Text
			}
			s.inString(m, func(t token) { s.portrait(t, fields) })
		default:
			s.inString(m.Get("expr"), s.expression)
			s.inString(m, func(t token) { s.meant(t, s.meaningOf(name, m.Key), name) })
		}
	}
}

func (s *scanner) settings(doc *source.JSON) {
	s.meantIn(doc.Get("start"), Target)
	s.meantIn(doc.Get("scene"), Scene)
	declare := func(table string, kind Kind) {
		for m := range doc.Get(table).All {
			s.inKey(m, func(t token) { s.add(t, Symbol{Kind: kind, Name: t.Text}).Declares = true })
		}
	}
	for m := range doc.Get("gallery").All { // players' lists of what they have found hold these names
		s.inKey(m, func(t token) { s.fixed(t, "picture", t.Text) })
	}
	declare("variables", Global)
	declare("characters", Character)
}
