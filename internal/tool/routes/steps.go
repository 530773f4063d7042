package routes

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/trace"
	"github.com/weft/weft/internal/value"
)

// maxTicks bounds one step: about two days of play.
const maxTicks = 10_000_000

// forms is every kind of step, by its first word.
var forms = map[string]form{
	"start":    {"start town/shop#door", true, parseStart},
	"seed":     {"seed 7", true, parseSeed},
	"language": {"language ja", true, parseLanguage},
	"set":      {"set gold = 5", false, parseSet},
	"roll":     {"roll 6", false, parseRoll},
	"result":   {"result true", false, parseResult},
	"pick":     {"pick Pay the fare", false, parsePick},
	"type":     {"type Robin", false, parseType},
	"fill":     {"fill Your age = 30", false, parseFill},
	"wait":     {"wait, or: wait here", false, parseWait},
	"back":     {"back", false, parseBack},
	"expect":   {"expect line Hello., or: expect gold = 5", false, parseExpect},
	"dt":       {"dt 0.1", false, parseDt},
	"tick":     {"tick 60, or: tick 2 seconds", false, parseTick},
	"press":    {"press Space", false, parsePress},
	"hold":     {"hold ArrowRight", false, keyStep("down")},
	"release":  {"release ArrowRight", false, keyStep("up")},
	"pointer":  {"pointer 120 80", false, parsePointer},
	"emit":     {"emit open to Door", false, parseEmit},
	"despawn":  {"despawn Door", false, parseDespawn},
}

// provided returns an action that cannot fail, or nil if the step was not well formed.
func provided(ok bool, do func(*player)) action {
	return when(ok, func(p *player) *mismatch {
		do(p)
		return nil
	})
}

func when(ok bool, do action) action {
	if !ok {
		return nil
	}
	return do
}

func number(s string) (float64, bool) {
	f, ok := value.ParseNumber(s)
	return f, ok && s != "" && !math.IsInf(f, 0) && !math.IsNaN(f)
}

// words returns text as it was typed, or what is between its quotes.
func words(s string) string {
	if inner, ok := unquote(s); ok {
		return inner
	}
	return s
}

// literal reads a value: JSON, or else text.
func literal(s string) weft.Value {
	if inner, ok := unquote(s); ok {
		return weft.Value(value.OfString(inner))
	}
	return weft.Value(source.Loose(s))
}

func parseStart(rest string) action {
	return provided(rest != "", func(p *player) {
		t := &p.target
		switch name := words(rest); strings.ToLower(path.Ext(name)) {
		case ".esscene":
			t.Scene, t.Graph, t.File = name, "", name
		case ".esgraph":
			t.Scene, t.Graph, t.File = "", name, name
		default:
			t.Script = name
			if t.File == "" {
				t.Scene, t.Graph = "", "" // a story alone, unless the route has named a scene too
			}
		}
	})
}

func parseSeed(rest string) action {
	seed, err := strconv.ParseUint(rest, 10, 64)
	return provided(err == nil, func(p *player) { p.seed = seed })
}

func parseLanguage(rest string) action {
	return provided(rest != "", func(p *player) { p.language = rest })
}

func parseRoll(rest string) action {
	roll, ok := number(rest)
	return provided(ok, func(p *player) { p.rolls = append(p.rolls, roll) })
}

func parseSet(rest string) action {
	name, op, written := cutComparison(rest)
	v := literal(written)
	return when(op == "=" && name != "" && written != "", func(p *player) *mismatch {
		if p.game == nil {
			if _, known := p.target.Globals[name]; !known {
				return p.unknown(name)
			}
			p.settings = append(p.settings, func() error { return p.game.Set(name, v) })
			return nil
		}
		p.settle()
		place, m := p.variable(name)
		if m != nil {
			return m
		}
		return refused(place.set(v))
	})
}

// answer is a step that answers a story, which must wait in one of these ways.
func answer(what string, do func(*player, *weft.Story) *mismatch, waits ...weft.Wait) action {
	return func(p *player) *mismatch {
		if m := p.act(false); m != nil {
			return m
		}
		s, m := p.asking(what, waits...)
		if m == nil {
			m = do(p, s)
		}
		if m == nil {
			p.forget()
		}
		return m
	}
}

// option finds an option by its text, or by its number after a #.
func option(s *weft.Story, want pattern) (int, *mismatch) {
	options := s.Options()
	texts := make([]string, len(options))
	var exact, loose []int
	for i, o := range options {
		texts[i] = o.Text
		if want.is(o.Text) {
			exact = append(exact, i)
		} else if want.matches(o.Text) {
			loose = append(loose, i)
		}
	}
	if exact == nil {
		exact = loose
	}
	switch n, err := strconv.Atoi(strings.TrimPrefix(want.written, "#")); {
	case len(exact) == 1:
		return exact[0], nil
	case len(exact) > 1:
		return 0, failf("%d options have this text: give more of it, or a number such as #%d", len(exact), exact[0]+1)
	case err == nil && want.written[0] == '#' && n >= 1 && n <= len(options):
		return n - 1, nil
	case err == nil && want.written[0] != '#':
		return 0, failf("no option has this text: to pick by number, write #%d", n)
	}
	return 0, failf("the menu has no such option").between(want.written, want.nearest(texts))
}

func parseResult(rest string) action {
	return provided(rest != "", func(p *player) { p.results = append(p.results, literal(rest)) })
}

func parsePick(rest string) action {
	want := newPattern(rest)
	return when(rest != "", answer("menu", func(p *player, s *weft.Story) *mismatch {
		i, m := option(s, want)
		switch {
		case m != nil:
			return m
		case !s.Options()[i].Enabled:
			return failf("this option is disabled")
		}
		p.coverage.markOption(s, i)
		return refused(s.Pick(i))
	}, weft.WaitPick))
}

func parseType(rest string) action {
	return answer("question", func(_ *player, s *weft.Story) *mismatch {
		return refused(picks.Pick{Kind: picks.Text, Words: words(rest)}.Apply(s))
	}, weft.WaitText, weft.WaitPick)
}

func parseFill(rest string) action {
	label, op, written := cutComparison(rest)
	return when(op == "=" && label != "", answer("menu", func(p *player, s *weft.Story) *mismatch {
		i, m := option(s, newPattern(label))
		if m != nil {
			return m
		}
		v := literal(written)
		if s.Options()[i].Value.Kind() == weft.KindString {
			v = weft.Value(value.OfString(words(written)))
		}
		p.coverage.markOption(s, i)
		return refused(s.SetOption(i, v))
	}, weft.WaitPick))
}

func parseWait(rest string) action {
	if rest == "" {
		return answer("menu to wait at", func(_ *player, s *weft.Story) *mismatch {
			return refused(picks.Pick{Kind: picks.Wait}.Apply(s))
		}, weft.WaitPick, weft.WaitText)
	}
	return when(strings.EqualFold(rest, "here"), func(p *player) *mismatch {
		switch {
		case p.story == nil || p.story.Waiting() != weft.WaitTime || len(p.recent) == 0:
			return failf("the story is not at a line: put an `expect line` just above this")
		case !p.story.RunOutTimer():
			return failf("no timer is running")
		}
		p.forget()
		return nil
	})
}

func parseBack(rest string) action {
	return when(rest == "", answer("menu to go back from", func(_ *player, s *weft.Story) *mismatch {
		return refused(s.BackToMenu())
	}, weft.WaitPick, weft.WaitText))
}

func parseDt(rest string) action {
	dt, ok := number(rest)
	return provided(ok && dt > 0, func(p *player) { p.dt = dt })
}

func parseTick(rest string) action {
	amount, unit := cutWord(rest)
	n, ok := number(amount)
	if rest == "" {
		n, ok = 1, true
	}
	seconds := slices.Contains([]string{"s", "second", "seconds"}, strings.ToLower(unit))
	return when(ok && n > 0 && (seconds || unit == "" && n == math.Floor(n)), func(p *player) *mismatch {
		ticks := n
		if seconds {
			ticks = math.Ceil(n/p.dt - 1e-9)
		}
		if ticks > maxTicks {
			return failf("this is more than %d ticks", maxTicks)
		}
		m := p.act(true)
		for i := 0; m == nil && i < int(ticks); i++ {
			p.tick()
		}
		return m
	})
}

// tick runs the world once. Every story first runs until it waits, and the last tick's events are left for the next step to pull.
func (p *player) tick() {
	p.settle()
	p.game.World().Tick(p.dt)
}

// happen is a step that does something to the world from outside.
func happen(ok bool, h trace.Happening) action {
	return when(ok, func(p *player) *mismatch {
		m := p.act(true)
		if m == nil && !h.Apply(p.game) {
			m = p.noEntity(h.Entity)
		}
		return m
	})
}

func keyStep(what string) func(string) action {
	return func(key string) action {
		do := happen(key != "" && !strings.Contains(key, " "), trace.Happening{What: what, Name: key})
		return when(do != nil, func(p *player) *mismatch {
			if meant := keyMeant(key, p.target.Keys); meant != "" {
				return failf("keys go by the names that browsers give them").between(key, meant)
			}
			return do(p)
		})
	}
}

// keyMeant returns the key that the project's graphs name and that a route has spelt in its own way, as a for KeyA, or "".
func keyMeant(key string, named []string) string {
	for _, name := range named {
		for _, prefix := range []string{"", "Key", "Digit", "Arrow"} {
			if strings.EqualFold(prefix+key, name) && !slices.Contains(named, key) {
				return name
			}
		}
	}
	return ""
}

func parsePress(key string) action {
	down := keyStep("down")(key)
	return when(down != nil, func(p *player) *mismatch {
		if m := down(p); m != nil {
			return m
		}
		p.tick()
		p.game.World().SetKey(key, false)
		return nil
	})
}

func parsePointer(rest string) action {
	first, second := cutWord(strings.ReplaceAll(rest, ",", " "))
	x, okX := number(first)
	y, okY := number(second)
	return happen(okX && okY, trace.Happening{What: "pointer", X: x, Y: y})
}

func parseEmit(rest string) action {
	event, entity, ok := strings.Cut(rest, " to ")
	return happen(ok, trace.Happening{What: "emit", Name: words(strings.TrimSpace(event)), Entity: words(strings.TrimSpace(entity))})
}

func parseDespawn(rest string) action {
	return happen(rest != "", trace.Happening{What: "despawn", Entity: words(rest)})
}
