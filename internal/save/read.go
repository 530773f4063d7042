package save

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// MaxSize is the largest save that is read, in bytes.
const MaxSize = 1 << 30

// Bounds is what the game that loads a save allows.
type Bounds struct {
	Backlog int
	project.Limits
}

// Loaded is the state in a save, fitted to today's project.
type Loaded struct {
	Game     state.Game
	World    *world.World
	Warnings diag.List
	Refresh  []Refresh
	Untold   []Untold
}

// Refresh is a waiting line or menu that shows something that the save lacks, and so must be worked out again.
type Refresh struct {
	Story, Frame int
	Menu         bool
	Kept         []Kept // to be put back afterwards
}

// Kept is a slot and its saved value.
type Kept struct {
	ir.Reg
	Value value.Value
}

type reader struct {
	Loaded
	finder
	decoder
	bounds   Bounds
	problem  *diag.Diagnostic
	foreign  string                       // the title of the game that the save says it is of, if that is not this one's
	answers  map[*diag.Diagnostic]*Answer // that would settle warnings
	auditing bool                         // no story will run: see [Audit]

	kept       map[int32]map[[2]string]*ir.Slot
	boundSlots map[boundSlot]*ir.Var
	shared     scope
	unnamed    []*source.JSON // the globals that no script names any more

	own    aside    // what this load sets aside
	asides []*aside // and what earlier ones did
	told   map[string]bool
}

func bad(mend, format string, args ...any) *diag.Diagnostic {
	return diag.Mended(diag.Errorf(diag.BadSave, format, args...), mend)
}

func (r *reader) fail(mend, format string, args ...any) {
	r.problem = cmp.Or(r.problem, bad(mend, format, args...))
}

func (r *reader) damaged(what string) { r.fail("", "the save is damaged: %s", what) }

func (r *reader) moved(node int32, format string, args ...any) {
	d := diag.Warnf(diag.SaveMoved, format, args...)
	if node != ir.None {
		r.LocateIn(node, r.Nodes[node].Offset, d)
	}
	r.Warnings = append(r.Warnings, d)
}

// parse reads a file that Weft wrote in one of its formats. The loan may be nil.
func parse(data []byte, format string, loan *source.Loan) (*source.JSON, *diag.Diagnostic) {
	if len(data) > MaxSize {
		return nil, bad("", "the file is larger than 1 GB")
	}
	f, problem := source.Decode("", data)
	var doc *source.JSON
	if problem == nil {
		doc, problem = f.MachineJSON(loan)
	}
	switch version := doc.Get("version"); {
	case problem != nil:
		return nil, bad("", "this is not a whole save: %s", problem.Message)
	case format == "":
	case doc.Get("format").Str() != format || version.Float() < 1:
		return nil, bad("", "this file is not a Weft save")
	case version.Float() > Version:
		return nil, bad("update the game", "the save has version %s, and this Weft reads up to %d", version.Text, Version)
	}
	return doc, nil
}

func newReader(p *project.Project, doc *source.JSON, bounds Bounds) *reader {
	f, whole := newFinder(p, doc)
	r := &reader{finder: f, decoder: decoder{program: p.Program}, bounds: bounds, own: aside{finder: f, doc: doc}}
	if !whole {
		r.damaged("its excerpt cannot be read")
	}
	return r
}

// Read fits a save to a project. It changes nothing.
func Read(p *project.Project, data []byte, bounds Bounds) (*Loaded, *diag.Diagnostic) {
	loan := new(source.Loan)
	defer loan.End()
	doc, problem := parse(data, Format, loan)
	if problem != nil {
		return nil, problem
	}
	r := newReader(p, doc, bounds)
	r.identify(doc)
	if r.problem != nil {
		return nil, r.problem
	}
	r.followTargets(doc.Get("targets"))
	for m := range doc.Get("maps").All {
		r.maps = append(r.maps, value.Alias(r.entries(m)))
	}
	g := &r.Game
	g.Random, g.Started, g.Host = state.Random(readBits(doc.Get("random"))), readCount(doc.Get("started"), 1<<30), r.value(doc.Get("host"))
	g.Stage, g.Warned = readStage(doc.Get("stage")), readWarnings(doc.Get("warned"))
	g.Holds = readCount(doc.Get("holds"), 1<<31-1)
	g.Played = max(0, doc.Get("played").Float())
	g.Shared, g.Visits = new(value.Cloner).Slice(nil, r.Defaults), make([]uint32, len(r.Counted))
	r.globals(doc)
	r.records(doc, &r.own)
	r.lineState(doc, &r.own)
	r.readAside(doc.Get("aside"))
	for j := range doc.Get("stories").All {
		r.story(j)
	}
	r.backlog(doc.Get("backlog"))
	g.Stage.PageStart = readPageStart(doc, &g.Backlog)
	for j := range doc.Get("untold").All {
		r.Untold = append(r.Untold, readUntold(j))
	}
	r.world(doc.Get("world"))
	if r.problem != nil {
		return nil, r.problem
	}
	r.restage(g.Stage)
	r.warnOfGlobals(doc)
	g.Aside = r.setAside()
	return &r.Loaded, nil
}

// identify refuses the save of another game. A title may simply have changed, so there the lines decide.
func (r *reader) identify(doc *source.JSON) {
	id, title := doc.Get("game").Get("id").Str(), doc.Get("game").Get("title").Str()
	switch {
	case doc.Get("random") == nil:
		r.damaged("parts of it are missing")
	case id != "" && r.ID != "":
		if id != r.ID {
			r.fail("", "this is a save of another game, %q", cmp.Or(title, id))
		}
	case title != "" && r.Title != "" && title != r.Title && title != r.ID:
		r.foreign = title
		if doc.Get("stories") == nil {
			r.refuseForeign()
		}
	}
}

func (r *reader) refuseForeign() {
	r.fail(fmt.Sprintf(`if the game was only given a new title, set "id" in weft.json to %q`, r.foreign), "this is a save of another game, %q", r.foreign)
}

// element returns item i of a list, or nil.
func element(j *source.JSON, i int) *source.JSON {
	if i >= len(j.Items) {
		return nil
	}
	return &j.Items[i]
}

func readUntold(j *source.JSON) Untold {
	u := Untold{
		Action: j.Get("action").True(), Story: readCount(j.Get("story"), 1<<30), At: readCount(j.Get("at"), 1<<30),
		Name: j.Get("name").Str(), Entity: j.Get("entity").Str(), Args: value.Freeze(j.Get("args").Value()),
	}
	for phase := range ir.Delaying {
		if phase.String() == j.Get("phase").Str() {
			u.Phase = phase
		}
	}
	return u
}

func readWarnings(list *source.JSON) state.Warnings {
	var set state.Warnings
	for j := range list.All {
		set.Add(state.Warning{Code: diag.Code(element(j, 0).Str()), Script: element(j, 1).Str(), Node: element(j, 2).Str()})
	}
	return set
}

func (r *reader) backlog(list *source.JSON) {
	b := &r.Game.Backlog
	b.Limit = r.bounds.Backlog
	if list == nil {
		return
	}
	b.Reserve(len(list.Items) + len(list.Items)/2) // with room for the lines to come
	for i := max(0, len(list.Items)-b.Limit); i < len(list.Items); i++ {
		j := &list.Items[i]
		said := b.Add(readCount(j.Get("story"), 1<<30), ir.None, ir.None)
		said.Joint = state.Joint(readCount(j.Get("joined"), int(state.Spaced)))
		if at := r.find(j.Get("at")); at.node != ir.None && at.Wording != anchor.Rewritten && !at.Recast && r.resay(said, at.node, j) {
			continue
		}
		said.Line, said.Option = ir.None, ir.None
		said.Args = []value.Value{value.OfString(j.Get("speaker").Str()), value.OfString(j.Get("text").Str())}
		if j.Get("picked").True() {
			said.Option = 0
		}
	}
}

// resay ties a backlog entry to its line, and reports whether the save has all that the line now shows.
func (r *reader) resay(said *state.Said, node int32, j *source.JSON) bool {
	shownBy := r.Owner(node)
	if menu := j.Get("menu"); menu != nil { // which had gathered it from a storylet or another passage
		shownBy = r.find(menu).node
	}
	if shownBy == ir.None || r.Nodes[shownBy].Line == ir.None {
		return false
	}
	said.Line = r.Nodes[shownBy].Line
	line, args := &r.Lines[said.Line], j.Get("args")
	slots := line.Args
	if j.Get("picked").True() {
		said.Option = int32(slices.IndexFunc(line.Options, func(o ir.Option) bool { return o.Node == node }))
		if said.Option == ir.None {
			return false
		}
		slots = line.Options[said.Option].Args
	} else if line.Node != node {
		return false
	}
	for _, slot := range slots {
		if args.Get(slot.Name) == nil {
			return false
		}
		said.Args = append(said.Args, value.Copy(r.value(args.Get(slot.Name))))
	}
	return true
}

// contents fills a fresh frame with the variables and kept slots that its unit still has.
func (r *reader) contents(j *source.JSON, u *ir.Unit, slots *state.Slots, base state.Base, o owner, depth int) {
	r.locals(j, u, slots, base, o)
	for saved := range j.Get("kept").All {
		key := [2]string{element(saved, 0).Str(), element(saved, 1).Str()}
		if node := r.find(element(saved, 0)).node; node != ir.None {
			key[0] = r.Nodes[node].Name
		}
		s, content := r.keptSlots(u)[key], element(saved, 2)
		switch {
		case s == nil || s.Holds == ir.HoldsTimer || s.Kind.Unboxed() && !content.Given():
		case s.Holds != ir.HoldsFrame:
			slots.Put(base, s.Index, s.Kind, r.slot(s, content, u))
		case r.graph(content) == r.Units[s.Unit] && depth < r.bounds.GraphDepth && slots.N[base.N+s.Index] == 0:
			callee := r.Units[s.Unit]
			frame := slots.Push(callee.N, callee.V)
			slots.N[base.N+s.Index] = frame.Pack()
			r.contents(content, callee, slots, frame, owner{was: content.Get("graph").Str(), entity: o.entity, copied: true}, depth+1)
		}
	}
}

func (r *reader) graph(j *source.JSON) *ir.Unit {
	return r.Graph(r.renamer.Script(j.Get("graph").Str()))
}

func (r *reader) keptSlots(u *ir.Unit) map[[2]string]*ir.Slot {
	if r.kept[u.Index] == nil {
		if r.kept == nil {
			r.kept = map[int32]map[[2]string]*ir.Slot{}
		}
		r.kept[u.Index] = make(map[[2]string]*ir.Slot, len(u.Kept))
		for i := range u.Kept {
			key := [2]string{1: u.Kept[i].Name}
			if node := u.Kept[i].Node; node != ir.None {
				key[0] = r.Nodes[node].Name
			}
			r.kept[u.Index][key] = &u.Kept[i]
		}
	}
	return r.kept[u.Index]
}

// slot returns what a slot of a frame of u is to hold.
func (r *reader) slot(s *ir.Slot, j *source.JSON, u *ir.Unit) value.Value {
	if s.Holds != ir.HoldsPlace {
		return r.value(j)
	}
	if node := r.find(j).node; node != ir.None && r.Nodes[node].Unit == u.Index {
		return value.OfInt(int64(r.Nodes[node].Onward))
	}
	return value.OfInt(0)
}
