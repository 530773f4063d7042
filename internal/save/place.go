package save

import (
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
)

// place is where a saved frame goes on.
type place struct {
	node   int32 // that it waits in, or None
	option int32 // that it is leaving through, or None
	onward int32 // with no node, the address to go on at
}

// place finds the node that a saved frame waits in, and says so if that is not plainly the same.
// U is what its script is now, or nil, and called says that the frame has a caller.
func (r *reader) place(j *source.JSON, u *ir.Unit, called bool) place {
	ref, way := j.Get("at"), j.Get("way")
	at := r.find(ref)
	if r.foreign != "" && (!at.Sure() || at.Wording != anchor.Same || at.Moved) {
		r.refuseForeign()
		return place{}
	}
	p := place{node: at.node, option: ir.None}
	if deed := r.deed(j.Get("site").Get("deed")); deed != ir.None && j.Get("picked") == nil && r.Nodes[r.Deeds[deed].Node].Kind != anchor.Option {
		p.node = r.Deeds[deed].Node // the call or wait may be written on another line now
		if p.node != at.node {
			return p
		}
	} else if r.edited && !at.Sure() && j.Get("picked") == nil {
		if menu := r.menu(way); menu != ir.None && (p.node == ir.None || r.Units[r.Nodes[menu].Unit].Prose && !at.Settled) {
			p.node = menu
		}
	}
	doubt := r.doubt(ref)
	if picked := j.Get("picked"); picked != nil {
		option := r.find(picked)
		if option.node == ir.None || r.Nodes[option.node].Kind != anchor.Option {
			p.node, ref, way = ir.None, picked, j.Get("picked_way")
		} else {
			p.node, p.option = r.Owner(option.node), option.node
			if option.Doubted {
				ref, at, doubt = picked, option, r.doubt(picked)
			}
		}
	}
	if p.node != ir.None && r.Nodes[p.node].PC != 0 && r.Nodes[p.node].Kind != anchor.Option {
		if p.node != r.Owner(at.node) && !at.Settled {
			doubt = "is gone"
		}
		if doubt != "" {
			r.unsure(p.node, r.lineAnswer(ref, p.node), "the save waited at %s, which %s, and goes on here", r.quote(ref), doubt)
		}
		return p
	}
	return r.without(ref, way, u, called)
}

// doubt says why a match is not plain, or returns "".
func (r *reader) doubt(ref *source.JSON) string {
	at := r.find(ref)
	_, was := r.written(ref)
	switch {
	case at.Settled || at.node == ir.None:
		return ""
	case at.Wording == anchor.Rewritten && !anchor.OnlyValuesDiffer(was, r.Nodes[at.node].Text):
		return "was rewritten"
	case at.Doubted || at.Recast && at.old != anchor.None && (!r.old.Parts[at.old].Unique || len(was) <= anchor.Stock): // of a common phrase, the speaker is most of what is known
		return "could be taken for another line now"
	case at.Moved:
		return "has moved"
	}
	for part := at.old; part != anchor.None; part = r.old.Parts[part].Parent {
		if m := r.matches[part]; m.Doubted && (r.old.Parts[part].Kind == anchor.Option || r.old.Parts[part].Kind == anchor.Arm) {
			return "is in a branch that could be taken for another now"
		}
	}
	return ""
}

// without returns where a frame goes on whose node or option is gone.
func (r *reader) without(ref, way *source.JSON, u *ir.Unit, called bool) place {
	script, _ := r.written(ref)
	if u == nil {
		r.fail(`if it has a new name, add that to "renamed" in weft.json`, "the save waits in the script %q, which is gone", script)
		return place{}
	}
	onward := r.onward(u, way)
	if onward == 0 && u.Prose {
		onward = r.lastKnown(r.find(ref).old)
	}
	if old := r.find(ref).old; onward == 0 && old != anchor.None && (called || r.auditing) {
		if passage := r.old.Around(old, anchor.Passage); r.old.Parts[passage].Does != 0 && r.matches[passage].Part == anchor.None {
			onward = u.Ending // a passage that was called is gone, as a storylet may be, so the call is over
		}
	}
	switch {
	case onward == 0:
		r.fail("", "the save waits at %s in %q, which is gone, and nothing that followed it is left", r.quote(ref), u.Name)
		if a := r.lineAnswer(ref, ir.None); a != nil {
			a.Now = u.Name + "#LABEL"
			r.problem.Mend = "say where to go on: add " + a.Where()
		}
	case !r.find(ref).Settled:
		r.unsure(r.MarkAt(onward).Node, r.lineAnswer(ref, ir.None), "%s is gone, so the story goes on here", r.quote(ref))
	}
	return place{ir.None, ir.None, onward}
}

// lastKnown returns where to go on when nothing after an old part is left: after the nearest line above
// it, or else at the menu of the option that it was under, if that option is gone too. It is 0 for neither.
func (r *reader) lastKnown(part int32) int32 {
	for ; part != anchor.None && r.old.Parts[part].Kind < anchor.Passage; part = r.old.Parts[part].Parent {
		if kind := r.old.Parts[part].Kind; kind == anchor.Option || kind == anchor.Arm {
			continue
		}
		siblings, at := r.old.Siblings(part)
		for i := at; i >= 0; i-- {
			m := r.matches[siblings[i]]
			if m.Part == anchor.None || m.Moved || r.old.Parts[siblings[i]].Kind == anchor.Label {
				continue
			}
			n := &r.Nodes[r.now.Sources[m.Part]]
			switch hasMenu := n.Line != ir.None && r.Lines[n.Line].Options != nil; {
			case hasMenu && i == at:
				return r.Lines[n.Line].Eval
			case hasMenu || len(r.now.Children(m.Part)) > 0:
				return 0 // the save does not know which way it took there
			}
			return n.Onward
		}
	}
	return 0
}

// calls returns the calls that a frame's lines have been moved into, outermost first, so that they still come back.
// Caller is the address of the call that the frame is in already, or 0.
func (r *reader) calls(ref *source.JSON, pc, caller int32) []int32 {
	at, node := r.find(ref), r.MarkAt(pc).Node
	script, _ := r.written(ref)
	home, named := r.script(script), r.Script(r.renamer.Script(script))
	u := r.Units[r.Nodes[node].Unit]
	if !r.edited || !u.Prose || r.auditing {
		return nil
	}
	var starts []int32 // from which the story used to get there without a call, nearest first
	called := false
	if at.old != anchor.None {
		oldScript := &r.old.Parts[r.old.Around(at.old, anchor.Script)]
		if stayed := home == named && u == home; stayed && !at.Moved && oldScript.Does == r.now.Part(r.now.Scripts[u.Index]).Does {
			return nil // nothing more of the script is called than before
		}
		starts, called = r.above(at.old), r.old.Parts[r.old.Around(at.old, anchor.Passage)].Does != 0
	} else if u == home {
		return nil
	}
	for _, start := range starts {
		if calls, _ := r.Route([]int32{start}, r.Nodes[node].PC); len(calls) > 0 {
			return calls
		}
	}
	var entries []int32 // where the frame may have begun
	if caller != 0 {
		r.Callees(caller, func(t ir.Target) { entries = append(entries, r.Nodes[t.Node].PC) })
	} else if named != nil && named.Story && !called {
		entries = append(entries, r.Nodes[named.Start].PC)
	}
	calls, _ := r.Route(entries, r.Nodes[node].PC)
	return calls
}

// above returns the addresses of what stood before an old part in its passage, nearest first.
func (r *reader) above(part int32) []int32 {
	const most = 12
	var starts []int32
	add := func(old int32) {
		n := r.matches[old].Part
		if n != anchor.None && r.old.Parts[old].Kind != anchor.Menu && r.old.Parts[old].Kind != anchor.Arm && len(starts) < most {
			starts = append(starts, r.Nodes[r.now.Sources[n]].PC)
		}
	}
	for ; r.old.Parts[part].Kind != anchor.Passage; part = r.old.Parts[part].Parent {
		if kind := r.old.Parts[part].Kind; kind != anchor.Option && kind != anchor.Arm {
			siblings, at := r.old.Siblings(part)
			for i := at - 1; i >= max(0, at-aroundWait); i-- {
				add(siblings[i])
			}
		}
		add(r.old.Parts[part].Parent)
	}
	return starts
}
