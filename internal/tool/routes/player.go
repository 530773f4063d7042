package routes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/open"
)

// DefaultDt is the length of a tick unless a route says otherwise, in seconds.
const DefaultDt = 1.0 / 60

// happening is something that a route can expect.
type happening struct {
	kind    string   // line, tag, command, log, warning or error
	texts   []string // the ways to write it, the usual one first
	node    int32    // of a line
	problem *diag.Diagnostic
	met     bool // a step has expected it
}

// mismatch is why a step failed.
type mismatch struct {
	message   string
	want, got string
	problem   *diag.Diagnostic
}

func failf(format string, args ...any) *mismatch {
	return &mismatch{message: fmt.Sprintf(format, args...)}
}

func (m *mismatch) between(want, got string) *mismatch {
	m.want, m.got = want, got
	return m
}

// player runs one route. It pulls events only as far as a step needs them.
type player struct {
	target   open.Target
	coverage *Coverage
	seed     uint64
	language string
	settings []func() error
	dt       float64
	rolls    []float64
	results  []weft.Value // for held actions
	rollback bool

	game   *weft.Game
	story  *weft.Story // that was heard from last
	box    weft.Line   // the line shown last, with those that it is joined to
	ending happening   // the line shown last
	recent []happening // since the player last acted
	cursor int         // in recent, after the line that was expected last
	acted  bool        // the step before was an action, so recent goes on growing
}

func (p *player) begin() *mismatch {
	o := weft.Options{Seed: p.seed, Headless: true, History: weft.Off, Backlog: weft.Off}
	if p.rollback {
		o.History = 0 // the project's own
	}
	p.game = p.target.Public().NewGame(o)
	p.game.SetDice(p.dice)
	err := p.game.SetLanguage(p.language)
	for _, set := range p.settings {
		if err == nil {
			err = set()
		}
	}
	if err == nil {
		err = p.game.BeginAt(p.target.Opening())
	}
	return refused(err)
}

func refused(err error) *mismatch {
	if err == nil {
		return nil
	}
	d := diag.Problems(err)[0]
	return &mismatch{message: d.Message, problem: d}
}

func (p *player) dice() (float64, bool) {
	if len(p.rolls) == 0 {
		return 0, false
	}
	roll := p.rolls[0]
	p.rolls = p.rolls[1:]
	return roll, true
}

// pull takes one event, and reports whether there was one.
func (p *player) pull() bool {
	e := p.game.Next()
	if e == nil {
		return false
	}
	if s := p.game.Story(e.Story); s != nil {
		p.story = s
	}
	switch e.Kind {
	case weft.EventStoryStart:
		p.ending = happening{node: ir.None}
	case weft.EventLine:
		p.ending = happening{kind: "line", texts: lineTexts(&e.Line), node: lineNode(p.story)}
		if e.Joined { // it can be expected by itself, or with all that is in the box before it
			p.box.Text += e.Text
			p.ending.texts = append(p.ending.texts, lineTexts(&p.box)...)
		} else {
			p.box = weft.Line{Speaker: e.Speaker, Character: e.Character, Text: e.Text}
		}
		p.recent = append(p.recent, p.ending)
		for _, tag := range e.Tags {
			p.recent = append(p.recent, happening{kind: "tag", texts: []string{tag}})
		}
		p.coverage.mark(p.ending.node)
	case weft.EventCommand, weft.EventAction:
		p.recent = append(p.recent, happening{kind: "command", texts: commandTexts(e.Name, e.Args)})
		p.giveResult(e)
	case weft.EventLog:
		p.recent = append(p.recent, happening{kind: "log", texts: []string{e.Text, e.Entity + ": " + e.Text}})
	case weft.EventWarning, weft.EventError:
		p.recent = append(p.recent, happening{kind: e.Kind.String(), texts: []string{string(e.Problem.Code), e.Problem.Message}, problem: (*diag.Diagnostic)(e.Problem)})
	}
	return true
}

// giveResult gives a held action the next result, if the script stores one. The game ends any other by itself.
func (p *player) giveResult(e *weft.Event) {
	if action, _ := p.story.Action(); e.Hold != 0 && action.WantsResult && len(p.results) > 0 {
		_ = p.game.Finish(e.Hold, p.results[0]) // the story is waiting for it
		p.results = p.results[1:]
	}
}

func lineTexts(l *weft.Line) []string {
	said := l.Text
	if l.Joined {
		said = strings.TrimPrefix(said, " ")
	}
	texts := []string{said}
	if l.Speaker != "" {
		texts = []string{l.Speaker + ": " + said, said, l.Character + ": " + said}
	}
	return append(texts, l.Blocks...)
}

// commandTexts writes a command as its name and values, with each further field by name, and as shorter and shorter beginnings of that.
func commandTexts(name string, args weft.Value) []string {
	texts, named := []string{name}, name
	for key, v := range args.All() {
		texts = append(texts, texts[len(texts)-1]+" "+v.String())
		named += " " + key.String() + "=" + v.String()
	}
	slices.Reverse(texts)
	return append(texts, named)
}

// settle runs the game until it waits for the player.
func (p *player) settle() {
	for p.pull() {
	}
}

// unexpected returns the first error that no step has expected.
func (p *player) unexpected() *mismatch {
	for _, h := range p.recent {
		if h.kind == "error" && !h.met {
			return &mismatch{message: "the game stopped with an error", problem: h.problem}
		}
	}
	return nil
}

// act begins a step in which the player does something. What happened before it can no longer be expected,
// unless this step and the one before are both about the world: nobody looks between a key and a tick.
func (p *player) act(world bool) *mismatch {
	p.settle()
	if world && p.acted {
		return nil
	}
	if m := p.unexpected(); m != nil {
		return m
	}
	p.acted = world
	if world {
		p.forget()
	}
	return nil
}

func (p *player) forget() { p.recent, p.cursor = p.recent[:0], 0 }

// asking returns the story that waits for the player in one of these ways, or says what the game does instead.
func (p *player) asking(what string, waits ...weft.Wait) (*weft.Story, *mismatch) {
	p.settle()
	stories := p.game.Stories()
	if i := slices.IndexFunc(stories, func(s *weft.Story) bool { return slices.Contains(waits, s.Waiting()) }); i >= 0 {
		return stories[i], nil
	}
	return nil, failf("there is no %s: %s", what, p.situation())
}

func (p *player) situation() string {
	switch stories := p.game.Stories(); {
	case len(stories) == 0 && p.story == nil:
		return "no story has begun"
	case len(stories) == 0:
		return "the story has ended"
	case stories[0].Waiting() == weft.WaitText:
		return "the story asks for text, which a type step gives"
	case stories[0].Waiting() == weft.WaitPick:
		return "the story is at a menu"
	}
	return "the story begins after the next tick"
}

// transcript returns the last of what has happened since the player acted, and the menu.
func (p *player) transcript() []string {
	const shown = 12
	var lines []string
	if len(p.recent) > shown {
		lines = append(lines, fmt.Sprintf("(%d more above)", len(p.recent)-shown))
	}
	for _, h := range p.recent[max(0, len(p.recent)-shown):] {
		switch h.kind {
		case "line":
			lines = append(lines, h.texts[0])
		case "command":
			lines = append(lines, "["+h.texts[0]+"]")
		case "tag":
			lines = append(lines, "[tag "+h.texts[0]+"]")
		case "log":
			lines = append(lines, "log: "+h.texts[0])
		default:
			lines = append(lines, fmt.Sprintf("%s: %s [%s]", h.kind, h.problem.Message, h.problem.Code))
		}
	}
	for _, s := range p.game.Stories() {
		for _, o := range s.Options() {
			lines = append(lines, "* "+o.Text)
			if !o.Enabled {
				lines[len(lines)-1] += " (disabled)"
			}
		}
	}
	return lines
}
