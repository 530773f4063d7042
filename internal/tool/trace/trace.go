// Package trace runs a project with no screen and no real clock, and prints one JSON object for each event.
package trace

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/host"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/value"
)

// longHistory is how far `back` reaches in dialogue, in waits.
const longHistory = 1 << 20

// Options is the flags of a trace.
type Options struct {
	Picks    *picks.Queue
	Set      []Setting
	Seed     uint64
	Language string
	Ticks    int
	Dt       float64
	At       []Happening
	Events   []string // the kinds to print; nil for all the usual ones
	Load     []byte   // a save to go on from
	// Save, if set, is given the game as it stands at the stop.
	Save func([]byte) error
}

// Setting is a global to set before the start.
type Setting struct {
	Name  string
	Value weft.Value
}

// ParseSetting reads NAME=VALUE. What is not JSON is text.
func ParseSetting(s string) (Setting, error) {
	name, v, ok := strings.Cut(s, "=")
	if !ok || strings.TrimSpace(name) == "" {
		return Setting{}, fmt.Errorf("%q is not NAME=VALUE", s)
	}
	return Setting{strings.TrimSpace(name), weft.Value(source.Loose(v))}, nil
}

// Happening is something from outside that happens just before a tick.
type Happening struct {
	Tick         int
	What         string // down, up, pointer, emit or despawn
	Name, Entity string
	X, Y         float64
}

// ParseHappening reads TICK:WHAT.
func ParseHappening(s string) (Happening, error) {
	tick, rest, _ := strings.Cut(s, ":")
	var h Happening
	h.What, h.Name, _ = strings.Cut(rest, "=")
	h.Tick, _ = strconv.Atoi(tick)
	ok := h.Name != ""
	switch h.What {
	case "down", "up":
	case "despawn":
		h.Entity = h.Name
	case "emit":
		h.Name, h.Entity, ok = strings.Cut(h.Name, "@")
	case "pointer":
		x, y, _ := strings.Cut(h.Name, ",")
		var okX, okY bool
		h.X, okX = value.ParseNumber(x)
		h.Y, okY = value.ParseNumber(y)
		ok = okX && okY && y != ""
	default:
		ok = false
	}
	if !ok || h.Tick < 1 {
		return h, fmt.Errorf("%q is not TICK:down=KEY, up=KEY, pointer=X,Y, emit=EVENT@ENTITY or despawn=ENTITY", s)
	}
	return h, nil
}

// Apply makes it happen, and reports whether the entity that it names, if any, is there.
func (h *Happening) Apply(g *weft.Game) bool {
	w := g.World()
	switch entity := w.Find(h.Entity); {
	case h.What == "down" || h.What == "up":
		w.SetKey(h.Name, h.What == "down")
	case h.What == "pointer":
		w.SetPointer(h.X, h.Y)
	case entity == 0:
		return false
	case h.What == "emit":
		w.Emit(entity, h.Name, 0)
	default:
		w.Despawn(entity)
	}
	return true
}

type runner struct {
	*printer
	Options
	game *weft.Game
	last *weft.Story // that ran last
}

// Run traces a target, and returns the errors that it printed.
func Run(w io.Writer, t *open.Target, o Options) (diag.List, error) {
	o.Picks = cmp.Or(o.Picks, new(picks.Queue))
	settings := weft.Options{Seed: o.Seed, Headless: true, History: weft.Off, Backlog: weft.Off, Changes: slices.Contains(o.Events, "change")}
	if o.Picks.Has(picks.Back) {
		settings.History = longHistory
		if t.StartsInStoryFlow() {
			settings.History = 0
		}
	}
	if o.Save != nil {
		settings.Backlog = 0
	}
	r := &runner{printer: newPrinter(w, o.Events), Options: o, game: t.Public().NewGame(settings)}
	if o.Picks.Has(picks.Roll) {
		r.game.SetDice(o.Picks.Dice)
	}
	reason := "error"
	if err := r.begin(t); err != nil {
		r.problems(err)
	} else {
		reason = r.run(t)
		r.save()
	}
	r.stop(reason, r.game, r.last)
	return r.errors, r.flush()
}

// Fail prints the trace of a project that could not be loaded.
func Fail(w io.Writer, err error, events []string) (diag.List, error) {
	p := newPrinter(w, events)
	p.problems(err)
	p.stop("error", nil, nil)
	return p.errors, p.flush()
}

func (r *runner) begin(t *open.Target) error {
	if err := r.game.SetLanguage(r.Language); err != nil {
		return err
	}
	if r.Load != nil {
		if err := r.game.Load(r.Load); err != nil {
			return err
		}
	}
	for _, s := range r.Set {
		if err := r.game.Set(s.Name, s.Value); err != nil {
			return err
		}
	}
	if r.Load != nil {
		return nil
	}
	return r.game.BeginAt(t.Opening())
}

func (r *runner) save() {
	if r.Save == nil {
		return
	}
	data, err := r.game.Save()
	if err == nil {
		err = r.Save(data)
	}
	if err != nil {
		r.problems(diag.Errorf(diag.BadSave, "cannot save: %v", err))
	}
}

// run returns the reason for the stop.
func (r *runner) run(t *open.Target) string {
	g := r.game
	if reason := r.play(); reason != "" {
		return reason
	}
	if !t.HasWorld() && !g.World().InUse() {
		if r.last != nil && r.last.Failed() {
			return "error"
		}
		return "end"
	}
	at := slices.Clone(r.At)
	slices.SortStableFunc(at, func(a, b Happening) int { return a.Tick - b.Tick })
	for range r.Ticks {
		tick := g.World().Ticks() + 1
		for ; len(at) > 0 && at[0].Tick <= tick; at = at[1:] {
			if at[0].Tick == tick {
				at[0].Apply(g)
			}
		}
		for e := g.Next(); e != nil; e = g.Next() {
			e.Tick = tick
			r.event(e)
		}
		g.World().Tick(r.Dt)
		if reason := r.play(); reason != "" {
			return reason
		}
	}
	return "ticks"
}

// play prints events and makes picks until every story has ended. If the run must stop, it returns why.
func (r *runner) play() string {
	g := r.game
	for {
		e := g.Next()
		if e != nil {
			r.event(e)
			r.Picks.Finish(g, e)
			if e.Story != 0 && (r.last == nil || r.last.ID() != e.Story) && g.Story(e.Story) != nil {
				r.last = g.Story(e.Story)
			}
			if e.Kind != weft.EventChoices && !e.IsInput() {
				continue
			}
		} else if i := slices.IndexFunc(g.Stories(), host.Asks); i >= 0 { // a timer ran out and left the menu standing
			r.last = g.Stories()[i]
		} else {
			return ""
		}
		if !host.Asks(r.last) {
			continue
		}
		if answered, err := r.Picks.Answer(r.last); err != nil {
			r.problems(err)
			return "error"
		} else if !answered {
			return "choice"
		}
	}
}
