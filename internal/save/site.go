package save

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
)

// site puts a frame at its place within its node.
func (r *reader) site(s *state.Story, f *state.Frame, p place, j *source.JSON, top bool) {
	site := j.Get("site")
	switch phase := site.Get("phase").Str(); {
	case phase == "start":
		f.Lost = true
		if top && !site.Get("announced").True() {
			s.Wait = state.Starting
		}
	case phase == "line" || phase == "typed" || phase == "answer":
		r.inLine(s, f, p.node, phase, r.fired(p.node, j))
	case !r.atCommand(s, f, p, site, top):
		r.pastCommand(f, p.node, p.option, site)
	}
}

// fired returns how many of the tags of a half-typed line count as fired.
func (r *reader) fired(node int32, j *source.JSON) int {
	fired := readCount(j.Get("site").Get("fired"), ir.WholeLine)
	switch at := r.find(j.Get("at")); {
	case !r.edited || fired == 0:
		return fired
	case r.old == nil:
		return r.firedFirst(node, j.Get("at").Get("text").Str(), fired)
	case at.node == node && at.old != ir.None && r.old.Parts[at.old].Words == r.now.Part(at.Part).Words && r.old.Parts[at.old].Does == r.now.Part(at.Part).Does:
		return fired
	}
	return r.firedNow(node, j)
}

// held gives a frame the slots of its node, and asks for those that the save lacks to be worked out.
func (r *reader) held(s *state.Story, f *state.Frame, node int32, held *source.JSON) {
	refresh, missing := Refresh{Story: len(r.Game.Stories), Frame: len(s.Frames), Menu: r.waitsAt(f.PC, ir.SiteAnswer)}, false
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
	if missing && f.Line != ir.None && r.SiteAt(f.PC).InLine(r.Lines[f.Line].Node) {
		r.Refresh = append(r.Refresh, refresh)
	}
}

// showing puts a frame's line on show if the frame has got that far and no further.
func (r *reader) showing(f *state.Frame, wait state.Wait, j *source.JSON) {
	if f.Line == ir.None {
		return
	}
	if site := r.SiteAt(f.PC); !site.InLine(r.Lines[f.Line].Node) || site.Kind == ir.SiteLine && wait != state.Shown {
		f.Showing = state.NoLine
		return
	}
	f.Life, f.Typed = state.Open, 1-min(max(j.Get("untyped").Float(), 0), 1)
	if j.Get("finished").True() {
		f.Life = state.Hurried
	}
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
	if r.Units[n.Unit].Prose {
		return n.Onward
	}
	return n.PC // a StoryFlow node of another type under the same id
}

// command returns the address of the command that a frame waited at, if the node still has it, or 0.
func (r *reader) command(p place, site *source.JSON) int32 {
	want := site.Get("command").Str()
	alike := slices.DeleteFunc(slices.Clone(sitesOf(r.Program, p.node)), func(have ir.Site) bool {
		return !have.InBatch() || commandOf(r.SiteNames[have.Name]) != commandOf(want)
	})
	if ref := site.Get("deed"); ref != nil {
		deed := r.deed(ref)
		if i := slices.IndexFunc(alike, func(have ir.Site) bool { return deed != ir.None && r.DeedAt(have.PC) == deed }); i >= 0 {
			return alike[i].PC
		}
		return 0
	}
	owner := p.node
	if site.Get("phase").Str() == ir.Choosing.String() {
		owner = p.option
	}
	alike = slices.DeleteFunc(alike, func(have ir.Site) bool { return have.Node != owner || have.Phase.String() != site.Get("phase").Str() })
	same := slices.DeleteFunc(slices.Clone(alike), func(have ir.Site) bool { return r.SiteNames[have.Name] != want })
	if nth := readCount(site.Get("nth"), len(same)); nth < len(same) {
		return same[nth].PC
	}
	if among := readCount(site.Get("among"), len(alike)); among < len(alike) {
		return alike[among].PC
	}
	return 0
}

// atCommand puts a frame at the command that it waited at, and reports whether there is one.
func (r *reader) atCommand(s *state.Story, f *state.Frame, p place, site *source.JSON, top bool) bool {
	f.PC = r.command(p, site)
	if f.PC == 0 {
		return false
	}
	kind := r.SiteAt(f.PC).Kind
	if kind == ir.SiteCall && top {
		r.damaged("the innermost script is in a call")
	}
	s.Wait = kind.Wait()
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
		r.moved(node, "the %s that the save waited at is gone, so the story goes on after it", commandOf(command))
	}
}
