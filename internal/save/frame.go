package save

import (
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

func (e *encoder) story(s *state.Story) {
	e.count("id", s.ID)
	e.number("entity", s.Entity)
	e.object("notes", func() {
		for i, note := range state.Notes {
			e.plain(note.Name, s.Note(state.Note(i)))
		}
	})
	if len(s.Frames) == 0 {
		e.flag("due", s.Wait == state.Starting)
		e.variable("asked", s.Input)
		if t, ok := e.program.Resolve(nil, s.Input.String()); ok {
			e.nameTarget(t)
		}
		return
	}
	e.number("seconds", s.Left)
	e.plain("input", s.Input)
	e.count("hold", s.Hold)
	e.list("timers", func() {
		for _, t := range s.Timers {
			e.object("", func() {
				e.text("id", t.ID)
				e.text("script", e.program.Units[t.Unit].Name)
				e.text("target", t.Target)
				e.number("seconds", t.Left)
				e.count("depth", int(t.Depth))
				e.flag("paused", t.Paused)
				if target, ok := e.program.Resolve(e.program.Units[t.Unit], t.Target); ok {
					e.nameTarget(target)
				}
			})
		}
	})
	e.list("frames", func() {
		for i := range s.Frames {
			e.object("", func() { e.frame(s, i) })
		}
	})
}

func (e *encoder) frame(s *state.Story, i int) {
	p, f := e.program, &s.Frames[i]
	node := p.Owner(p.MarkAt(f.PC).Node)
	option := picked(p, s, f, node)
	e.ref("at", node, aroundWait)
	e.way("way", node)
	if option != ir.None {
		e.ref("picked", option, 0)
		e.way("picked_way", option)
	}
	e.deeds(s, i+1, point{node, option, f.PC, !f.Lost && s.Wait != state.Starting})
	e.object("site", func() { e.site(s, f, node) })
	e.flag("label_call", f.Shares)
	if f.OnShow() {
		e.number("untyped", 1-f.Typed)
		e.flag("finished", f.IsHurried())
	}
	e.contents(p.Units[f.Unit], &s.Slots, f.Base)
	e.object("held", func() {
		for name, slot := range p.Held(node) {
			e.member(name)
			e.slot(&slot, &s.Slots, f.Base)
		}
	})
}

// picked returns the option through which a frame is leaving its node, or None.
func picked(p *ir.Program, s *state.Story, f *state.Frame, node int32) int32 {
	if at := p.MarkAt(f.PC).Node; at != node {
		return at
	}
	if site := p.SiteAt(f.PC); f.Lost || site == nil || site.Phase < ir.Exiting {
		return ir.None
	}
	for _, slot := range p.NodeSlots[node] {
		if slot.Holds == ir.HoldsPlace && slot.Name == "picked" && s.N[f.N+slot.Index] != 0 {
			return p.MarkAt(int32(s.N[f.N+slot.Index])).Node
		}
	}
	return ir.None
}

// commandOf returns the command in a site's name, without its target.
func commandOf(name string) string {
	command, _, _ := strings.Cut(name, " ")
	return command
}

// sitesOf returns the sites of a node and its options.
func sitesOf(p *ir.Program, node int32) []ir.Site {
	sites, n := p.SitesFrom(p.Nodes[node].PC), 0
	for n < len(sites) && sites[n].Node >= node && p.Owner(sites[n].Node) == node {
		n++
	}
	return sites[:n]
}

// site writes where in its node a frame waits.
func (e *encoder) site(s *state.Story, f *state.Frame, node int32) {
	p := e.program
	switch here := p.SiteAt(f.PC); {
	case s.Wait == state.Starting || f.Lost && f.PC == p.Nodes[node].PC:
		e.text("phase", "start")
		e.flag("announced", s.Wait != state.Starting)
	case f.Lost:
		e.lostSite(f, node)
	case here.Kind == ir.SiteAnswer:
		e.text("phase", "answer")
	case here.Kind == ir.SiteTyped:
		e.text("phase", "typed")
	case !here.InBatch():
		e.text("phase", "line")
		e.count("fired", int(here.Batch))
	default:
		sites, name := sitesOf(p, node), p.SiteNames[here.Name]
		nth, among := 0, 0
		for i := 0; sites[i].PC < f.PC; i++ {
			if sites[i].InBatch() && sites[i].Node == here.Node && sites[i].Phase == here.Phase && commandOf(p.SiteNames[sites[i].Name]) == commandOf(name) {
				among++
				if sites[i].Name == here.Name {
					nth++
				}
			}
		}
		e.text("phase", here.Phase.String())
		e.text("command", name)
		if deed := p.DeedAt(f.PC); deed != ir.None {
			e.part("deed", e.outline.Deeds[deed])
		}
		e.count("nth", nth)
		e.count("among", among)
		e.count("fired", int(here.Batch))
	}
}

// lostSite writes where a caller goes on whose call an edit has removed: after a batch, with no command.
func (e *encoder) lostSite(f *state.Frame, node int32) {
	p := e.program
	line := new(ir.Line)
	if p.Nodes[node].Line != ir.None {
		line = &p.Lines[p.Nodes[node].Line]
	}
	switch here := p.SiteAt(f.PC); {
	case f.PC == line.Eval:
		e.text("phase", ir.Entering.String())
	case here == nil || here.InBatch() || here.Kind == ir.SiteLine:
		e.text("phase", "done")
	case here.Kind == ir.SiteTag:
		e.text("phase", ir.Flowing.String())
		e.count("fired", int(here.Batch)-1)
	default:
		e.text("phase", ir.Flowing.String())
		e.count("fired", ir.WholeLine-1)
	}
}
