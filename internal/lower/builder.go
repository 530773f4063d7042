// Package lower builds an [ir.Program]. Each format calls its [Builder], which hands out slots and
// labels, picks the quickest form of each instruction, and records what the format states about its code.
package lower

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Builder makes a Program in two rounds. First every unit is declared, with its
// variables, nodes and labels, so that any unit can refer to any other. Then
// each is given its code, between Begin and Finish.
type Builder struct {
	*ir.Program
	Debug    bool         // lower a Trace before every node
	Catalogs []ir.Catalog // one for each of Languages
	Probe    Probe        // or nil

	probing [2]pool // the temporaries of probes
	unit    *ir.Unit
	node    int32
	offset  int32
	cost    uint8 // for the next instruction
	fence   int   // instructions before this may not be rewritten: something jumps past them

	labels []int32
	fixups []fixup
	leads  []fixup // the instructions that can lead to labels which they do not name
	temps  [2]pool
	held   [2]pool

	consts      map[constKey]int32
	funcs       map[*ir.Func]int
	interned    map[internKey]int32
	targetNames []string // of Named
	suggestions int
}

type fixup struct {
	pc    int32
	label Label
	inK   bool
}

type constKey struct {
	kind value.Kind
	bits uint64
	text string
}

type internKey struct {
	table *[]string
	name  string
}

// pool hands out the slots of one bank that are used again and again.
type pool struct {
	slots []int32
	used  int
	freed []int32
}

// Label is a place in the code that may not be known yet. The zero Label is none.
type Label int32

// NewBuilder starts a program.
func NewBuilder(verbs *verb.Registry) *Builder {
	b := &Builder{
		Program:  &ir.Program{Verbs: verbs, Globals: map[string]int32{}, NodeSlots: map[int32][]ir.Slot{}},
		consts:   map[constKey]int32{},
		funcs:    map[*ir.Func]int{},
		interned: map[internKey]int32{},
	}
	b.Emit(ir.Instr{Op: ir.End}) // so that 0 is no place
	b.Intern(&b.Columns, "Transform.position.x")
	b.Intern(&b.Columns, "Transform.position.y")
	b.ColumnKinds = map[int32]value.Kind{ir.ColumnX: value.Number, ir.ColumnY: value.Number}
	return b
}

// Declare adds a unit, and reports whether its name was free. Its nodes must follow before the next unit's.
func (b *Builder) Declare(u *ir.Unit) bool {
	u.Index, u.First, u.End, u.Start = int32(len(b.Units)), int32(len(b.Nodes)), int32(len(b.Nodes)), ir.None
	return b.AddUnit(u)
}

// AddShared adds a shared slot.
func (b *Builder) AddShared(v ir.Var) int32 {
	v.Index = int32(len(b.Shared))
	b.Shared, b.Defaults = append(withRoom(b.Shared, 1), v), append(b.Defaults, value.Freeze(v.Default))
	return v.Index
}

// Global returns the shared slot of a global, making it if it is new.
func (b *Builder) Global(name string) int32 {
	slot, ok := b.Globals[name]
	if !ok {
		slot = b.AddShared(ir.Var{Name: name})
		b.Globals[name] = slot
	}
	return slot
}

// DeclareGlobal gives a global its type and default.
func (b *Builder) DeclareGlobal(v ir.Var) int32 {
	v.Index, v.Declared = b.Global(v.Name), true
	b.Shared[v.Index], b.Defaults[v.Index] = v, value.Freeze(v.Default)
	if v.Lasting {
		at, _ := slices.BinarySearch(b.Lasting, v.Index)
		b.Lasting = slices.Insert(b.Lasting, at, v.Index)
	}
	return v.Index
}

// CountVisits gives a node a visit count.
func (b *Builder) CountVisits(node int32) {
	if b.Nodes[node].Visits == ir.None {
		b.Nodes[node].Visits, b.Counted = int32(len(b.Counted)), append(b.Counted, node)
	}
}

// Intern returns the index of name in one of the program's tables of names, adding it if it is new.
func (b *Builder) Intern(table *[]string, name string) int32 {
	i, ok := b.interned[internKey{table, name}]
	if !ok {
		i = int32(len(*table))
		*table, b.interned[internKey{table, name}] = append(*table, name), i
	}
	return i
}

// Begin starts the code of a unit.
func (b *Builder) Begin(u *ir.Unit) {
	b.unit, b.temps, b.held, b.probing = u, [2]pool{}, [2]pool{}, [2]pool{}
	b.labels, b.fixups = append(b.labels[:0], 0), b.fixups[:0]
	b.leads = b.leads[:0]
	nodes := int(u.End - u.First)
	b.Code, b.Marks, b.labels = withRoom(b.Code, 2*nodes), withRoom(b.Marks, nodes), withRoom(b.labels, 3*nodes)
}

// Finish ends the code of a unit.
func (b *Builder) Finish() {
	b.Here()
	for _, f := range b.fixups {
		if f.inK {
			b.Code[f.pc].K = uint64(b.labels[f.label])
		} else {
			b.Code[f.pc].C = b.labels[f.label]
		}
	}
	for _, f := range b.leads {
		b.lead(f.pc, ir.Lead{PC: b.labels[f.label]})
	}
}

// BeginNode starts the code of a node, which costs a step. No temporary or held slot outlives the node before.
func (b *Builder) BeginNode(node int32) {
	b.Nodes[node].PC = b.Here()
	b.held[0].used, b.held[1].used = 0, 0
	b.Activate(node)
	if count := b.Nodes[node].Visits; count != ir.None {
		b.Emit(ir.Instr{Op: ir.Count, A: count})
	}
	b.Nodes[node].Entered = int32(len(b.Code))
	if b.Probe != nil {
		b.probe(node, false)
	}
}

// Probe adds a tool's own code to a program: where a node has been entered, and again just before its line is shown.
type Probe func(b *Builder, node int32, atLine bool)

func (b *Builder) probe(node int32, atLine bool) {
	b.temps, b.probing = b.probing, b.temps
	b.Probe(b, node, atLine)
	b.Release()
	b.temps, b.probing = b.probing, b.temps
}

// Did states that the code from d.From up to here is a deed. Its start must come from [Builder.Reentry].
func (b *Builder) Did(d ir.Deed) {
	d.To = b.Reentry()
	if d.To > d.From {
		b.Deeds = append(b.Deeds, d)
	}
}

// StateArrow states the target that an option names.
func (b *Builder) StateArrow(option int32, target string) {
	if b.Arrows == nil {
		b.Arrows = map[int32]string{}
	}
	b.Arrows[option] = target
}

// StateCondition states that the node being lowered leads to another only if something holds.
func (b *Builder) StateCondition(to int32, text string) {
	b.Conditions = append(b.Conditions, ir.Condition{From: b.node, To: to, Text: text})
}

// Activate starts a further piece of a node's code, which costs a step.
func (b *Builder) Activate(node int32) {
	b.Within(node)
	b.cost = 1
	if b.Debug {
		b.Emit(ir.Instr{Op: ir.Trace, A: node})
	}
}

// Charge makes the next instruction cost a step.
func (b *Builder) Charge() { b.cost = 1 }

// Within says that the code that follows belongs to a node, and frees the temporaries.
func (b *Builder) Within(node int32) {
	b.pay()
	b.Release()
	b.node = node
	b.At(int(b.Nodes[node].Offset))
}

// At says where in the node's file the code that follows was written.
func (b *Builder) At(offset int) {
	b.offset = int32(offset)
	mark := ir.Mark{PC: int32(len(b.Code)), Node: b.node, Offset: b.offset}
	switch last := len(b.Marks) - 1; {
	case last >= 0 && b.Marks[last].PC == mark.PC:
		b.Marks[last] = mark
	case last < 0 || b.Marks[last].Node != mark.Node || b.Marks[last].Offset != mark.Offset:
		b.Marks = append(b.Marks, mark)
	}
}

// Emit adds an instruction, and returns its address.
func (b *Builder) Emit(in ir.Instr) int32 {
	if in.Op == ir.Show && b.Probe != nil {
		b.probe(b.node, true)
	}
	in.Cost, b.cost = b.cost, 0
	b.Code = append(b.Code, in)
	if in.Op == ir.Show || in.Op == ir.Type || in.Op == ir.Await {
		b.lineSite(in)
	}
	return int32(len(b.Code) - 1)
}

// pay gives a step that is still owed an instruction to be charged on.
func (b *Builder) pay() {
	if b.cost > 0 {
		b.Emit(ir.Instr{Op: ir.Nop})
	}
}

// Here returns the address of the next instruction, as a place that others may go to.
func (b *Builder) Here() int32 {
	b.pay()
	return b.Reentry()
}

// Reentry is Here for a place that is charged the node's step again.
func (b *Builder) Reentry() int32 {
	b.fence = len(b.Code)
	return int32(len(b.Code))
}

// NewLabel returns a place to be bound later.
func (b *Builder) NewLabel() Label { return b.NewLabels(1) }

// NewLabels returns the first of n consecutive labels.
func (b *Builder) NewLabels(n int) Label {
	b.labels = append(b.labels, make([]int32, n)...)
	return Label(len(b.labels) - n)
}

// Bind puts a label here.
func (b *Builder) Bind(l Label) { b.labels[l] = b.Here() }

// EmitTo adds an instruction whose C is a label.
func (b *Builder) EmitTo(in ir.Instr, l Label) int32 {
	pc := b.Emit(in)
	b.fixups = append(b.fixups, fixup{pc: pc, label: l})
	return pc
}

// OnFault makes the last instruction go on at l when it fails.
func (b *Builder) OnFault(l Label) {
	b.fixups = append(b.fixups, fixup{int32(len(b.Code) - 1), l, true})
}

// Jump goes on at l.
func (b *Builder) Jump(l Label) { b.EmitTo(ir.Instr{Op: ir.Jump}, l) }

// JumpNamed is Jump for a target that the writer named.
func (b *Builder) JumpNamed(l Label) { b.EmitTo(ir.Instr{Op: ir.Jump, X: ir.ToNamed}, l) }

// SkipMistake is Jump for the way out of an expression whose mistake has just been raised.
func (b *Builder) SkipMistake(l Label) { b.EmitTo(ir.Instr{Op: ir.Jump, X: ir.PastMistake}, l) }

// MayGoTo states that the last instruction can go on at l, which none of its operands names.
func (b *Builder) MayGoTo(l Label) {
	b.leads = append(b.leads, fixup{pc: int32(len(b.Code) - 1), label: l})
}

// MayLead states where a jump or call that is chosen at run time can lead. Several may share one list.
func (b *Builder) MayLead(pc int32, leads []ir.Lead) {
	if b.Leads == nil {
		b.Leads = map[int32][]ir.Lead{}
	}
	b.Leads[pc] = leads
}

// LeadTo returns the lead of a call of a target, or of a jump to it. The target must have its code.
func (b *Builder) LeadTo(t ir.Target, calls bool) ir.Lead {
	switch {
	case calls:
		return ir.Lead{Way: ir.ByCall, Target: t}
	case t.Label:
		return ir.Lead{Way: ir.ByStep, PC: b.Nodes[t.Node].PC}
	}
	return ir.Lead{Way: ir.ByTransfer, Target: t}
}

// StateNote gives a node its writer's note, unless that is empty.
func (b *Builder) StateNote(node int32, note string) {
	if note == "" {
		return
	}
	if b.Notes == nil {
		b.Notes = map[int32]string{}
	}
	b.Notes[node] = note
}

func (b *Builder) lead(pc int32, to ir.Lead) {
	if b.Leads == nil {
		b.Leads = map[int32][]ir.Lead{}
	}
	b.Leads[pc] = append(b.Leads[pc], to)
}

func bank(k value.Kind) int {
	if k.Unboxed() {
		return 0
	}
	return 1
}

func (b *Builder) take(p *pool, kind value.Kind) ir.Reg {
	if last := len(p.freed) - 1; last >= 0 {
		index := p.freed[last]
		p.freed = p.freed[:last]
		return ir.Reg{Index: index, Kind: kind}
	}
	if p.used == len(p.slots) {
		if kind.Unboxed() {
			p.slots = append(p.slots, b.unit.Alloc(kind, value.Value{}).Index)
		} else {
			p.slots = append(p.slots, b.unit.Alloc(value.Any, value.Value{}).Index)
		}
	}
	p.used++
	return ir.Reg{Index: p.slots[p.used-1], Kind: kind}
}

// Temp returns a slot that lasts until Release. It never lives across a wait.
func (b *Builder) Temp(kind value.Kind) ir.Reg { return b.take(&b.temps[bank(kind)], kind) }

// Release frees every temporary.
func (b *Builder) Release() {
	for i := range b.temps {
		b.temps[i].used, b.temps[i].freed = 0, b.temps[i].freed[:0]
	}
}

// Hold returns a named slot that lasts until the next node begins.
func (b *Builder) Hold(name string, kind value.Kind) ir.Slot {
	return ir.Slot{Name: name, Reg: b.take(&b.held[bank(kind)], kind), Node: b.node}
}

// HoldIn is Hold for a slot that is listed with a node.
func (b *Builder) HoldIn(node int32, name string, kind value.Kind, holds ir.Holds) ir.Reg {
	s := b.Hold(name, kind)
	s.Holds = holds
	b.List(node, s)
	return s.Reg
}

// List adds slots to those that are listed with a node.
func (b *Builder) List(node int32, slots ...ir.Slot) {
	if len(slots) > 0 {
		b.NodeSlots[node] = append(b.NodeSlots[node], slots...)
	}
}

// Locate places d at the code being made, over so many bytes.
func (b *Builder) Locate(length int, d *diag.Diagnostic) *diag.Diagnostic {
	d.Node = b.Nodes[b.node].Name
	return b.unit.Locate(int(b.offset), length, d)
}

// Note records a mistake for the checker.
func (b *Builder) Note(d *diag.Diagnostic) { b.Findings = append(b.Findings, d) }

// Raise reports d when the code here is reached.
func (b *Builder) Raise(d *diag.Diagnostic) {
	b.Emit(ir.Instr{Op: ir.Raise, A: int32(len(b.Problems))})
	b.Problems = append(b.Problems, d)
}

// Report is Note and Raise of a mistake in the code being made.
func (b *Builder) Report(length int, d *diag.Diagnostic) {
	b.Note(b.Locate(length, d))
	b.Raise(d)
}

// MaySuggest rations the search for near names, which is quadratic in a project full of mistakes.
func (b *Builder) MaySuggest() bool {
	b.suggestions++
	return b.suggestions <= 100
}

// Suggest is diag.Suggest, rationed.
func (b *Builder) Suggest(word string, names func() []string) string {
	if !b.MaySuggest() {
		return ""
	}
	return diag.Suggest(word, names())
}

// UseAsset records that the code being made shows or plays a file.
func (b *Builder) UseAsset(command, name string) {
	if name != "" {
		b.Assets = append(b.Assets, ir.AssetUse{Command: command, Name: name, Node: b.node, Offset: b.offset})
	}
}

// Wrote notes that the code so far has written a local.
func (b *Builder) Wrote(local int) {
	if b.fence == len(b.Code) { // some paths get here without running the last instruction
		b.Emit(ir.Instr{Op: ir.Nop})
	}
	b.Writes = append(b.Writes, ir.Write{PC: b.Reentry() - 1, Local: int32(local)})
}
