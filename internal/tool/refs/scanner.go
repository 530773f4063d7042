package refs

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weft/weft/internal/format/dialogue/syntax" // its tokens are the spans of every kind of file here
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// scanner reads one file. Its tokens count from the start of the file or, in JSON, of the string that is being read.
type scanner struct {
	*Finder
	file  *source.File
	unit  *ir.Unit // that the file is, or nil
	found []Ref

	offset   func(at int) int // from a token's place to the file's
	quoting  Quoting
	node     string
	function string          // that is being read
	private  map[string]bool // its parameters and locals
}

type token = syntax.Token

func part(t token, from, to int) token { return token{Text: t.Text[from:to], At: t.At + int32(from)} }

func trimmed(t token) token {
	text := strings.TrimSpace(t.Text)
	at := strings.Index(t.Text, text)
	return part(t, at, at+len(text))
}

// add notes a reference. The result is valid until the next call.
func (s *scanner) add(t token, symbol Symbol) *Ref {
	if t.Text == "" {
		return new(Ref)
	}
	r := Ref{Symbol: symbol, In: s.file, Start: s.offset(int(t.At)), End: s.offset(int(t.End())), Node: s.node, Written: t.Text, Quoting: s.quoting}
	s.found = append(s.found, r)
	return &s.found[len(s.found)-1]
}

// inString reads the text of a JSON string.
func (s *scanner) inString(j *source.JSON, read func(token)) {
	if j.Is(value.String) {
		s.inQuotes(int(j.Offset), j.Text, read)
	}
}

// inKey reads the key of an object's member. One that is written with escapes is passed over.
func (s *scanner) inKey(member *source.JSON, read func(token)) {
	if at := s.file.KeyOffset(member); at != int(member.Offset) {
		s.inQuotes(at, member.Key, read)
	}
}

func (s *scanner) inQuotes(quote int, text string, read func(token)) {
	raw := s.file.Text[quote+1:]
	s.offset, s.quoting = func(at int) int { return quote + 1 + rawLength(raw, at) }, InJSON
	read(token{Text: text})
}

// rawLength returns how many bytes of a JSON string's source spell the first n bytes of its text.
func rawLength(raw string, n int) int {
	at := 0
	for n > 0 {
		written, meant := 1, 1
		if strings.HasPrefix(raw[at:], `\u`) {
			unit, _ := strconv.ParseUint(raw[at+2:at+6], 16, 32) // the file has been parsed
			written, meant = 6, utf8.RuneLen(rune(unit))
			if utf16.IsSurrogate(rune(unit)) {
				written, meant = 12, 4
			}
		} else if raw[at] == '\\' {
			written = 2
		}
		at, n = at+written, n-meant
	}
	return at
}

func (s *scanner) meantIn(j *source.JSON, m Meaning) {
	s.inString(j, func(t token) { s.meant(t, m, "") })
}

// meant notes a text that names something. Owner is the verb or the component that it is for.
func (s *scanner) meant(t token, m Meaning, owner string) {
	if m != Key { // the engine takes a key's name as it is
		t = trimmed(t)
	}
	switch m {
	case Target:
		from := s.unit
		if owner == "story.start" || from != nil && !from.Prose {
			from = nil
		}
		s.target(t, from)
	case Variable:
		s.variable(t)
	case Shared:
		s.add(t, Symbol{Kind: Global, Name: t.Text})
	case "", Key, Property, Trigger, Entity:
		s.add(t, Symbol{Kind: Word, Name: t.Text}).Meaning = m
	default:
		command := commandFor(m, owner)
		if file := s.FileFor(m, command, t.Text); file != "" && t.Text != "" {
			r := s.add(t, Symbol{Kind: File, Name: file})
			r.Meaning, r.Command = m, command
		}
	}
}

// commandFor returns the command by whose rules a verb or a component finds its media.
func commandFor(m Meaning, owner string) string {
	switch owner {
	case "scene":
		return "bg"
	case "bg", "picture", "video", "music", "ambient", "sfx", "voice":
		return owner
	}
	return map[Meaning]string{Picture: "image", Sound: "audio"}[m]
}

// target notes the script and the label in a target, and returns the script or graph that it leads into, or nil.
func (s *scanner) target(t token, from *ir.Unit) *ir.Unit {
	found, _ := s.Resolve(from, t.Text)
	if t.Text == "END" || t.Text == "NEXT" || found.Unit == nil {
		return nil
	}
	script, label := t, token{}
	hash := strings.IndexByte(t.Text, '#')
	if hash >= 0 && s.Script(t.Text) != found.Unit {
		script, label = part(t, 0, hash), trimmed(part(t, hash+1, len(t.Text)))
	} else if found.Label {
		script, label = token{}, t
	}
	if hash >= 0 && s.quoting == OneWord { // quotes around one part would not do
		s.quoting = AsIs
	}
	if s.files[found.Unit.File.Name] {
		r := s.add(script, Symbol{Kind: File, Name: found.Unit.File.Name})
		r.Meaning, r.Bare = Target, hash < 0 && from != nil
	}
	s.label(label, found.Unit)
	return found.Unit
}

// label notes a label by the name that it is declared with, which may be in another letter case or Unicode form.
func (s *scanner) label(t token, of *ir.Unit) *Ref {
	name := t.Text
	if _, exact := of.Labels.Exact(name); !exact && name != "" {
		all := of.Labels.All()
		if i := slices.IndexFunc(all, func(label string) bool { return text.Fold(label) == text.Fold(name) }); i >= 0 {
			name = all[i]
		}
	}
	return s.add(t, Symbol{Kind: Label, File: of.File.Name, Name: name})
}

// lookUp returns the variable that a name means here, and whether anything declares or sets it.
func (s *scanner) lookUp(name string) (Symbol, bool) {
	switch {
	case s.private[name]:
		return Symbol{Kind: Local, File: s.unit.File.Name, Function: s.function, Name: name}, true
	case s.private == nil && s.unit != nil && s.unit.Var(name) != nil:
		return Symbol{Kind: Local, File: s.unit.File.Name, Name: name}, true
	}
	slot, used := s.Globals[name]
	return Symbol{Kind: Global, Name: name}, used && !s.Shared[slot].Implied || s.Definitions[name] != nil
}

// variable notes a name. Of `hero.hp`, that is `hero`, unless the whole is declared or there is no `hero`.
func (s *scanner) variable(t token) *Ref {
	symbol, _ := s.lookUp(t.Text)
	slot, used := s.Globals[t.Text]
	if dot := strings.IndexByte(t.Text, '.'); dot > 0 && symbol.Kind == Global && (!used || !s.Shared[slot].Declared) {
		if owner, known := s.lookUp(t.Text[:dot]); known {
			return s.add(part(t, 0, dot), owner)
		}
	}
	return s.add(t, symbol)
}

// port notes an argument or a result of a call. In a callee that is dialogue, a name that is no local is a global.
func (s *scanner) port(t token, callee *ir.Unit, kind Kind) {
	switch {
	case callee == nil: // it is computed, and only a run could tell
		s.meant(t, "", "")
	case callee.Graph != nil:
		s.add(t, Symbol{Kind: kind, File: callee.File.Name, Name: t.Text})
	case callee.Var(t.Text) != nil || !callee.Prose:
		s.add(t, Symbol{Kind: Local, File: callee.File.Name, Name: t.Text})
	default:
		s.add(t, Symbol{Kind: Global, Name: t.Text})
	}
}

// speaker notes a character, which may be written as its id or as the name that players see.
func (s *scanner) speaker(t token) {
	name := t.Text
	if c := s.Character(name); c != nil {
		name = c.ID
	}
	s.add(t, Symbol{Kind: Character, Name: name})
}

// portrait notes the fields of a [char], which together name a picture, and one more for each layer.
func (s *scanner) portrait(who token, fields map[string]string) {
	s.speaker(who)
	s.fixed(who, "char", strings.TrimSuffix(who.Text+"/"+fields["expression"], "/"))
	for _, layer := range slices.Sorted(maps.Keys(fields)) {
		if layer != "expression" {
			s.fixed(who, "layer", who.Text+"/"+layer+"/"+fields[layer])
		}
	}
}

// fixed notes a picture whose name means something else too, and so cannot be changed for the picture's sake.
func (s *scanner) fixed(at token, command, name string) {
	if file := s.FileFor(Picture, command, name); file != "" {
		r := s.add(at, Symbol{Kind: File, Name: file})
		r.Meaning, r.Command, r.Written, r.Fixed = Picture, command, name, true
	}
}

// meaningOf returns what a parameter names. A verb of the game's own may mean anything by it.
func (s *scanner) meaningOf(verb, parameter string) Meaning {
	if v := s.Verbs.Get(verb); v != nil && !v.Builtin {
		return ""
	}
	return Meanings[verb+" "+parameter]
}
