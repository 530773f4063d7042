package explore

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/tool/trace"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// entry is a place where a story can start.
type entry struct {
	target string // as the engine takes it
	flag   string // as --start must say it
	pc     int32  // 0 if it leads nowhere
	again  bool   // the world starts it, and may do so many times
}

// plan is all that is known of a project before the search. Workers share it.
type plan struct {
	*analysis.Graph
	live    *analysis.Live
	set     []trace.Setting
	entries []entry
	reached []bool // by address, from the entries

	doubts   []string // that hold for the whole search
	openTrap bool     // something outside the story may end it or change its course anywhere
	entities map[string]bool
	hosts    map[*verb.Verb]string // the doubt that calling a verb of the game's raises
	ceilings []float64             // by variable, the number above which nothing tells its values apart, or 0
	showable int                   // the nodes, and then the wordings
	doomed   func() []bool         // by address: neither an ending nor an error can follow, unless a timer is running
	loops    func() []int32        // by address, the first address of the loop without a pick that it is in, or 0
}

func newPlan(ctx context.Context, t *open.Target, set []trace.Setting) *plan {
	p := &plan{Graph: analysis.New(t.Project), set: set}
	w := p.ReadWorld()
	p.findEntries(t, w)
	var roots, again []int32
	for _, e := range p.entries {
		roots = append(roots, e.pc)
		if (e.again || slices.ContainsFunc(p.Shared, func(v ir.Var) bool { return v.Lasting })) && e.pc != 0 {
			again = append(again, e.pc)
		}
	}
	given := map[string]value.Value{}
	for _, s := range set {
		given[s.Name] = value.Value(s.Value)
	}
	p.reached, p.live, p.loops = p.Reach(roots), p.Liveness(ctx, p.InferTypes(given), again), sync.OnceValue(p.findLoops)
	p.worldWrites(w)
	p.outsideReads()
	p.ceilings, p.showable = make([]float64, len(p.Variables)), len(p.Nodes)+len(p.Wordings)
	for slot, ceiling := range p.live.Ceilings(p.reached) {
		p.ceilings[slot] = ceiling
	}
	p.doomed = sync.OnceValue(func() []bool {
		return p.Doomed(func(pc int32) bool { return p.Code[pc].Op == ir.Call || p.loops()[pc] != 0 }) // either may end in an error
	})
	p.nameEntities(t)
	return p
}

func (p *plan) findEntries(t *open.Target, w *analysis.World) {
	add := func(e entry) {
		if found, ok := p.Resolve(nil, e.target); ok && found.Unit.Story {
			e.pc = p.Entry(found)
		}
		if i := slices.IndexFunc(p.entries, func(other entry) bool { return other.target == e.target || other.pc == e.pc && e.pc != 0 }); i >= 0 {
			p.entries[i].again = p.entries[i].again || e.again
		} else {
			p.entries = append(p.entries, e)
		}
	}
	if t.Script != "" {
		e := entry{target: t.Script, flag: t.Script}
		if u := p.Script(t.File); u != nil && u.Name == t.Script {
			e.flag = ""
		}
		add(e)
		return
	}
	mentions := p.Mentions(w, "story.start")
	switch startup, err := p.Startup(); {
	case t.HasWorld() && (p.Start == "" || t.File != ""):
	case err == nil || len(mentions) == 0 && (len(p.ScriptNames()) > 0 || len(p.Units)+len(p.Scenes()) == 0):
		add(entry{target: startup})
	}
	for _, m := range mentions {
		if m.Computed {
			p.doubts = append(p.doubts, p.about(p.Place(m, new(diag.Diagnostic)), "the story to start is only known at run time"))
		} else if m.Name != "" {
			add(entry{target: m.Name, flag: m.Name, again: true})
		}
	}
}

func (p *plan) about(place *diag.Diagnostic, format string, args ...any) string {
	return report.Where(place) + ": " + fmt.Sprintf(format, args...)
}

func (p *plan) aboutCode(pc int32, format string, args ...any) string {
	return p.about(p.Locate(pc, new(diag.Diagnostic)), format, args...)
}

// accesses visits the reads or the writes of shared slots by some of the code.
func (p *plan) accesses(code []bool, writes bool, visit func(pc, slot int32)) {
	for pc := range int32(len(code)) {
		if code[pc] {
			p.Access(pc, func(slot int32, write bool) {
				if write == writes {
					visit(pc, slot)
				}
			})
		}
	}
}

// worldWrites doubts each global that the world can write and a story reads, since scenes are not searched.
func (p *plan) worldWrites(w *analysis.World) {
	read := map[int32]bool{}
	p.accesses(p.reached, false, func(_, slot int32) {
		if slot == analysis.AnyGlobal || slot >= 0 && p.Variables[slot].Role == ir.Global {
			read[slot] = true
		}
	})
	said := map[string]bool{}
	doubt := func(name string, place func(*diag.Diagnostic) *diag.Diagnostic) {
		slot, known := p.Globals[name]
		if matters := known && read[slot] || read[analysis.AnyGlobal] || name == "" && len(read) > 0; said[name] || !matters {
			return
		}
		what := fmt.Sprintf("%q", name)
		said[name], p.openTrap = true, true
		if name == "" {
			what = "a global by a computed name"
		}
		p.doubts = append(p.doubts, p.about(place(new(diag.Diagnostic)), "the world sets %s, which a story reads, and scenes are not searched", what))
	}
	inWorld := make([]bool, len(p.Code))
	p.Spread(inWorld, p.Events()...)
	p.accesses(inWorld, true, func(pc, slot int32) {
		name := ""
		if slot >= 0 {
			name = p.Variables[slot].Name
		}
		doubt(name, func(d *diag.Diagnostic) *diag.Diagnostic { return p.Locate(pc, d) })
	})
	for _, m := range p.Mentions(w, "global.set") {
		if !m.Computed && m.Name != "" && (m.PC == 0 || inWorld[m.PC]) {
			doubt(m.Name, func(d *diag.Diagnostic) *diag.Diagnostic { return p.Place(m, d) })
		}
	}
	p.openTrap = p.openTrap || len(p.Mentions(w, "story.stop")) > 0
}

// outsideReads finds where a story depends on an answer of the game's or of the world's.
func (p *plan) outsideReads() {
	p.hosts = map[*verb.Verb]string{}
	writes := func(pc int32, v *verb.Verb) {
		if v != nil && !v.Builtin && v.Effect == verb.Writes && p.hosts[v] == "" {
			p.hosts[v] = p.aboutCode(pc, "the game's verb %q may set variables, and the search never calls it", v.Name)
		}
	}
	asked := false
	for pc := range int32(len(p.Code)) {
		in, world := &p.Code[pc], false
		switch {
		case !p.reached[pc]:
		case in.Op == ir.Command:
			c := &p.Commands[in.A]
			if c.Results != nil && p.hosts[c.Verb] == "" {
				p.hosts[c.Verb] = p.aboutCode(pc, "the story depends on how the game finishes %q, which the search takes for nothing", c.Type)
			}
			writes(pc, c.Verb)
		case in.Op == ir.Verb:
			v := p.VerbCalls[in.A].Verb
			answers := len(v.Outputs) > 0 && p.live.Matters(pc)
			world = answers && p.Effects(pc).Has(ir.ReadsWorld)
			if answers && !v.Builtin && p.hosts[v] == "" {
				p.hosts[v] = p.aboutCode(pc, "the story depends on what the game answers to %q, which the search takes for zero", v.Name)
			}
			writes(pc, v)
		default:
			world = p.Effects(pc).Has(ir.ReadsWorld) && p.live.Matters(pc)
		}
		if world && !asked {
			asked, p.openTrap = true, true
			p.doubts = append(p.doubts, p.aboutCode(pc, "the story depends on the world, and scenes are not searched"))
		}
	}
}

// nameEntities notes the entities that a story's event could reach in the real game.
func (p *plan) nameEntities(t *open.Target) {
	p.entities = map[string]bool{"main": t.Graph != ""}
	var groups []*world.Prefab
	for _, path := range p.Scenes() {
		if s, problem := p.FindScene(path); problem == nil {
			groups = append(groups, s.Prefab)
		}
	}
	for _, path := range p.PrefabPaths() {
		groups = append(groups, p.Template(path))
	}
	for _, group := range groups {
		for i := 0; group != nil && i < len(group.Entities); i++ {
			p.entities[group.Entities[i].Name] = true
		}
	}
}

// unheard reports whether the command at an address emits to an entity that is only missing because no scene runs.
func (p *plan) unheard(pc int32) bool {
	c := p.CommandAt(pc, ir.ControlEmit)
	if c == nil {
		return false
	}
	name, written := analysis.Field(c, "entity")
	return p.entities[name] || !written && len(p.entities) > 1
}

func (p *plan) findLoops() []int32 {
	first := make([]int32, len(p.Code))
	edges := analysis.NewEdges(len(p.Code), func(pc int32, add func(int32)) {
		p.Next(pc, func(to int32, way ir.Way) {
			if way != ir.ByPick && way != ir.ByTimeout {
				add(to)
			}
		})
	})
	for _, loop := range edges.Loops() {
		for _, pc := range loop {
			first[pc] = loop[0]
		}
	}
	return first
}

// newGame returns a game as `weft trace` makes it, before anything is set or started.
func (p *plan) newGame() *engine.Game {
	return engine.New(p.Project, engine.Options{Headless: true, History: engine.Off, Backlog: engine.Off})
}

// begin sets the globals of a new game, and starts a story in it.
func (p *plan) begin(g *engine.Game, target string) (*engine.Story, error) {
	for _, s := range p.set {
		if err := g.SetGlobal(s.Name, value.Value(s.Value)); err != nil {
			return nil, err
		}
	}
	return g.Start(target)
}
