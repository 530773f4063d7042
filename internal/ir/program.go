// Package ir is the one form that every kind of script is lowered to.
//
// A [Program] is register-machine code with the tables that it indexes, and is
// never written after loading. A frame has two banks of slots: bare bits where
// lowering proved the type, and tagged values otherwise. Names end here: the
// machine sees only numbers, and the names are kept for saves and tools.
package ir

import (
	"iter"
	"sort"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// None stands for no node, slot, line or place.
const None = -1

// Program is every script and graph of a project, lowered.
type Program struct {
	Code  []Instr
	Units []*Unit
	Nodes []Node // each unit's in file order, with a menu's options after its line
	Marks []Mark // by address
	Sites []Site // by address
	Deeds []Deed // by address

	NodeSlots  map[int32][]Slot // by node, what a story holds while it waits there, beside the arguments of its texts
	Scopes     []Scope
	Arrows     map[int32]string // by option, the target that it names
	Conditions []Condition

	Leads map[int32][]Lead // by address, for computed jumps and calls

	Writes  []Write
	watch   sync.Once
	watched []Instr

	Shared   []Var
	Defaults []value.Value    // of Shared
	Globals  map[string]int32 // name to shared slot
	Lasting  []int32          // the shared slots of lasting variables, in order
	Records  Records
	Counted  []int32 // by visit count, its node
	Turns    []int32 // the shared slots that count picks
	Since    []int32 // by visit count, the one of those that entering its node restarts, or None; nil if none does

	Definitions map[string]*Definition
	Groups      []string // of storylets, each as it is first spelt
	Named       []Target // each target that is written as a value

	Consts      []value.Value
	Funcs       []*Func
	Lines       []Line
	Phrases     []ValuePhrase
	Commands    []Presented
	Calls       []ScriptCall
	VerbCalls   []VerbCall
	Accesses    []Access
	Problems    diag.List // what Raise reports
	Findings    diag.List // every mistake that loading noticed
	Assets      []AssetUse
	Columns     []string             // literal property paths
	ColumnKinds map[int32]value.Kind // what SetCell writes to each: numbers or booleans
	Keys        []string
	Prefabs     []string
	SiteNames   []string // see [Site.Name]
	Languages   []string // the source language first

	Translated []int                   // those of Languages, but the first, that the program was made with
	Added      map[string]Added        // by the names of their slots
	Later      []atomic.Pointer[Later] // by language; nil unless some were left for later

	Notes map[int32]string // by node, what its writer tells translators and actors
	// Compared holds, in lower case, each text that an expression compares with or looks for. The plot may depend on its spelling.
	Compared map[string]bool
	Joins    bool // some line may continue another

	Verbs   *verb.Registry
	scripts Names[*Unit]

	outlines outlines
}

// The columns that every program has, because spawning writes them.
const (
	ColumnX = iota
	ColumnY
)

// Unit is one script or graph.
type Unit struct {
	Index int32
	Name  string // a script's path without its extension; a graph's with it
	Traits
	File         *source.File
	Overlay      *source.File // for a script.txt that has one; its offsets follow File's
	OnlyDeclares bool         // it has declarations, and nothing to play
	Broken       diag.List    // why it cannot run
	First, End   int32        // its nodes
	Start        int32        // node
	Ending       int32        // an address at which a script in prose runs out, or 0
	Labels       Names[int32] // to nodes
	Vars         []Var
	Kept         []Slot        // other slots that last from wait to wait
	N            []uint64      // a fresh frame's unboxed bank
	V            []value.Value // and its tagged one
	Graph        *GraphInfo

	varIndex map[string]int
	borrowed []place
}

// Traits is what a format states about each of its units. Later stages ask these, and never which format it is.
type Traits struct {
	// Story says that a story can start and go on in it. Any other unit runs to its end when it is called.
	Story bool
	// Prose says that its nodes are written in reading order, each with a way on, and that they are known by their
	// labels and words, which a writer may move to another script. Other nodes have lasting ids.
	Prose bool
	// RunsOn says that a node which names no way on runs into the one below it, even past a label.
	RunsOn bool
	// OpenCalls says that a call may pass or take any name: one that is no local is a global.
	OpenCalls bool
	// WarnsOnce says that a warning is given once for each node, and not each time.
	WarnsOnce bool
	// SetsHistory says that History, and not the default, is how many waits a story that starts here can roll back.
	SetsHistory bool
	History     int
}

// Ports returns the variables that a call can pass values to, or else those that it can take results from.
func (u *Unit) Ports(inputs bool) []*Var {
	vars := u.Vars
	if u.Graph != nil {
		vars = u.Graph.Outputs
		if inputs {
			vars = u.Graph.Inputs
		}
	}
	var ports []*Var
	for i := range vars {
		if v := &vars[i]; u.Graph != nil || inputs && v.In || !inputs && v.Out {
			ports = append(ports, v)
		}
	}
	return ports
}

// GraphInfo is what a script graph has beyond a script.
type GraphInfo struct {
	Inputs, Outputs        []Var
	Enter                  int32 // where a call begins, or None
	Start, Update, Destroy []Entry
	On                     map[string][]Entry
	Findings               diag.List // reported to each instance
}

// Entry is an event node. Its outputs are in consecutive unboxed slots.
type Entry struct{ PC, Outputs int32 }

// Reg is a slot of a frame. Its kind says which bank it is in.
type Reg struct {
	Index int32
	Kind  value.Kind
}

// Holds says what an unboxed slot holds that is not a value.
type Holds uint8

// What slots hold.
const (
	HoldsValue Holds = iota
	HoldsPlace       // the Onward of a node, or 0
	HoldsFrame       // the frame of a graph call, or 0
	HoldsEpoch       // a count that only matters by whether it equals the unit's own
	HoldsTimer       // whether a Delay is running
)

// Slot is a named slot of a frame.
type Slot struct {
	Name string
	Reg
	Node    int32 // whose it is, or None
	Holds   Holds
	Unit    int32 // the graph that a frame is of
	Passing bool  // whatever ends a wait also ends the use of its value, as with a kept roll
}

// Role says what a piece of the shared state is for.
type Role uint8

// The roles.
const (
	Global     Role = iota
	VisitCount      // kept beside the shared slots, in a quarter of the room
	OnceFlag
	RecordField
	NodeState  // kept for a node, and follows it through edits
	LabelState // likewise for a node's label
)

// Var is a variable: a local in a frame, or a shared slot.
type Var struct {
	Name string
	ID   string // what an editor knows it by, whatever its name
	Reg
	Default   value.Value
	Type      string     // as its file declares it; "" if it is not declared
	Element   value.Kind // of a list, or of a map's values
	KeyKind   value.Kind // of a map
	ValueType string     // of a map's values, as its file declares it
	Choices   []string   // an enum's values
	In, Out   bool
	Role      Role
	Record    *Record      // that a field belongs to
	Node      int32        // for a visit count or once flag
	File      *source.File // where it is declared
	Offset    int32
	Declared  bool
	Strict    bool // it takes no value of another type
	Lasting   bool // it belongs to the player, and outlasts saves and rollback
	Implied   bool // it is only one of two readings of a name with a point
}

// TurnsSince returns the shared slot that counts the turns since the node of a visit count was entered, or None.
func (p *Program) TurnsSince(visits int32) int32 {
	if uint(visits) >= uint(len(p.Since)) {
		return None
	}
	return p.Since[visits]
}

// VarNames returns the names of variables.
func VarNames(vars []Var) []string {
	names := make([]string, len(vars))
	for i := range vars {
		names[i] = vars[i].Name
	}
	return names
}

// Node is a node or option of a script, or a node of a graph.
type Node struct {
	anchor.Item
	Name       string // as events and messages give it
	Unit       int32
	Offset     int32 // in the unit's file
	PC         int32 // where it begins; 0 if it has no code
	Onward     int32 // where the story goes on when a slot that holds this node's place is followed
	Next       int32 // the node that follows it if nothing else is chosen, or that an option leads to, or None, or Ends
	Line       int32 // or None
	Visits     int32 // its visit count, or None
	InFunction bool  // it is the heading or a line of a function, where no story waits
	Arrow      bool  // it does nothing but lead elsewhere
	Unworded   bool  // an option that no menu shows: a fallback, or an [options] line
	Lends      bool  // others use what it has, such as its options, so it may serve without ever being entered

	Speaker string // a character's id, else the name as it is written
	Words   uint32 // a fingerprint of its Text, or 0 if it has none
	Does    uint32 // a fingerprint of its assignments, commands and rules, or 0
	Scope   int32  // the one of Program.Scopes that it stands in, from 1; 0 for none
	Entered int32  // where it goes on once its visit is counted
}

// Fingerprint is [anchor.Item.Fingerprint], without reading the text again.
func (n *Node) Fingerprint() uint32 {
	if n.Text == "" {
		return n.Item.Fingerprint()
	}
	return n.FingerprintWith(n.Words)
}

// Ends is the Next of a node after which its script returns.
const Ends = -2

// Mark says which node, and where in its file, the code from PC on was made for.
type Mark struct{ PC, Node, Offset int32 }

// Phase is the part of a node's life that a command runs in.
type Phase uint8

// The phases, in order. Delaying is the exit delay.
const (
	Entering Phase = iota
	Flowing
	Choosing
	Exiting
	Delaying
)

func (p Phase) String() string { return [...]string{"enter", "flow", "choice", "exit", "delay"}[p] }

// Func is a function of up to three tagged values that [Apply] runs.
type Func struct {
	Run     func(a, b, c value.Value) value.Value
	Linear  bool    // its time grows with the size of a, and is charged to a story's budget
	Effects Effects // Steers if it can fail or changes a in place; Draws if it draws
}

// VerbCall is a use of a verb.
type VerbCall struct {
	Verb       *verb.Verb
	Args, Outs []Val
	Converted  bool  // each argument has the type of its parameter already
	Property   bool  // it is the built-in property.get or property.set
	Column     int32 // of the literal path that it is given, or None
}

// AssetUse is a script's mention of a media file.
type AssetUse struct {
	Command string // bg, char, music, sfx, voice, or image and audio for a path from the root
	Name    string
	Node    int32
	Offset  int32
}

// Var returns the local of that name, or nil.
func (u *Unit) Var(name string) *Var {
	if i, ok := u.varIndex[name]; ok {
		return &u.Vars[i]
	}
	return nil
}

// Alloc gives the unit's frame a new slot that starts as initial.
func (u *Unit) Alloc(kind value.Kind, initial value.Value) Reg {
	initial = value.Convert(initial, kind)
	if kind.Unboxed() {
		u.N = append(u.N, value.Bits(initial))
		return Reg{int32(len(u.N) - 1), kind}
	}
	u.V = append(u.V, value.Freeze(initial))
	return Reg{int32(len(u.V) - 1), kind}
}

// AddVar gives the unit a local, and returns its index in Vars. Of two with one name, the first keeps it.
func (u *Unit) AddVar(v Var) int {
	v.Reg = u.Alloc(v.Kind, v.Default)
	if u.varIndex == nil {
		u.varIndex = map[string]int{}
	}
	if _, taken := u.varIndex[v.Name]; !taken {
		u.varIndex[v.Name] = len(u.Vars)
	}
	u.Vars = append(u.Vars, v)
	return len(u.Vars) - 1
}

// Keep gives the unit's frame a named slot that lasts as long as the frame.
func (u *Unit) Keep(s Slot, initial value.Value) Reg {
	s.Reg = u.Alloc(s.Kind, initial)
	u.Kept = append(u.Kept, s)
	return s.Reg
}

// VarIndex returns the position in Vars of a local that the unit has.
func (u *Unit) VarIndex(name string) int { return u.varIndex[name] }

type place struct {
	unit   *Unit
	offset int
}

// Borrow returns an offset of u that stands for an offset of any unit, for code that is made from what is written there.
func (u *Unit) Borrow(from *Unit, offset int) int {
	if from == u {
		return offset
	}
	u.borrowed = append(u.borrowed, place{from, offset})
	return -len(u.borrowed)
}

// Locate places d at an offset of the unit.
func (u *Unit) Locate(offset, length int, d *diag.Diagnostic) *diag.Diagnostic {
	if offset < 0 && -offset <= len(u.borrowed) {
		other := u.borrowed[-offset-1]
		return other.unit.Locate(other.offset, length, d)
	}
	d.Script = u.Name
	f, offset := u.Source(offset)
	return f.At(offset, length, d)
}

// Source returns the file that an offset of the unit is in, and the offset within it.
func (u *Unit) Source(offset int) (*source.File, int) {
	if offset < 0 && -offset <= len(u.borrowed) {
		other := u.borrowed[-offset-1]
		return other.unit.Source(other.offset)
	}
	if u.Overlay != nil && offset > len(u.File.Text) {
		return u.Overlay, offset - len(u.File.Text) - 1
	}
	return u.File, offset
}

// MarkAt returns the mark that covers an address.
func (p *Program) MarkAt(pc int32) Mark {
	pc = p.origin(pc)
	if i := sort.Search(len(p.Marks), func(i int) bool { return p.Marks[i].PC > pc }); i > 0 {
		return p.Marks[i-1]
	}
	return Mark{Node: None}
}

// Owner returns the node that an option belongs to, and any other node itself.
func (p *Program) Owner(node int32) int32 {
	for node > 0 && p.Nodes[node].Kind == anchor.Option {
		node--
	}
	return node
}

// Locate places d at the source of an address.
func (p *Program) Locate(pc int32, d *diag.Diagnostic) *diag.Diagnostic {
	m := p.MarkAt(pc)
	return p.LocateIn(m.Node, m.Offset, d)
}

// LocateIn places d at an offset within a node.
func (p *Program) LocateIn(node, offset int32, d *diag.Diagnostic) *diag.Diagnostic {
	if node < 0 {
		return d
	}
	d.Node = p.Nodes[node].Name
	return p.Units[p.Nodes[node].Unit].Locate(int(offset), 0, d)
}

// Held yields the slots that matter while a frame waits in a node, under names that survive edits.
func (p *Program) Held(node int32) iter.Seq2[string, Slot] {
	return func(yield func(string, Slot) bool) {
		all := func(prefix string, slots []Slot) bool {
			for _, s := range slots {
				if !yield(prefix+s.Name, s) {
					return false
				}
			}
			return true
		}
		n := &p.Nodes[node]
		if !all("", p.NodeSlots[node]) || n.Line == None || !all("", p.Lines[n.Line].Args) {
			return
		}
		twins := map[uint32]int{}
		prefix := func(option int32) string {
			fingerprint := p.Nodes[option].Fingerprint()
			twins[fingerprint]++
			return "option " + strconv.FormatUint(uint64(fingerprint), 16) + "." + strconv.Itoa(twins[fingerprint]) + " "
		}
		line := &p.Lines[n.Line]
		for i := range line.Options {
			o := &line.Options[i]
			if prefix := prefix(o.Node); !all(prefix, o.Args) || !all(prefix, o.Slots) || !o.Gathered && !all(prefix, p.NodeSlots[o.Node]) {
				return
			}
		}
		for i := 0; line.Extra != nil && i < len(line.Extra.Unworded); i++ {
			if option := line.Extra.Unworded[i]; !all(prefix(option), p.NodeSlots[option]) {
				return
			}
		}
	}
}

// Condition is a way from a node to another that is taken only if something holds.
type Condition struct {
	From, To int32
	Text     string // as it is written; "" where it is drawn with nodes
}
