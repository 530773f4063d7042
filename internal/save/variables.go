package save

import (
	"strconv"
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

func (e *encoder) globals(g *state.Game) {
	p := e.program
	withIDs := false
	e.object("globals", func() {
		for i := range p.Shared {
			v := &p.Shared[i]
			if v.Role != ir.Global {
				e.others = append(e.others, v)
			} else if !v.Lasting && !g.Shared[i].IsNull() {
				e.variable(v.Name, g.Shared[i])
				withIDs = withIDs || v.ID != ""
			}
		}
	})
	if withIDs {
		e.globalIDs()
	}
	e.object("extra", func() {
		for i, name := range g.Extra.List {
			e.variable(name, g.Shared[len(p.Shared)+i])
		}
	})
	e.list("records", func() {
		for v, now := range e.slots(g, ir.RecordField) {
			if !now.Equal(v.Default) && !sameAuthored(now, v.Default) {
				e.record(v, now)
			}
		}
	})
	e.list("targets", func() {
		for _, t := range p.Named {
			e.text("", p.Spell(t))
			e.nameTarget(t)
		}
	})
}

func (e *encoder) globalIDs() {
	p := e.program
	e.object("ids", func() {
		for i := range p.Shared {
			if v := &p.Shared[i]; v.ID != "" && v.Role == ir.Global {
				e.variable(v.Name, value.OfString(v.ID))
			}
		}
	})
}

func (e *encoder) record(v *ir.Var, now value.Value) {
	e.object("", func() {
		e.text("record", v.Record.Name)
		e.text("field", v.Name)
		e.text("id", v.ID)
		e.variable("value", now)
	})
}

// sameAuthored reports whether two values are one phrase, in whatever language.
func sameAuthored(a, b value.Value) bool {
	x, ok := value.Phrase(a)
	y, _ := value.Phrase(b)
	return ok && x == y && b.Kind() == value.String
}

// locals writes the variables of a frame.
func (e *encoder) locals(u *ir.Unit, slots *state.Slots, base state.Base) {
	e.object("variables", func() {
		for i := range u.Vars {
			if v := &u.Vars[i]; u.VarIndex(v.Name) == i {
				e.variable(v.Name, slots.Get(base, v.Index, v.Kind))
			}
		}
	})
	e.object("ids", func() {
		for i := range u.Vars {
			if v := &u.Vars[i]; v.ID != "" && u.VarIndex(v.Name) == i {
				e.variable(v.Name, value.OfString(v.ID))
			}
		}
	})
}

// fit returns a saved value as a variable holds it now. If its type has changed too much, the variable keeps its default.
func (r *reader) fit(v *ir.Var, saved value.Value) (value.Value, bool) {
	if v.Kind == value.Any || v.Kind == value.String && saved.Kind() == value.String && v.Choices == nil {
		return saved, true
	}
	fitted, ok := v.Fit(saved)
	if !ok {
		r.moved(ir.None, "%s, so it has its first value again", v.Misfit(saved))
	}
	return fitted, ok && !saved.IsNull()
}

// scope is a set of variables, as a save has it and as it is today.
type scope struct {
	saved  *source.JSON // the values, by name
	ids    map[string]string
	vars   []ir.Var
	byName func(string) *ir.Var
	byID   map[string]*ir.Var
	filled map[*ir.Var]bool // from another name
}

// identify notes the ids that the saved variables had.
func (s *scope) identify(ids *source.JSON) {
	if ids == nil {
		return
	}
	s.ids, s.byID = make(map[string]string, len(ids.Items)), make(map[string]*ir.Var, len(ids.Items))
	for i := range s.vars {
		if v := &s.vars[i]; v.ID != "" && s.byName(v.Name) == v {
			s.byID[v.ID] = v
		}
	}
	for j := range ids.All {
		s.ids[j.Key] = j.Text
		if v := s.byID[j.Text]; v != nil && v.Name != j.Key && !s.names(j) {
			s.fill(v)
		}
	}
}

// names reports whether today's variable of a saved name has the id that it had.
func (s *scope) names(id *source.JSON) bool {
	v := s.byName(id.Key)
	return v != nil && v.ID == id.Text
}

func (s *scope) fill(v *ir.Var) {
	if s.filled == nil {
		s.filled = map[*ir.Var]bool{}
	}
	s.filled[v] = true
}

// vacant reports whether the save has no value of its own for a variable.
func (s *scope) vacant(v *ir.Var) bool { return !s.filled[v] && s.saved.Get(v.Name) == nil }

// home returns the variable that a saved one is now, or nil. A value that comes by a rename never replaces one that the save has under the new name.
func (r *reader) home(s *scope, name string) *ir.Var {
	v := s.byName(name)
	if s.ids == nil && len(r.Renamed.Variables) == 0 {
		return v
	}
	if id := s.ids[name]; id != "" && (v == nil || v.ID != id) && s.byID[id] != nil {
		return s.byID[id]
	}
	exists := func(name string) bool { return s.byName(name) != nil }
	if now := r.renamer.Variable(name, exists); now != name {
		v = s.byName(now)
		if swapped := exists(name); !swapped && !s.vacant(v) {
			return nil
		}
		s.fill(v)
		return v
	}
	if s.filled[v] && s.ids != nil {
		return nil // its name has gone to another variable
	}
	return v
}

func (r *reader) setShared(v *ir.Var, j *source.JSON) {
	if fitted, ok := r.fit(v, r.value(j)); ok {
		r.Game.Shared[v.Index] = fitted
	}
}

// globals reads the globals. One that no script names any more is kept, as those are that only the host knows.
func (r *reader) globals(doc *source.JSON) {
	g, s := &r.Game, &r.shared
	next := 0 // a save has them in order, so most need no search
	*s = scope{saved: doc.Get("globals"), vars: r.Shared, byName: func(name string) *ir.Var {
		if next < len(r.Shared) && r.Shared[next].Name == name && r.Shared[next].Role == ir.Global {
			next++
			return &r.Shared[next-1]
		}
		if slot, ok := r.Globals[name]; ok {
			next = int(slot) + 1
			return &r.Shared[slot]
		}
		return nil
	}}
	s.identify(doc.Get("ids"))
	for _, member := range [...]string{"globals", "extra"} {
		for j := range doc.Get(member).All {
			if v := r.home(s, j.Key); v != nil {
				r.setShared(v, j)
			} else if _, taken := g.Extra.Find(j.Key); !taken && s.byName(j.Key) == nil {
				g.Extra.Add(j.Key)
				g.Shared = append(g.Shared, r.value(j))
				if member == "globals" {
					r.unnamed = append(r.unnamed, j)
				}
			}
		}
	}
}

// warnOfGlobals names the globals that have found no home, not even as a local.
func (r *reader) warnOfGlobals(doc *source.JSON) {
	// Version 1 lists the host's own globals with the others. There, a rename is only suspected if the project has one that the save lacks.
	suspect := doc.Get("version").Float() > 1
	for i := 0; i < len(r.Shared) && len(r.unnamed) > 0 && !suspect; i++ {
		suspect = r.Shared[i].Role == ir.Global && r.shared.vacant(&r.Shared[i])
	}
	for _, j := range r.unnamed {
		if j != nil && suspect && !strings.HasSuffix(j.Key, ")") { // such a name is one of lowering's own
			r.homeless(&r.own, &Answer{Kind: "variables", Old: j.Key}, "no script has the variable %q any more, so its value is set aside", j.Key)
		}
	}
}

func (r *reader) records(doc *source.JSON, a *aside) {
	for j := range doc.Get("records").All {
		record, name := r.Records.Find(j.Get("record").Str()), j.Get("field").Str()
		now := a.renamer.Variable(name, func(name string) bool { return record.Field(name) != nil })
		field := record.FieldByID(j.Get("id").Str())
		if field == nil {
			field = record.Field(now)
		}
		if field == nil || (a.again || now != name) && !r.Game.Shared[field.Index].Equal(field.Default) {
			a.records = append(a.records, j)
			r.homeless(a, &Answer{Kind: "variables", Old: name}, "%q has no variable %q any more, so its value is set aside", j.Get("record").Str(), name)
			continue
		}
		r.setShared(field, j.Get("value"))
	}
}

// owner is whose variables a frame has: a script's, or those of an entity's graph.
type owner struct {
	was    string       // the script or graph, as the save names it
	entity uint64       // its place in spawn order; 0 in a story
	copied bool         // another frame has taken them already, and this one may use some
	outer  *state.Frame // a caller whose place the frame takes, and whose variables it keeps
}

// key names the owner among what is set aside, given the name of its script or graph.
func (o owner) key(unit string) string {
	if o.entity == 0 {
		return unit
	}
	return unit + "#" + strconv.FormatUint(o.entity, 10)
}

// locals fills the variables of a fresh frame.
func (r *reader) locals(j *source.JSON, u *ir.Unit, slots *state.Slots, base state.Base, o owner) {
	if len(u.Vars) == 0 && j.Get("variables") == nil && r.asides == nil {
		return
	}
	s := scope{saved: j.Get("variables"), vars: u.Vars, byName: u.Var}
	s.identify(j.Get("ids"))
	put := func(v *ir.Var, saved *source.JSON) {
		if fitted, ok := r.fit(v, r.value(saved)); ok {
			slots.Put(base, v.Index, v.Kind, fitted)
		}
	}
	for saved := range s.saved.All {
		if v := r.home(&s, saved.Key); v != nil {
			put(v, saved)
		} else if !o.copied && (o.entity != 0 || !r.madeGlobal(saved, s.ids[saved.Key])) {
			own := *saved // a cursor will put the next entity's in its place
			keepUnder(&r.own.locals, o.key(u.Name), &own)
			r.homeless(&r.own, &Answer{Kind: "variables", Old: saved.Key}, "%q has no variable %q any more, so its value is set aside", u.Name, saved.Key)
		}
	}
	for i, saved := range r.unnamed {
		if saved == nil || o.entity != 0 {
			continue
		}
		if v := u.Var(saved.Key); v != nil && s.vacant(v) { // a global was made a local
			put(v, saved)
			r.unnamed[i] = nil
		}
	}
	for _, a := range r.asides {
		if a.localsTried == nil {
			a.localsTried = map[string]bool{}
		}
		for saved := range a.localsOf(o.key(o.was)).All {
			if v := r.home(&s, saved.Key); v != nil && (v.Name != saved.Key || s.vacant(v)) {
				put(v, saved)
			} else if !a.localsTried[o.key(o.was)] {
				keepUnder(&a.locals, o.key(u.Name), saved)
			}
		}
		a.localsTried[o.key(o.was)] = true
	}
}

// madeGlobal gives the value of a local that is gone to the global that has its id or its name, if the save has none for that.
func (r *reader) madeGlobal(saved *source.JSON, id string) bool {
	s := &r.shared
	v := s.byName(r.renamer.Variable(saved.Key, func(name string) bool { return s.byName(name) != nil }))
	for i := 0; i < len(r.Shared) && id != ""; i++ {
		if r.Shared[i].ID == id && r.Shared[i].Role == ir.Global && s.saved.Get(r.Shared[i].Name) == nil {
			v = &r.Shared[i]
		}
	}
	if v == nil || s.saved.Get(v.Name) != nil {
		return false
	}
	r.setShared(v, saved) // of several frames the innermost, which comes last, has the newest value
	return true
}

// followTargets makes the values that name a label or script follow it to its new name.
func (r *reader) followTargets(list *source.JSON) {
	for j := range list.All {
		at := strings.LastIndexByte(j.Text, '#')
		if !r.edited || at < 0 {
			continue
		}
		node := r.label(j.Text[:at], j.Text[at+1:]).node
		if node == ir.None {
			continue
		}
		if now := r.Spell(ir.Target{Unit: r.Units[r.Nodes[node].Unit], Node: node}); now != j.Text {
			if r.targets == nil {
				r.targets = map[string]string{}
			}
			r.targets[j.Text] = now
		}
	}
}
