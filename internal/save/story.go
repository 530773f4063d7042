package save

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

func (r *reader) story(j *source.JSON) {
	g := &r.Game
	s := new(state.Story)
	s.ID, s.Entity, s.Left = readCount(j.Get("id"), g.Started), j.Get("entity").Float(), max(0, j.Get("seconds").Float())
	for i, note := range state.Notes {
		s.SetNote(state.Note(i), j.Get("notes").Get(note.Name).Value())
	}
	frames := j.Get("frames")
	switch {
	case s.ID == 0 || len(g.Stories) > 0 && s.ID <= g.Stories[len(g.Stories)-1].ID:
		r.damaged("its stories are out of order")
	case j.Get("asked") != nil:
		s.Input = value.OfString(r.target("", nil, j.Get("asked").Str()))
		if j.Get("due").True() {
			s.Wait = state.Starting
		}
	case !frames.Is(value.List) || len(frames.Items) == 0 || len(frames.Items) > r.bounds.CallDepth+1:
		r.damaged("a story has no calls, or more than the project allows")
	default:
		var depths []int32
		for i := range frames.Items {
			r.frame(s, &frames.Items[i], i == len(frames.Items)-1)
			if r.problem != nil {
				return
			}
			depths = append(depths, int32(len(s.Frames)))
		}
		if s.Wait == state.Acting {
			s.Hold = readCount(j.Get("hold"), g.Holds)
		}
		if s.Wait == state.Acting && s.Hold == 0 { // the command did not hold when it ran
			s.Top().PC++
			s.Wait = state.Ready
		}
		if s.Wait == state.AtInput || s.Wait == state.Acting {
			s.Input = value.Freeze(j.Get("input").Value())
		} else if s.Wait != state.Sleeping && !r.waitsAt(s.Top().PC, ir.SiteAnswer) {
			s.Left = 0
		}
		r.timers(s, j.Get("timers"), depths)
	}
	g.Stories = append(g.Stories, s)
}

// waitsAt reports whether an address is a site of that kind.
func (r *reader) waitsAt(pc int32, kind ir.SiteKind) bool {
	site := r.SiteAt(pc)
	return site != nil && site.Kind == kind
}

// timers reads a story's timers. Depths gives, for each saved frame, how many are open with it now.
func (r *reader) timers(s *state.Story, list *source.JSON, depths []int32) {
	for j := range list.All {
		script := j.Get("script").Str()
		u := cmp.Or(r.script(script), r.Units[s.Top().Unit])
		t := state.Timer{
			ID: j.Get("id").Str(), Target: r.target(script, u, j.Get("target").Str()), Left: j.Get("seconds").Float(),
			Unit: u.Index, Paused: j.Get("paused").True(),
		}
		if depth := readCount(j.Get("depth"), len(depths)); depth > 0 {
			t.Depth = min(depths[depth-1], int32(len(s.Frames)))
		}
		if _, found := r.Resolve(u, t.Target); !found && !slices.Contains([]string{"", "END", "NEXT"}, t.Target) {
			r.moved(ir.None, "the timer %q is dropped, because its target %q is gone", t.ID, t.Target)
			continue
		}
		s.Timers = append(s.Timers, t)
	}
}

// frame finds where a saved frame is in today's project, and opens it there.
func (r *reader) frame(s *state.Story, j *source.JSON, top bool) {
	script, _ := r.written(j.Get("at"))
	if u := r.Script(r.renamer.Script(script)); u != nil && r.refuseBroken(u) {
		return
	}
	p := r.place(j, r.script(script), len(s.Frames) > 0)
	if r.problem != nil {
		return
	}
	f := state.Frame{PC: p.onward, Lost: true, Showing: state.NoLine}
	if p.node != ir.None {
		f.PC, f.Lost, f.Line = r.Nodes[p.node].PC, false, r.Nodes[p.node].Line
	}
	u := r.Units[r.Nodes[r.MarkAt(f.PC).Node].Unit]
	if r.refuseBroken(u) {
		return
	}
	o := owner{was: script}
	if j.Get("label_call").True() && len(s.Frames) > 0 && s.Top().Unit != u.Index { // it has the newer values of its caller's locals, and will not hand them back
		o.copied = true
		r.locals(j, r.Units[s.Top().Unit], &s.Slots, s.Top().Base, o)
	}
	shares := r.nest(s, j, f.PC, &o)
	r.open(s, &f, u, shares, j, o)
	s.Wait = state.Ready
	if p.node != ir.None {
		r.site(s, &f, p, j, top)
	}
	at := point{p.node, p.option, f.PC, !f.Lost}
	if p.node == ir.None {
		at.node = r.MarkAt(f.PC).Node
		if r.Owner(at.node) != at.node {
			at.node, at.option = r.Owner(at.node), at.node
		}
	}
	switch {
	case r.reckon(s, &f, at, j, top):
		f.Showing, f.Lost, s.Wait = state.NoLine, true, state.Ready
	case p.node != ir.None && f.PC != r.Nodes[p.node].PC || !f.Lost:
		r.held(s, &f, p.node, j.Get("held"))
	}
	r.showing(&f, s.Wait, j)
	if previous := j.Get("way").Get("previous"); top && previous != nil && r.find(previous).node == ir.None {
		s.SetNote(state.NoteSeam, value.Value{}) // the line that this one continued is gone, or has become part of it
	}
	if top {
		f.Lost = false
	} else if !f.Lost && !r.waitsAt(f.PC, ir.SiteCall) {
		r.damaged("a caller is not at a call")
	}
	s.Frames = append(s.Frames, f)
}

// refuseBroken fails the load if a script cannot run, and reports whether it did.
func (r *reader) refuseBroken(u *ir.Unit) bool {
	if u.Broken != nil {
		r.fail(u.Broken[0].Error(), "the save waits in the script %q, which has a mistake", u.Name)
	}
	return u.Broken != nil
}

// open gives a frame its slots, and fills them from a saved one.
func (r *reader) open(s *state.Story, f *state.Frame, u *ir.Unit, shares bool, j *source.JSON, o owner) {
	f.Unit = u.Index
	if o.outer != nil && o.outer.Unit == u.Index {
		f.Base = o.outer.Base
	} else {
		f.Base = s.Push(u.N, u.V)
	}
	f.Shares = shares && len(s.Frames) > 0 && s.Top().Unit == u.Index
	r.contents(j, u, &s.Slots, f.Base, o, 0)
}

// nest fits the calls around a saved frame to where its lines are now, at an address. It closes a call whose lines
// have been put in its place, and opens those that they have been moved into. It reports whether the frame is a call to a label.
func (r *reader) nest(s *state.Story, j *source.JSON, pc int32, o *owner) (shares bool) {
	shares, caller := j.Get("label_call").True(), int32(0)
	if len(s.Frames) > 0 {
		switch outer := *s.Top(); {
		case !outer.Lost:
			caller = outer.PC
		case r.edited && r.LeadsBack(pc, outer.PC):
			s.Frames, o.outer = s.Frames[:len(s.Frames)-1], &outer
			s.Skips = slices.DeleteFunc(s.Skips, func(skip state.Skip) bool { return int(skip.Depth) > len(s.Frames) })
			return outer.Shares
		}
	}
	calls := r.calls(j.Get("at"), pc, caller)
	if len(s.Frames)+len(calls) > r.bounds.CallDepth {
		return shares
	}
	for _, call := range calls {
		node := r.Owner(r.MarkAt(call).Node)
		f := state.Frame{PC: call, Showing: state.Showing{Line: r.Nodes[node].Line}}
		r.open(s, &f, r.Units[r.Nodes[node].Unit], shares, j, *o)
		r.held(s, &f, node, nil)
		r.showing(&f, state.Ready, nil)
		s.Frames, o.copied = append(s.Frames, f), true
		r.Callees(call, func(t ir.Target) { shares = t.Label })
	}
	return shares
}
