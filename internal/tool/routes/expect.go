package routes

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

var happenings = []string{"line", "tag", "command", "log", "warning", "error"}

func parseExpect(rest string) action {
	do := parseExpectation(rest)
	return when(do != nil, func(p *player) *mismatch {
		p.acted = false
		return do(p)
	})
}

func parseExpectation(rest string) action {
	name, op, written := cutComparison(rest)
	word, text := cutWord(rest)
	if op != "" && strings.EqualFold(name, word) { // a variable may be called line or end
		word = ""
	}
	kind, what := cutWord(text)
	switch {
	case slices.Contains(happenings, word):
		return when(text != "", expectHappening(word, newPattern(text)))
	case word == "no" && slices.Contains(happenings, kind):
		return expectNone(kind, newPattern(cmp.Or(what, anything)))
	case word == "no" && kind == "option":
		return when(what != "", expectNoOption(newPattern(what)))
	case word == "option" || word == "disabled":
		return when(text != "", expectOption(newPattern(text), word == "option"))
	case word == "reason":
		return when(text != "", expectReason(newPattern(text)))
	case word == "options":
		return when(text != "", expectOptions(text))
	case word == "end" || word == "ending":
		return when((word == "end") == (text == ""), expectEnding(text))
	}
	return when(name != "" && op != "" && written != "", expectValue(name, op, literal(written)))
}

func (h *happening) is(kind string, want pattern) bool {
	return h.kind == kind && slices.ContainsFunc(h.texts, want.matches)
}

// expectHappening runs on until something has happened. Lines must come in the order that the route expects them.
func expectHappening(kind string, want pattern) action {
	return func(p *player) *mismatch {
		from := 0
		if kind == "line" {
			from = p.cursor
		}
		for i := from; ; i++ {
			for i == len(p.recent) {
				if !p.pull() {
					return p.missed(kind, want, from)
				}
			}
			if h := &p.recent[i]; !h.met && h.is(kind, want) {
				h.met = true
				if kind == "line" {
					p.cursor = i + 1
				}
				return nil
			}
		}
	}
}

func (p *player) missed(kind string, want pattern, from int) *mismatch {
	var texts []string
	for i, h := range p.recent {
		if i < from && h.is(kind, want) {
			return failf("this line was shown, but not after the one that was expected last")
		} else if i >= from && h.kind == kind {
			texts = append(texts, h.texts...)
		}
	}
	return failf("there was no such %s, and %s", kind, p.situation()).between(want.written, want.nearest(texts))
}

func expectNone(kind string, want pattern) action {
	return func(p *player) *mismatch {
		p.settle()
		if i := slices.IndexFunc(p.recent, func(h happening) bool { return h.is(kind, want) }); i >= 0 {
			return failf("there was such a %s", kind).between("", p.recent[i].texts[0])
		}
		return nil
	}
}

func expectOption(want pattern, enabled bool) action {
	return func(p *player) *mismatch {
		s, m := p.asking("menu", weft.WaitPick)
		if m != nil {
			return m
		}
		i, m := option(s, want)
		if m == nil && s.Options()[i].Enabled != enabled {
			return failf("this option is %s", map[bool]string{true: "disabled", false: "not disabled"}[enabled])
		}
		return m
	}
}

func expectReason(want pattern) action {
	return func(p *player) *mismatch {
		s, m := p.asking("menu", weft.WaitPick)
		if m != nil {
			return m
		}
		var reasons []string
		for _, o := range s.Options() {
			if o.Reason != "" {
				reasons = append(reasons, o.Reason)
			}
		}
		if !slices.ContainsFunc(reasons, want.matches) {
			return failf("no option is disabled for this reason").between(want.written, want.nearest(reasons))
		}
		return nil
	}
}

func expectNoOption(want pattern) action {
	return func(p *player) *mismatch {
		s, m := p.asking("menu", weft.WaitPick)
		if m != nil {
			return m
		}
		for _, o := range s.Options() {
			if want.matches(o.Text) {
				return failf("the menu has this option").between("", o.Text)
			}
		}
		return nil
	}
}

func expectOptions(list string) action {
	wanted := strings.Split(list, "|")
	return func(p *player) *mismatch {
		s, m := p.asking("menu", weft.WaitPick)
		if m != nil {
			return m
		}
		same := len(wanted) == len(s.Options())
		var texts []string
		for i, o := range s.Options() {
			texts, same = append(texts, o.Text), same && newPattern(strings.TrimSpace(wanted[i])).matches(o.Text)
		}
		if !same {
			return failf("the menu has other options").between(list, strings.Join(texts, " | "))
		}
		return nil
	}
}

// expectEnding expects every story to have ended, and the last line to have this text or to stand under this label.
func expectEnding(text string) action {
	want := newPattern(text)
	return func(p *player) *mismatch {
		p.settle()
		switch {
		case p.story == nil || len(p.game.Stories()) > 0:
			return failf("this is no ending: %s", p.situation())
		case p.story.Failed():
			return failf("this is no ending: the story stopped with an error")
		case text == "" || p.ending.is("line", want):
			return nil
		case p.ending.node == ir.None:
			return failf("the story ended without showing a line")
		}
		n := &p.target.Nodes[p.ending.node]
		script, label := p.target.Units[n.Unit].Name, cmp.Or(n.Label, n.Name)
		if slices.Contains([]string{script + "#" + label, "#" + label, script + "#" + n.Name}, text) {
			return nil
		}
		return failf("the story had another ending, at %s#%s", script, label).between(text, cmp.Or(want.nearest(p.ending.texts), p.ending.texts[0]))
	}
}

// cutComparison splits `name >= value`. A name in double quotes may hold any character.
func cutComparison(s string) (name, op, written string) {
	from := 0
	if strings.HasPrefix(s, `"`) {
		for from = 1; from < len(s) && s[from] != '"'; from++ {
			if s[from] == '\\' {
				from++
			}
		}
		from = min(from, len(s))
	}
	i := strings.IndexAny(s[from:], "=!<>")
	if i < 0 {
		return "", "", ""
	}
	i += from
	end := i + 1
	if strings.HasPrefix(s[end:], "=") {
		end++
	}
	op = strings.Replace(s[i:end], "==", "=", 1)
	if op == "!" {
		op = ""
	}
	return strings.TrimSpace(s[:i]), op, strings.TrimSpace(s[end:])
}

func expectValue(name, op string, want weft.Value) action {
	return func(p *player) *mismatch {
		p.settle()
		place, m := p.variable(name)
		if m != nil || holds(place.value, op, want) {
			return m
		}
		got := "not set"
		if !place.value.IsNull() {
			got = asJSON(place.value)
		}
		return failf("%s has another value", name).between(name+" "+op+" "+asJSON(want), name+" = "+got)
	}
}

func asJSON(v weft.Value) string { return string(value.AppendJSON(nil, value.Value(v))) }

// holds compares as a story does, except that numbers which print alike are equal.
func holds(got weft.Value, op string, want weft.Value) bool {
	if got.IsNull() {
		got = weft.Value(value.Zero(value.Value(want).Kind()))
	}
	if !got.IsNumber() || !want.IsNumber() {
		equal := got.Equal(want) || got.Kind() == weft.KindMap && asJSON(got) == asJSON(want)
		return op == "=" && equal || op == "!=" && !equal
	}
	order := cmp.Compare(got.Float(), want.Float())
	if math.Abs(got.Float()-want.Float()) < 1e-6 {
		order = 0
	}
	return order < 0 && (op[0] == '<' || op == "!=") || order > 0 && (op[0] == '>' || op == "!=") || order == 0 && op != "!=" && strings.HasSuffix(op, "=")
}

// place is a variable, a field or a count that a route names.
type place struct {
	value weft.Value
	set   func(weft.Value) error
}

// variable finds a local or global, or with `of` what belongs to an entity or a StoryFlow character.
func (p *player) variable(written string) (place, *mismatch) {
	g, name := p.game, words(written)
	if p.story != nil {
		if v, ok := p.story.Local(name); ok {
			return place{v, func(v weft.Value) error { return p.story.Set(name, v) }}, nil
		}
	}
	if _, known := p.target.Globals[name]; known || !g.Get(name).IsNull() {
		return place{g.Get(name), func(v weft.Value) error { return g.Set(name, v) }}, nil
	}
	name, owner, ok := strings.Cut(name, " of ")
	if !ok {
		return place{}, p.unknown(name)
	}
	name, owner = strings.TrimSpace(name), words(strings.TrimSpace(owner))
	if p.target.Records.Find(owner).Field(name) != nil {
		return place{g.Character(owner, name), func(v weft.Value) error { return g.SetCharacter(owner, name, v) }}, nil
	}
	return p.ofEntity(name, owner)
}

func (p *player) ofEntity(name, entity string) (place, *mismatch) {
	w := p.game.World()
	e := w.Find(entity)
	if v, ok := w.Variables(e).Lookup(name); ok {
		return place{v, func(v weft.Value) error { return w.SetVariable(e, name, v) }}, nil
	}
	switch {
	case name == "count":
		count := len(slices.DeleteFunc(p.entities(), func(other string) bool { return other != entity }))
		return place{weft.Value(value.OfInt(int64(count))), func(weft.Value) error { return diag.Errorf(diag.Eval, "a count cannot be set") }}, nil
	case e == 0:
		return place{}, p.noEntity(entity)
	}
	if v := w.Get(e, name); !v.IsNull() {
		return place{v, func(v weft.Value) error { return w.Set(e, name, v) }}, nil
	}
	return place{}, failf("the entity %q has no variable or field %q (a graph has its variables after its first tick)", entity, name)
}

func (p *player) entities() []string {
	var names []string
	for _, e := range p.game.World().Entities() {
		names = append(names, p.game.World().Name(e))
	}
	return names
}

func (p *player) noEntity(name string) *mismatch {
	return failf("there is no entity %q", name).between(name, diag.Nearest(name, p.entities()))
}

// unknown refuses a name that the project never uses: `expect glod = 0` would otherwise always hold.
func (p *player) unknown(name string) *mismatch {
	return failf("there is no variable %q here", name).between(name, diag.Nearest(name, slices.Sorted(maps.Keys(p.target.Globals))))
}
