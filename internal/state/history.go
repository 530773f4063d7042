package state

import (
	"slices"

	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Checkpoint is a snapshot of one story where it waited for the player. Of the
// shared region it copies only what that story went on to change.
type Checkpoint struct {
	Story
	Backlog uint64 // the backlog's serial

	serial  uint32
	random  Random
	stage   *Stage // nil if unchanged
	staged  uint64 // the stage log's serial when that was the stage
	changes []change
	action  *Action // the last, or nil
}

// Action is a call of a verb of the game's own that says how it is undone.
type Action struct {
	Verb   *verb.Verb
	Args   []value.Value
	Self   float64
	Before *Action // the one before it since the same checkpoint, or nil
}

// change is the earlier content of a place, of a whole map, or of one entry of a map.
type change struct {
	place place
	stamp uint32
	inMap value.Value
	old   value.Value
	entry *value.Entry
}

// History is the checkpoints of one story, oldest first.
type History struct {
	ring[Checkpoint]
	Limit int
	Depth int // checkpoints made and not gone back to, those that the ring has dropped included

	top    *Checkpoint
	serial uint32
	floor  uint32               // checkpoints up to this serial are behind a barrier
	stamps []uint32             // by place, the checkpoint that last copied it
	maps   map[value.Value]bool // those that the top checkpoint has copied
	alone  []*History           // just this one, for Try
}

// Mark adds a checkpoint of s.
func (h *History) Mark(g *Game, s *Story) *Checkpoint {
	h.serial++
	h.Depth++
	c := h.push(h.Limit)
	c.copyFrom(s)
	c.V = append(c.V[:0], s.V...)
	for _, v := range c.V {
		value.Freeze(v)
	}
	c.Backlog, c.serial, c.random, c.stage, c.changes = g.Backlog.Serial, h.serial, g.Random, nil, c.changes[:0]
	c.action = nil
	h.setTop(c)
	return c
}

func (h *History) setTop(c *Checkpoint) {
	h.top = c
	if len(h.maps) > 0 {
		clear(h.maps)
	}
}

// Open returns how many of the newest checkpoints can be gone back to.
func (h *History) Open() int {
	n := 0
	for n < h.count && h.At(h.count-1-n).serial > h.floor {
		n++
	}
	return n
}

// CanGoBack reports whether the newest checkpoint can be gone back to.
func (h *History) CanGoBack() bool { return h.top != nil && h.top.serial > h.floor }

// Bar puts a barrier after every checkpoint so far.
func (h *History) Bar() { h.floor = h.serial }

// Back returns s and the shared region to the newest checkpoint, and drops it.
func (h *History) Back(g *Game, s *Story) {
	c := h.top
	h.swap(g, s, slices.Backward(c.changes))
	g.Backlog.Unsay(s.ID, c.Backlog)
	h.Depth--
	h.count--
	if h.count > 0 {
		h.setTop(h.At(h.count - 1))
	} else {
		h.setTop(nil)
	}
}

// Undo shows s and the shared region as they were at the newest checkpoint,
// until redo is called. It returns the backlog's serial then.
func (h *History) Undo(g *Game, s *Story) (backlog uint64, redo func()) {
	h.swap(g, s, slices.Backward(h.top.changes))
	return h.top.Backlog, func() { h.swap(g, s, slices.All(h.top.changes)) }
}

// Try runs code of a story, and then undoes what that did to the shared state, which no other history hears of.
// It returns the story as it was before, and whether the code wrote anything. H must be kept for this use.
func (h *History) Try(g *Game, s *Story, run func()) (before *Story, wrote bool) {
	writer, histories, writes := g.Writer, g.Histories, g.Writes
	if h.alone == nil {
		h.alone = []*History{h}
	}
	g.Writer, g.Histories = h, h.alone
	c := h.Mark(g, s)
	run()
	h.swapShared(g, slices.Backward(c.changes))
	g.Writer, g.Histories, g.Writes = writer, histories, writes
	return &c.Story, len(c.changes) > 0
}

// NoteAction notes a call that going back must undo.
func (h *History) NoteAction(c *verb.Call) {
	if h.top == nil {
		return
	}
	args := make([]value.Value, len(c.Args))
	for i, arg := range c.Args {
		args[i] = value.Copy(arg)
	}
	h.top.action = &Action{c.Verb, args, c.Self, h.top.action}
}

// LastAction returns the last that was noted since the newest checkpoint, or nil.
func (h *History) LastAction() *Action { return h.top.action }

// swap exchanges the present state with that in the newest checkpoint.
func (h *History) swap(g *Game, s *Story, changes func(func(int, change) bool)) {
	*s, h.top.Story = h.top.Story, *s
	h.swapShared(g, changes)
}

func (h *History) swapShared(g *Game, changes func(func(int, change) bool)) {
	c := h.top
	g.Writes++
	g.Random, c.random = c.random, g.Random
	if c.stage != nil {
		restored := g.staging.over(c.stage, c.staged, h)
		g.staging.note(g.Stage, restored, h)
		g.Stage, c.stage, c.staged = restored, g.Stage, g.staging.serial
	}
	for i := range changes {
		switch ch := &c.changes[i]; {
		case ch.inMap.IsNull():
			ch.old = g.exchange(ch.place, ch.old)
			h.stamps[ch.place], ch.stamp = ch.stamp, h.stamps[ch.place]
		case ch.entry != nil:
			ch.entry.Exchange(ch.inMap)
		default:
			value.Swap(ch.inMap, ch.old)
		}
	}
}

func (h *History) note(p place, old value.Value) {
	if h.top == nil {
		return
	}
	if int(p) >= len(h.stamps) {
		h.stamps = append(h.stamps, make([]uint32, int(p)+1-len(h.stamps))...)
	}
	if h.stamps[p] != h.top.serial {
		h.top.changes = append(h.top.changes, change{})
		ch := &h.top.changes[len(h.top.changes)-1] // filling it in where it lies is quicker than copying it there
		ch.place, ch.stamp, ch.old = p, h.stamps[p], value.Freeze(old)
		h.stamps[p] = h.top.serial
	}
}

// overwritten notes that someone else wrote to a place. Undoing this story's own
// write to it would lose theirs, so that write becomes a barrier.
func (h *History) overwritten(p place) {
	if int(p) < len(h.stamps) {
		h.floor = max(h.floor, h.stamps[p])
	}
}

func (h *History) noteStage(g *Game) {
	if h.top != nil && h.top.stage == nil {
		h.top.stage, h.top.staged = g.Stage, g.staging.serial
	}
}

// NoteMap notes that a key of a map is about to be set or removed in place. A key that is a collection stands for all keys.
func (h *History) NoteMap(m, key value.Value) {
	if h.top == nil || h.maps[m] {
		return
	}
	if entry, ok := value.EntryOf(m, key); ok && len(h.top.changes) < m.Len() {
		h.top.changes = append(h.top.changes, change{inMap: m, entry: &entry})
		return
	}
	if h.maps == nil {
		h.maps = map[value.Value]bool{}
	}
	h.maps[m] = true
	h.top.changes = append(h.top.changes, change{inMap: m, old: value.Copy(m)})
	value.Compact(m) // so that the next checkpoint need not copy it
}

// Rewrite applies f to every slot that the checkpoints hold.
func (h *History) Rewrite(f func(value.Value) value.Value) {
	for i := range h.count {
		c := h.At(i)
		for j := range c.V {
			c.V[j] = value.Freeze(f(c.V[j]))
		}
		for j := range c.changes {
			ch := &c.changes[j]
			ch.old = value.Freeze(f(ch.old))
			if ch.entry != nil {
				ch.entry.Value = f(ch.entry.Value)
			}
		}
	}
}
