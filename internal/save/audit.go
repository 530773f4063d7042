package save

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// Doubt is something in the saves of an earlier version that would not carry over exactly.
type Doubt struct {
	*diag.Diagnostic
	Answer *Answer // that confirms what a load does, or nil
	// MayBeRenamed says that a variable is gone and another is new, so that confirming the loss could throw a player's value away.
	MayBeRenamed bool
}

// auditor writes the smallest save that holds each thing, and loads it. So it finds just what a player's load would.
type auditor struct {
	old, now *project.Project
	whole    []anchor.Match // of the two outlines in full, which knows more than any save
	breaks   []int32        // by old part, how many before it have changed or shifted
	scratch  *reader        // the last one, whose tables the next can use
	added    []string       // the names of variables that the old project lacks
	doubts   []Doubt
	seen     map[string]bool
}

// Audit goes through every place where a game of an old project could be saved, and all that such a save could hold.
func Audit(old, now *project.Project) []Doubt {
	a := &auditor{old: old, now: now, seen: map[string]bool{}}
	a.compare()
	if old.ID != "" && now.ID != "" && old.ID != now.ID || old.Title != "" && now.Title != "" && old.Title != now.Title && old.Title != now.ID && (old.ID == "" || now.ID == "") {
		d := diag.Warnf(diag.BadSave, "the game has another id or title, so its saves are taken for those of another game")
		d.File, d.Mend = project.SettingsFile, fmt.Sprintf(`set "id" to %q`, cmp.Or(old.ID, old.Title))
		a.doubts = append(a.doubts, Doubt{Diagnostic: d})
	}
	a.places()
	a.lineState()
	a.variables()
	return a.doubts
}

func (a *auditor) compare() {
	old, now := a.old.Outline(), a.now.Outline()
	earlier := map[string][]string{}
	for _, table := range a.old.Renamed.Tables() {
		earlier[table.Kind] = table.Old()
	}
	a.whole = anchor.Compare(old.Outline, now.Outline, a.now.Renamer(earlier).Answers(old.Outline))
	a.breaks = make([]int32, len(a.whole)+1)
	for i, m := range a.whole {
		a.breaks[i+1] = a.breaks[i]
		if m != (anchor.Match{Part: m.Part}) || m.Part == anchor.None || i > 0 && m.Part != a.whole[i-1].Part+1 {
			a.breaks[i+1]++
		}
	}
}

// steady reports whether a part is far from every edit, and so easy to find that no load need be tried.
func (a *auditor) steady(part int32) bool {
	const reach = 64
	old := a.old.Outline()
	if a.breaks[min(int(part)+reach, len(a.whole))] != a.breaks[max(0, part-reach)] {
		return false
	}
	for _, kind := range [...]anchor.Kind{anchor.Script, anchor.Passage} {
		around := old.Around(part, kind)
		if m := a.whole[around]; m.Part == anchor.None || m.Wording != anchor.Same || m.Doubted {
			return false
		}
	}
	passage := old.Around(part, anchor.Passage)
	return old.Part(part).Unique || old.Part(passage).Content == a.now.Outline().Part(a.whole[passage].Part).Content
}

// try writes a document for the old project and reads it for the new. It notes each new finding as about an old node, and reports whether there was any.
func (a *auditor) try(node int32, write func(*encoder), read func(*reader, *source.JSON)) bool {
	e := newEncoder(a.old.Program)
	e.object("", func() {
		e.count("version", Version)
		e.heading(a.old)
		write(e)
		e.finish()
	})
	doc, problem := parse(e.document(), "", nil)
	if problem != nil {
		return false
	}
	r := newReader(a.now, doc, Bounds{Limits: project.Resolve(a.now.Limits)})
	r.auditing = true
	if a.scratch == nil {
		r.Game.Shared, r.Game.Visits = new(value.Cloner).Slice(nil, r.Defaults), make([]uint32, len(r.Counted))
		r.globals(nil)
	} else {
		r.Game.Shared, r.Game.Visits, r.boundSlots, r.kept, r.shared = a.scratch.Game.Shared, a.scratch.Game.Visits, a.scratch.boundSlots, a.scratch.kept, a.scratch.shared
	}
	a.scratch = r
	read(r, doc)
	if r.problem != nil {
		r.Warnings = append(r.Warnings, r.problem)
	}
	for _, d := range r.Warnings {
		a.note(d, r.answers[d], node)
	}
	return len(r.Warnings) > 0
}

func (a *auditor) note(d *diag.Diagnostic, answer *Answer, node int32) {
	key := d.Message + "\n" + d.Place()
	if answer != nil {
		key = answer.Kind + answer.Old + d.Message
	}
	if a.seen[key] {
		return
	}
	a.seen[key] = true
	d.Message = strings.Replace(d.Message, "the save", "a save", 1)
	if d.File == "" {
		d.File = project.SettingsFile
	}
	doubt := Doubt{Diagnostic: d, Answer: answer}
	if answer != nil && answer.Kind == "variables" {
		a.suggestName(d, answer.Old)
		doubt.MayBeRenamed = len(a.added) > 0
	}
	if node != ir.None && answer != nil {
		was := a.old.LocateIn(node, a.old.Nodes[node].Offset, new(diag.Diagnostic))
		d.Message += fmt.Sprintf(" (it was at %s:%d)", was.File, was.Line)
	}
	a.doubts = append(a.doubts, doubt)
}

// suggestName offers, for a variable that is gone, one that is new: the only one, or the one with the nearest name.
func (a *auditor) suggestName(d *diag.Diagnostic, gone string) {
	if a.added == nil {
		had := variableNames(a.old)
		a.added = []string{}
		for _, name := range slices.Sorted(maps.Keys(variableNames(a.now))) {
			if !had[name] {
				a.added = append(a.added, name)
			}
		}
	}
	if len(a.added) == 0 {
		return
	}
	nearest := slices.MinFunc(a.added, func(x, y string) int {
		return levenshtein.ComputeDistance(gone, x) - levenshtein.ComputeDistance(gone, y)
	})
	d.Mend = fmt.Sprintf(`if it is %q now, add %s; if it was removed, give "" as its new name`, nearest, (&Answer{"variables", gone, nearest}).Where())
}

func variableNames(p *project.Project) map[string]bool {
	names := map[string]bool{}
	for i := range p.Shared {
		if v := &p.Shared[i]; (v.Role == ir.Global || v.Role == ir.RecordField) && !v.Implied {
			names[v.Name] = true
		}
	}
	for _, u := range p.Units {
		for i := range u.Vars {
			names[u.Vars[i].Name] = true
		}
	}
	return names
}

// places tries a save at each wait for the player, for time and for a call.
func (a *auditor) places() {
	old := a.old.Outline()
	for i := range a.old.Sites {
		site := &a.old.Sites[i]
		if site.Kind != ir.SiteAnswer && (!site.InBatch() || site.Kind == ir.SiteCommand) || site.Node == ir.None {
			continue
		}
		u, part := a.old.Units[a.old.Nodes[site.Node].Unit], old.Parts[site.Node]
		if part == ir.None || u.Broken != nil || a.steady(part) {
			continue
		}
		was, is := &state.Story{Frames: []state.Frame{{Unit: u.Index, PC: site.PC}}}, new(state.Story)
		was.Wait = state.Ready
		was.Push(u.N, u.V)
		found := a.try(site.Node, func(e *encoder) { e.frame(was, 0) }, func(r *reader, doc *source.JSON) { r.frame(is, doc, site.Kind != ir.SiteCall) })
		if !found && site.Kind == ir.SiteAnswer && len(is.Frames) > 0 {
			a.confirm(site.Node, a.now.MarkAt(is.Top().PC).Node)
		}
	}
}

// confirm checks that what a save takes a line for is what the two whole stories show it to be.
func (a *auditor) confirm(was, taken int32) {
	old, now := a.old.Outline(), a.now.Outline()
	m := a.whole[old.Parts[was]]
	if m.Settled || m.Part == now.Parts[taken] || m.Part != anchor.None && now.Sources[m.Part] == taken {
		return
	}
	answer := &Answer{Kind: "lines", Old: oldKey(old.Outline, old.Parts[was])}
	if m.Part != anchor.None {
		answer.Now = newKey(now.Outline, m.Part)
	}
	d := diag.Warnf(diag.SaveMoved, "a save that waits at %s would take this line for it, in silence", quoted(a.old.Nodes[was].Text))
	d.Mend = "add " + answer.Where()
	a.note(a.now.LocateIn(taken, a.now.Nodes[taken].Offset, d), answer, was)
}

func (a *auditor) lineState() {
	old := a.old.Outline()
	read := func(r *reader, doc *source.JSON) { r.lineState(doc, &r.own) }
	for _, node := range a.old.Counted {
		if u := a.old.Units[a.old.Nodes[node].Unit]; u.Story && u.Broken == nil && !a.steady(old.Parts[node]) {
			a.try(node, func(e *encoder) {
				e.object("visits", func() { e.object(u.Name, func() { e.visits(node, value.OfNumber(1)) }) })
			}, read)
		}
	}
	for i := range a.old.Shared {
		switch v := &a.old.Shared[i]; {
		case v.Role != ir.OnceFlag && v.Role != ir.NodeState || a.steady(old.Parts[v.Node]):
		case v.Role == ir.OnceFlag:
			a.try(v.Node, func(e *encoder) { e.list("used", func() { e.ref("", v.Node, aroundState) }) }, read)
		default:
			a.try(v.Node, func(e *encoder) { e.list("memory", func() { e.object("", func() { e.memory(v, v.Default) }) }) }, read)
		}
	}
}

func (a *auditor) variables() {
	a.try(ir.None, func(e *encoder) {
		e.object("globals", func() {
			for i := range a.old.Shared {
				if v := &a.old.Shared[i]; v.Role == ir.Global && !v.Lasting && !v.Implied {
					e.variable(v.Name, v.Default)
				}
			}
		})
		e.globalIDs()
		e.list("records", func() {
			for i := range a.old.Shared {
				if v := &a.old.Shared[i]; v.Role == ir.RecordField {
					e.record(v, v.Default)
				}
			}
		})
	}, func(r *reader, doc *source.JSON) {
		for i := range r.Shared {
			r.Game.Shared[i] = r.Defaults[i]
		}
		r.globals(doc)
		r.records(doc, &r.own)
		r.warnOfGlobals(doc)
	})
	for _, u := range a.old.Units {
		if u.Broken == nil {
			a.locals(u)
		}
	}
}

// locals tries the variables of a script or graph, and a graph's Delays.
func (a *auditor) locals(u *ir.Unit) {
	var was state.Slots
	base := was.Push(u.N, u.V)
	a.try(ir.None, func(e *encoder) {
		e.locals(u, &was, base)
		if u.Story {
			e.excerpt.Add(e.outline.Scripts[u.Index])
		}
	}, func(r *reader, doc *source.JSON) {
		now, o := r.script(u.Name), owner{was: u.Name}
		if !u.Story {
			now, o.entity = r.Graph(r.renamer.Script(u.Name)), 1
		}
		if now == nil && !u.Story {
			r.homeless(&r.own, &Answer{Kind: "scripts", Old: u.Name}, "the graph %q is gone, so entities that run it lose its variables", u.Name)
		}
		if now == nil {
			return
		}
		var is state.Slots
		r.locals(doc, now, &is, is.Push(now.N, now.V), o)
		for _, slot := range u.Kept {
			if slot.Holds == ir.HoldsTimer && r.keptSlots(now)[[2]string{a.old.Nodes[slot.Node].ID, slot.Name}] == nil {
				r.moved(ir.None, "the Delay %q of %q is gone, so entities no longer wait in it", a.old.Nodes[slot.Node].ID, now.Name)
			}
		}
	})
}
