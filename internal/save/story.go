package save

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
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
		s.Input = value.OfString(r.target("", j.Get("asked").Str()))
		if j.Get("due").True() {
			s.Wait = state.Starting
		}
	case !frames.Is(value.List) || len(frames.Items) == 0 || len(frames.Items) > r.bounds.CallDepth+1:
		r.damaged("a story has no calls, or more than the project allows")
	default:
		for i := 0; i < len(frames.Items) && r.problem == nil; i++ {
			r.frame(s, &frames.Items[i], i == len(frames.Items)-1)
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
		} else if s.Wait != state.Sleeping && (r.problem != nil || !r.waitsAt(s.Top().PC, ir.SiteAnswer)) {
			s.Left = 0
		}
		r.timers(s, j.Get("timers"))
	}
	g.Stories = append(g.Stories, s)
}

// waitsAt reports whether an address is a site of that kind.
func (r *reader) waitsAt(pc int32, kind ir.SiteKind) bool {
	site := r.SiteAt(pc)
	return site != nil && site.Kind == kind
}

func (r *reader) timers(s *state.Story, list *source.JSON) {
	for j := range list.All {
		script := j.Get("script").Str()
		u := r.script(script)
		if u == nil {
			r.moved(ir.None, "the timer %q is dropped, because the script %q is gone", j.Get("id").Str(), script)
			continue
		}
		t := state.Timer{
			ID: j.Get("id").Str(), Target: r.target(script, j.Get("target").Str()), Left: j.Get("seconds").Float(),
			Unit: u.Index, Depth: int32(readCount(j.Get("depth"), len(s.Frames))), Paused: j.Get("paused").True(),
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
	at := j.Get("at")
	u, ref := r.readRef(at)
	switch {
	case u == nil:
		r.fail(`if it has a new name, add that to "renamed" in weft.json`, "the save waits in the script %q, which is gone", at.Get("script").Str())
		return
	case u.Broken != nil:
		r.fail(u.Broken[0].Error(), "the save waits in the script %q, which has a mistake", u.Name)
		return
	}
	f := state.Frame{Showing: state.NoLine}
	node, option, lost := r.place(j, u, &ref)
	switch {
	case r.problem != nil:
		return
	case lost != 0:
		f.PC, f.Lost = lost, true
	default:
		f.PC, f.Line = r.Nodes[node].PC, r.Nodes[node].Line
	}
	u = r.Units[r.Nodes[r.MarkAt(f.PC).Node].Unit]
	f.Unit, f.Base = u.Index, s.Push(u.N, u.V)
	f.Shares = j.Get("label_call").True() && len(s.Frames) > 0 && s.Top().Unit == u.Index
	r.contents(j, u, &s.Slots, f.Base, 0)
	s.Wait = state.Ready
	if lost == 0 {
		r.site(s, &f, node, option, j, top)
	}
	r.showing(&f, s.Wait, j)
	if top {
		f.Lost = false
	} else if !f.Lost && !r.waitsAt(f.PC, ir.SiteCall) {
		r.damaged("a caller is not at a call")
	}
	s.Frames = append(s.Frames, f)
}

// showing puts a frame's line on show if the frame has got that far and no further.
func (r *reader) showing(f *state.Frame, wait state.Wait, j *source.JSON) {
	if f.Line == ir.None {
		return
	}
	if line := &r.Lines[f.Line]; !line.Covers(f.PC) || f.PC == line.Show && wait != state.Shown {
		f.Showing = state.NoLine
		return
	}
	f.Life, f.Typed = state.Open, 1-min(max(j.Get("untyped").Float(), 0), 1)
	if j.Get("finished").True() {
		f.Life = state.Hurried
	}
}

// place finds the node that a saved frame waits in and the option that it is leaving
// through, if any. If either is gone, it returns instead the address to go on at.
func (r *reader) place(j *source.JSON, u *ir.Unit, ref *anchor.Ref) (node, option, lost int32) {
	node, match := r.node(j.Get("at"))
	if r.foreign != "" && match != anchor.Exact {
		r.refuseForeign()
		return ir.None, ir.None, 0
	}
	moved := node != ir.None && (r.Nodes[node].Unit != u.Index ||
		match == anchor.Reworded && anchor.Likeness(ref.Text, r.Nodes[node].Text) < 0.5 ||
		match == anchor.Exact && ref.ID == "" && r.Anchors(u).Displaced(ref, int(node-u.First)))
	way, option := j.Get("way"), int32(ir.None)
	if node == ir.None && u.Format == ir.Dialogue {
		node, moved = r.menu(way), true
	}
	if j.Get("picked") != nil {
		option, _ = r.node(j.Get("picked"))
		if option == ir.None || r.Nodes[option].Kind != anchor.Option {
			_, *ref = r.readRef(j.Get("picked"))
			node, way = ir.None, j.Get("picked_way")
		} else {
			node, moved = r.Owner(option), moved || r.Owner(option) != node
		}
	}
	if node != ir.None && r.Nodes[node].PC != 0 && r.Nodes[node].Kind != anchor.Option {
		if moved {
			r.moved(node, "the save waited at %s, and goes on here", quote(ref))
		}
		return node, option, 0
	}
	lost = r.onward(u, way)
	if lost == 0 {
		r.fail("", "the save waits at %s in %q, which is gone, and nothing that followed it is left", quote(ref), u.Name)
	} else {
		r.moved(r.MarkAt(lost).Node, "%s is gone, so the story goes on here", quote(ref))
	}
	return ir.None, ir.None, lost
}

func quote(ref *anchor.Ref) string {
	if ref.Text == "" {
		return "the node " + ref.ID
	}
	return strings.TrimPrefix(ir.Describe(value.OfString(ref.Text)), "the text ")
}

// site puts a frame at its place within its node, and gives it the node's slots.
func (r *reader) site(s *state.Story, f *state.Frame, node, option int32, j *source.JSON, top bool) {
	site, held := j.Get("site"), j.Get("held")
	phase := site.Get("phase").Str()
	switch {
	case phase == "start":
		f.Lost = true
		if top && !site.Get("announced").True() {
			s.Wait = state.Starting
		}
		return
	case phase == "line" || phase == "typed" || phase == "answer":
		r.inLine(s, f, node, phase, r.fired(node, j.Get("at").Get("text").Str(), readCount(site.Get("fired"), ir.WholeLine)))
	case !r.atCommand(s, f, node, option, site, top):
		r.pastCommand(f, node, option, site)
	}

	refresh, missing := Refresh{Story: len(r.Game.Stories), Frame: len(s.Frames), Menu: phase == "answer"}, false
	saved := map[string]*source.JSON{}
	for m := range held.All {
		saved[m.Key] = m
	}
	for name, slot := range r.Held(node) {
		if saved[name] == nil {
			missing = true
			continue
		}
		v := r.slot(&slot, saved[name], r.Units[f.Unit])
		s.Put(f.Base, slot.Index, slot.Kind, v)
		if !v.IsNull() || !strings.HasPrefix(name, "option ") {
			refresh.Kept = append(refresh.Kept, Kept{slot.Reg, v})
		}
	}
	if missing && f.Line != ir.None && r.Lines[f.Line].Covers(f.PC) {
		r.Refresh = append(r.Refresh, refresh)
	}
}

// fired returns how many of a line's tags count as fired, given how many of its old text's had.
// If tags were added and the part already typed has changed, it takes the new ones to be in that part, so that none fires twice.
func (r *reader) fired(node int32, old string, fired int) int {
	const tag = "{@c"
	now, parts := r.Nodes[node].Text, strings.SplitAfter(old, tag)
	added := strings.Count(now, tag) - strings.Count(old, tag)
	if fired == 0 || fired >= len(parts) || added == 0 || strings.HasPrefix(now, strings.Join(parts[:fired], "")) {
		return fired
	}
	r.moved(node, "the commands in this line have changed while it was being typed, so some may be passed over")
	return fired + max(added, 0)
}

// inLine puts a frame back in its line, after so many of its tags have fired, or at its end.
func (r *reader) inLine(s *state.Story, f *state.Frame, node int32, phase string, fired int) {
	if f.Line == ir.None {
		f.PC, f.Lost = r.past(node), true
		r.moved(node, "this node no longer shows anything, so the story goes on after it")
		return
	}
	line := &r.Lines[f.Line]
	switch {
	case phase == "answer":
		f.PC = line.Await
	case phase == "line" && fired == 0:
		f.PC, s.Wait = line.Show, state.Shown
	default:
		if phase == "typed" {
			fired = ir.WholeLine
		}
		f.PC = r.tag(line, fired)
		if f.PC != line.Await {
			s.Wait = state.Typing
		}
	}
}

// tag returns the address where a line waits for its tag n, or for what follows its last.
func (r *reader) tag(line *ir.Line, n int) int32 {
	for _, site := range sitesOf(r.Program, line.Node) {
		if (site.Kind == ir.SiteTag || site.Kind == ir.SiteTyped) && int(site.Batch) >= n {
			return site.PC
		}
	}
	return line.Await
}

// past returns where a node goes on to, with nothing more of it run.
func (r *reader) past(node int32) int32 {
	n := &r.Nodes[node]
	if r.Units[n.Unit].Format == ir.Dialogue {
		return n.Onward
	}
	return n.PC // a StoryFlow node of another type under the same id
}

// atCommand puts a frame at the command that it waited at, if the node still has it.
func (r *reader) atCommand(s *state.Story, f *state.Frame, node, option int32, site *source.JSON, top bool) bool {
	owner := node
	if site.Get("phase").Str() == ir.Choosing.String() {
		owner = option
	}
	want := ir.Site{What: site.Get("command").Str()}
	alike := slices.DeleteFunc(slices.Clone(sitesOf(r.Program, node)), func(have ir.Site) bool {
		return !have.InBatch() || have.Node != owner || have.Phase.String() != site.Get("phase").Str() || commandOf(&have) != commandOf(&want)
	})
	same := slices.DeleteFunc(slices.Clone(alike), func(have ir.Site) bool { return have.What != want.What })
	if nth := readCount(site.Get("nth"), len(same)); nth < len(same) {
		f.PC = same[nth].PC
	} else if among := readCount(site.Get("among"), len(alike)); among < len(alike) {
		f.PC = alike[among].PC
	} else {
		return false
	}
	switch kind := r.SiteAt(f.PC).Kind; {
	case kind == ir.SiteCall && top:
		r.damaged("the innermost script is in a call")
	case kind == ir.SiteSleep:
		s.Wait = state.Sleeping
	case kind == ir.SiteHold:
		s.Wait = state.Acting
	case kind == ir.SiteInput:
		s.Wait = state.AtInput
	default:
		s.Wait = state.Shown
	}
	return true
}

// pastCommand puts a frame after the batch whose command is gone.
func (r *reader) pastCommand(f *state.Frame, node, option int32, site *source.JSON) {
	f.PC, f.Lost = r.past(node), true
	switch phase := site.Get("phase").Str(); {
	case phase == "enter" && f.Line != ir.None:
		f.PC = r.Lines[f.Line].Eval
	case phase == "flow" && f.Line != ir.None:
		f.PC = r.tag(&r.Lines[f.Line], readCount(site.Get("fired"), ir.WholeLine-1)+1)
	case option != ir.None && r.Nodes[option].Onward != 0:
		f.PC = r.Nodes[option].Onward
	}
	if command := site.Get("command").Str(); command != "" {
		r.moved(node, "the %s that the save waited at is gone, so the story goes on after it", commandOf(&ir.Site{What: command}))
	}
}
