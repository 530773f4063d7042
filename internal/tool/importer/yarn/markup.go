package yarn

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/lazy"
	"github.com/weft/weft/internal/tool/importer/draft"
)

var (
	marker     = lazy.Regexp(`^\[\s*(/?)\s*([\pL\pN_]*)((?:\s*[\pL\pN_]*\s*=\s*(?:"(?:[^"\\]|\\.)*"|[^\s\]/"]+))*)\s*(/?)\s*\]`)
	property   = lazy.Regexp(`([\pL\pN_]*)\s*=\s*("(?:[^"\\]|\\.)*"|[^\s"]+)`)
	unescaping = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\:`, `:`)
	ownTag     = lazy.Regexp(`^(?i:[cws][0-9.]*|if|elif|else|vary|or|menu|said|list|plural|ordinal|select|ruby)$`)
)

// marking turns one text's markup into Weft's tags.
type marking struct {
	*speller
	at     draft.At
	values []*expr
	out    strings.Builder
	open   []string
}

// markup writes a line's text in Weft's text form.
func (s *speller) markup(at draft.At, text string, values []*expr) string {
	m := &marking{speller: s, at: at, values: values}
	for text != "" {
		i := strings.IndexAny(text, `[\`)
		if i < 0 {
			i = len(text)
		}
		m.out.WriteString(m.plain(text[:i]))
		text = m.special(text[i:])
	}
	return m.out.String()
}

// plain writes text that has values and no markup.
func (m *marking) plain(text string) string {
	parts := strings.Split(text, "\x00")
	for i, part := range parts {
		if i%2 == 0 {
			parts[i] = m.project.Settings.Styled(part)
		} else if n, err := strconv.Atoi(part); err == nil && n < len(m.values) {
			parts[i] = "{" + m.printed(m.values[n]).Text + "}"
		}
	}
	return strings.Join(parts, "")
}

// special writes the escape or marker that text starts with, and returns the rest.
func (m *marking) special(text string) string {
	match := marker().FindStringSubmatch(text)
	switch {
	case text == "":
		return ""
	case text[0] == '\\' && len(text) > 1 && strings.ContainsAny(text[1:2], "[]:"):
		m.out.WriteString(text[:2])
		return text[2:]
	case match == nil || match[1] == "" && match[2] == "":
		m.out.WriteString(`\` + text[:1])
		return text[1:]
	}
	name, rest := match[2], text[len(match[0]):]
	var properties [][2]string
	for _, p := range property().FindAllStringSubmatch(match[3], -1) {
		if quoted, ok := strings.CutPrefix(p[2], `"`); ok {
			p[2] = unescaping.Replace(quoted[:len(quoted)-1])
		}
		properties = append(properties, [2]string{p[1], p[2]})
	}
	switch {
	case match[1] != "":
		m.close(name)
	case name == "nomarkup":
		verbatim, after, _ := strings.Cut(rest, "[/nomarkup]")
		m.out.WriteString(m.plain(verbatim))
		return after
	case name == "select" || name == "plural" || name == "ordinal":
		m.forms(name, properties)
	case match[4] != "":
		trims := (m.out.Len() == 0 || strings.HasSuffix(m.out.String(), " ")) && !slices.Contains(properties, [2]string{"trimwhitespace", "false"})
		m.event(name, slices.DeleteFunc(properties, func(p [2]string) bool { return p[0] == "trimwhitespace" }))
		if trims {
			return strings.TrimPrefix(rest, " ")
		}
	case name != "character":
		m.style(name, properties)
	}
	return rest
}

func styleName(name string) string {
	if ownTag().MatchString(name) {
		return name + "_"
	}
	return draft.Identifier(name)
}

func (m *marking) style(written string, properties [][2]string) {
	var settings []string
	for _, p := range properties {
		settings = append(settings, strings.TrimPrefix(p[0]+"="+p[1], "="))
	}
	name, setting := styleName(written), strings.Join(settings, " ")
	switch {
	case strings.ContainsAny(setting, "\x00{}\\\"'"):
		m.report.Differs(m.at, "a style's setting is plain, fixed text in Weft, so this one is left out", "")
		setting = ""
	case name == "b" || name == "i":
		setting = ""
	}
	if name == "color" && setting == "" {
		name += "_"
	}
	if name != "b" && name != "i" && name != "color" {
		m.project.Settings.UseStyle(name)
	}
	if setting != "" {
		setting = "=" + setting
	}
	m.open = append(m.open, name)
	m.out.WriteString("{@" + name + setting + "}")
}

// close ends a style, or with no name all of them.
func (m *marking) close(written string) {
	for i, name := range slices.Backward(m.open) {
		if written == "" || strings.TrimSuffix(name, "_") == strings.TrimSuffix(styleName(written), "_") {
			m.out.WriteString("{@/" + name + "}")
			m.open = slices.Delete(m.open, i, i+1)
			if written != "" {
				return
			}
		}
	}
}

// event writes a marker that closes itself: a pause, or else a command in mid-line.
func (m *marking) event(name string, properties [][2]string) {
	if name == "pause" {
		milliseconds := 1000.0
		if len(properties) > 0 {
			milliseconds, _ = strconv.ParseFloat(properties[0][1], 64) // anything else is no pause
		}
		m.out.WriteString("{@w" + strconv.FormatFloat(min(max(milliseconds, 0), 1e8)/1000, 'f', -1, 64) + "}")
		return
	}
	if m.commands != nil { // a translation only moves the commands of its line
		*m.commands++
		m.out.WriteString("{@c" + strconv.Itoa(*m.commands) + "}")
		return
	}
	verb := m.declareVerb(&m.project.Settings.Commands, m.at, name, len(properties))
	for _, p := range properties {
		verb += " " + m.field(p[1], m.values)
	}
	m.out.WriteString("[" + verb + "]")
}

func (m *marking) forms(kind string, properties [][2]string) {
	i := slices.IndexFunc(properties, func(p [2]string) bool { return p[0] == "value" })
	if i < 0 || len(properties) == 1 || slices.ContainsFunc(properties, func(p [2]string) bool { return p[0] == "" }) {
		m.report.Differs(m.at, "this ["+kind+"] cannot be read, and is left out", "write it like ["+kind+` value={$n} one="…" other="…"/]`)
		return
	}
	value := m.joined(properties[i][1], m.values).Text
	count := "#"
	if kind == "select" {
		count = "{" + value + "}"
	}
	m.out.WriteString("{@" + kind + " " + value)
	for _, p := range slices.Delete(properties, i, i+1) {
		parts := strings.Split(strings.ReplaceAll(p[1], `\%`, "\x01"), "%")
		for j, part := range parts {
			parts[j] = m.plain(strings.NewReplacer("#", "\x02", `"`, "\x03").Replace(part))
		}
		wording := strings.NewReplacer("\x01", "%", "\x02", `\#`, "\x03", `\"`).Replace(strings.Join(parts, count))
		m.out.WriteString(" " + p[0] + `="` + wording + `"`)
	}
	m.out.WriteString("}")
}

// joined writes a word that may have values in it as one expression.
func (s *speller) joined(word string, values []*expr) draft.Expr {
	var parts []draft.Expr
	pieces := strings.Split(word, "\x00")
	for i, piece := range pieces {
		n, err := strconv.Atoi(piece)
		switch {
		case i%2 == 1 && err == nil && n < len(values):
			parts = append(parts, s.printed(values[n]))
		case len(pieces) == 1 && err == nil:
			return draft.Atom(strconv.Itoa(n))
		case piece != "" || i == 0 && (len(pieces) != 3 || pieces[2] != ""):
			parts = append(parts, draft.Text(piece))
		}
	}
	return draft.All("+", parts)
}

var bareWord = lazy.Regexp(`^[\pL\pN_.,:/+#@!%-]+$`)

// field writes a word of a command.
func (s *speller) field(word string, values []*expr) string {
	switch {
	case bareWord().MatchString(word):
		return word
	case !strings.ContainsAny(word, "\x00{"):
		return draft.Text(word).Text
	}
	if n, err := strconv.Atoi(strings.Trim(word, "\x00")); err == nil && word == placeholder(n) && n < len(values) {
		return s.raw(values[n]).Field()
	}
	return s.joined(word, values).Field()
}

var commandWord = lazy.Regexp(`"(?:[^"\\]|\\.)*"|\S+`)

// command writes what stands in a command's brackets, or "" if it cannot be written.
func (s *speller) command(st *statement) string {
	words := commandWord().FindAllString(st.text, -1)
	if len(words) == 0 || strings.Contains(words[0], "\x00") {
		s.report.Differs(st.At, "a command's name is fixed in Weft, so this one is left out", "give it a name, and pass the rest as arguments")
		return ""
	}
	text := words[0]
	if text != "wait" || len(words) != 2 {
		text = s.declareVerb(&s.project.Settings.Commands, st.At, text, len(words)-1)
	}
	for _, word := range words[1:] {
		if len(word) > 1 && word[0] == '"' && word[len(word)-1] == '"' {
			word = unescaping.Replace(word[1 : len(word)-1])
		}
		text += " " + s.field(word, st.values)
	}
	return text
}
