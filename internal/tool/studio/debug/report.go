package debug

import (
	"cmp"
	"maps"
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// What one report holds at most.
const (
	maxEntries  = 200
	maxEntities = 300
)

// Report is the state of the game, as a page draws it.
type Report struct {
	Status    string   `json:"status"` // off, running, paused, or stopped at a node
	Run       int      `json:"run"`    // counts the games
	Stops     int      `json:"stops"`  // and this game's stops
	Debug     bool     `json:"debug"`
	Tick      int      `json:"tick"`
	Moments   int      `json:"moments"`
	Moment    int      `json:"moment"`
	Landmarks []int    `json:"landmarks"` // the moments of lines and menus
	Watched   float64  `json:"watched"`
	Living    int      `json:"living"`
	Entities  []Entity `json:"entities"`
	Stack     []Place  `json:"stack"` // innermost first
	Scopes    []Scope  `json:"scopes"`
	Active    []Active `json:"active"`
	Log       []Entry  `json:"log"`    // since the last report
	Halt      *Entry   `json:"halt"`   // an error that has stopped a script since then
	Behind    *Entry   `json:"behind"` // why the game does not run the files as they are saved
}

// Entity is one that can be watched.
type Entity struct {
	ID     float64 `json:"id"`
	Name   string  `json:"name"`
	Graph  string  `json:"graph"` // or else its state machine or tree
	Halted bool    `json:"halted"`
}

// Active is a node that has just run, or the state that a machine is in.
type Active struct {
	File   string `json:"file"`
	From   string `json:"from"` // the node whose wire led to it
	Node   string `json:"node"`
	Status string `json:"status,omitempty"` // of a node of a tree
}

// Entry is a line of the log.
type Entry struct {
	Place
	Kind   string `json:"kind"`
	Text   string `json:"text"`
	Entity string `json:"entity"`
	Tick   int    `json:"tick"`
}

func problemEntry(d *diag.Diagnostic) Entry {
	e := Entry{Place: Place{d.File, d.Node, d.Line}, Kind: string(d.Severity), Text: d.Message}
	if d.Mend != "" {
		e.Text += " (" + d.Mend + ")"
	}
	return e
}

// say adds to the log. Of a flood, the page gets the beginning and every problem that fits.
func (d *Debugger) say(e Entry) {
	d.dirty = true
	switch {
	case len(d.log) < maxEntries || e.Kind == "error" && len(d.log) < 2*maxEntries:
		d.log = append(d.log, e)
	case len(d.log) == maxEntries:
		d.log = append(d.log, Entry{Kind: "note", Text: "More was logged than is shown.", Tick: e.Tick})
	}
}

func (r *run) note(e *weft.Event) {
	entry := Entry{Kind: e.Kind.String()}
	switch e.Kind {
	case weft.EventLine:
		r.spoke, entry.Text = true, e.Text
		if e.Again {
			return
		}
		entry.Entity = e.Speaker
	case weft.EventChoices:
		r.spoke = true
		return
	case weft.EventLog:
		entry.Text = e.Text
	case weft.EventCommand, weft.EventAction:
		entry.Text = e.Name + " " + string(value.AppendJSON(nil, value.Value(e.Args)))
	case weft.EventScene, weft.EventTimeout:
		entry.Text = entry.Kind + " " + e.Name
	case weft.EventStoryEnd:
		r.noteEnd(r.session.Failed())
		r.spoke, entry.Kind, entry.Text = true, "note", "The story has ended."
	case weft.EventWarning, weft.EventError:
		entry = problemEntry((*diag.Diagnostic)(e.Problem))
	default:
		return
	}
	entry.Entity, entry.Tick = cmp.Or(entry.Entity, e.Entity), e.Tick
	if e.Kind == weft.EventError && r.halt == nil {
		r.halt = &entry
	}
	r.say(entry)
}

func (d *Debugger) publish() {
	report := &Report{Status: "off", Run: d.runs, Log: d.log}
	d.log, d.dirty = nil, false
	if d.run != nil {
		d.run.describe(report)
	}
	d.report(report)
}

func (r *run) describe(out *Report) {
	w := r.game().ReadWorld()
	if w.Row(r.watched) < 0 {
		r.watched = 0
	}
	out.Status, out.Debug, out.Stops, out.Tick = "running", r.launched.Debug, r.stops, w.Tick
	out.Moments, out.Moment, out.Watched, out.Living = len(r.moments), r.at, r.watched, w.Living
	if r.stop != nil {
		out.Status = "stopped"
	} else if r.paused {
		out.Status = "paused"
	}
	out.Halt, r.halt = r.halt, nil
	out.Entities, out.Active = r.entities(w), append(r.active(), r.activeMinds(w)...)
	out.Landmarks, out.Behind = r.landmarks(), r.behind
	for _, s := range r.scopes() {
		out.Scopes = append(out.Scopes, s.Scope)
	}
	for i, frame := range r.frames() {
		at := point{node: frame.Node}
		if i == 0 && r.stop != nil {
			at.arrow = r.stop.Arrow
		}
		out.Stack = append(out.Stack, r.shown(placeOf(r.target.Program, at)))
	}
	if r.stop != nil && r.stop.mind != nil {
		out.Stack = []Place{*r.stop.mind}
	}
}

// entities lists the watched entity and the oldest others, those with a graph before those with none.
func (r *run) entities(w *world.World) []Entity {
	var with, without []Entity
	for _, turn := range w.InOrder() {
		e := &w.Entities[turn.Row]
		listed := Entity{ID: w.Handle(turn.Row), Name: e.Name, Halted: e.Flags&world.Halted != 0}
		if e.Graph >= 0 {
			listed.Graph = r.target.Units[e.Graph].Name
		} else if e.Mind != nil {
			listed.Graph = r.target.Path(cmp.Or(e.Mind.Machine, e.Mind.Tree))
		}
		if listed.ID == r.watched || listed.Graph != "" && len(with) < maxEntities {
			with = append(with, listed)
		} else if len(without) < maxEntities {
			without = append(without, listed)
		}
	}
	return append(with, without[:min(len(without), max(0, maxEntities-len(with)))]...)
}

// active returns what ran since the last report or, while time stands still, in the tick that it stands at.
func (r *run) active() []Active {
	wires := r.recent
	r.recent = map[wire]bool{}
	if r.stop != nil || r.paused {
		passes := slices.Collect(maps.Keys(r.passes))
		if r.stop == nil && len(r.moments) > 0 {
			passes = r.moments[r.at].passes
		}
		clear(wires)
		for _, p := range passes {
			if r.stop != nil && p.entity == r.stop.Entity || r.stop == nil && (r.watched == 0 || p.entity == r.watched) {
				wires[p.wire] = true
			}
		}
	}
	var active []Active
	p := r.target.Program
	for w := range wires {
		if u := p.Units[p.Nodes[w.to].Unit]; u.Graph != nil {
			a := Active{File: u.Name, Node: p.Nodes[w.to].Name}
			if w.from != ir.None {
				a.From = p.Nodes[w.from].Name
			}
			active = append(active, a)
		}
	}
	return active
}
