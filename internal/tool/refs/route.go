package refs

import (
	"regexp"
	"strings"

	"github.com/weft/weft/internal/lazy"
)

// routeSteps is the steps of a route that name something, each with the name as its first group.
var routeSteps = []struct {
	pattern func() *regexp.Regexp
	read    func(*scanner, token)
}{
	{lazy.Regexp(`(?i)^\s*start:?\s+(.*\S)`), (*scanner).routeStart},
	{lazy.Regexp(`(?i)^\s*expect:?\s+ending:?\s+(\S*#.*\S)`), (*scanner).routeEnding},
	{lazy.Regexp(`(?i)^\s*expect:?\s+(?:no\s+)?line:?\s+([^:"“]+):\s`), (*scanner).routeSpeaker},
	{lazy.Regexp(`(?i)^\s*(?:set|expect):?\s+([^\s=!<>]+)\s*[=!<>]`), func(s *scanner, t token) { s.routeVariable(t, false) }},
	{lazy.Regexp(`(?i)^\s*(?:set|expect):?\s+([^\s=!<>.]+) of .*[=!<>]`), func(s *scanner, t token) { s.routeVariable(t, true) }},
	{lazy.Regexp(`(?i)^\s*expect:?\s+(?:no\s+)?command\s+(.*\S)`), (*scanner).routeCommand},
}

func (s *scanner) routes() {
	at := int32(0)
	for line := range strings.Lines(s.file.Text) {
		for _, step := range routeSteps {
			if span := step.pattern().FindStringSubmatchIndex(line); span != nil {
				step.read(s, part(token{Text: line, At: at}, span[2], span[3]))
			}
		}
		at += int32(len(line))
	}
}

func (s *scanner) routeStart(t token) {
	if s.target(t, nil) == nil {
		s.meant(t, Scene, "")
	}
}

// routeEnding reads `script#label`, or `#label` for whichever script has it.
func (s *scanner) routeEnding(t token) {
	if t.Text[0] != '#' {
		s.target(t, nil)
		return
	}
	label := part(t, 1, len(t.Text))
	var owners []Symbol
	for _, u := range s.Units {
		if _, ok := u.Labels.Exact(label.Text); ok {
			owners = append(owners, Symbol{Kind: Label, File: u.File.Name, Name: label.Text})
		}
	}
	s.oneOf(label, owners)
}

func (s *scanner) routeSpeaker(t token) { s.speaker(trimmed(t)) }

// routeVariable reads a global, or a local of whichever script or graph has it.
func (s *scanner) routeVariable(t token, ofEntity bool) {
	var owners []Symbol
	for _, u := range s.Units {
		if u.Var(t.Text) != nil && (u.Graph != nil) == ofEntity {
			owners = append(owners, Symbol{Kind: Local, File: u.File.Name, Name: t.Text})
		}
	}
	if owners == nil && !ofEntity {
		s.variable(t)
		return
	}
	if global, used := s.lookUp(t.Text); used && !ofEntity {
		owners = append(owners, global)
	}
	s.oneOf(t, owners)
}

// oneOf notes the one symbol that a name can mean. If there are several, only a run could tell, and it is noted as text.
func (s *scanner) oneOf(t token, symbols []Symbol) {
	if len(symbols) == 1 {
		s.add(t, symbols[0])
	} else {
		s.meant(t, "", "")
	}
}

// routeCommand reads a command and its first value.
func (s *scanner) routeCommand(t token) {
	words := strings.Fields(t.Text)
	name, params := s.commandNamed(words[0])
	if len(words) < 2 || len(params) == 0 {
		return
	}
	at := len(words[0]) + strings.Index(t.Text[len(words[0]):], words[1])
	first := part(t, at, at+len(words[1]))
	if name == "char" {
		s.speaker(first)
	} else {
		s.meant(first, s.meaningOf(name, params[0].Name), name)
	}
}
