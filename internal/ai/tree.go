package ai

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/verb"
)

// Tree is a behaviour tree.
type Tree struct {
	// Counters names the nodes that keep a count or a sum: by id, or else by their place in the tree.
	Counters []string
	root     *treeNode
}

type treeKind int

const (
	action treeKind = iota
	condition
	sequence
	selector
	parallel
	inverter
	succeeder
	repeater
	wait
)

// TreeKind describes a type of node.
type TreeKind struct {
	Name     string `json:"name"`
	Doc      string `json:"doc"`
	Children int    `json:"children"` // how many count; -1 for all
	Amount   string `json:"amount"`   // the key of its number, or ""
}

// TreeKinds lists them, in the order of the constants.
var TreeKinds = []TreeKind{
	{"action", "Runs a verb, and gives its status.", 0, ""},
	{"condition", "Succeeds if a query holds.", 0, ""},
	{"sequence", "Runs its children in order, until one fails or is still running.", -1, ""},
	{"selector", "Runs its children in order, until one succeeds or is still running.", -1, ""},
	{"parallel", "Runs all its children in each tick.", -1, ""},
	{"inverter", "Swaps its child's success and failure.", 1, ""},
	{"succeeder", "Succeeds when its child has finished.", 1, ""},
	{"repeater", "Succeeds when its child has finished so many times. 0 is for ever.", 1, "count"},
	{"wait", "Succeeds after so many seconds.", 0, "seconds"},
}

func treeKindNames() []string {
	names := make([]string, len(TreeKinds))
	for i, kind := range TreeKinds {
		names[i] = kind.Name
	}
	return names
}

type treeNode struct {
	kind         treeKind
	name, parent string
	leaf         *Leaf
	children     []*treeNode
	amount       float64
	counter      int
	anyOne       bool
}

// Tree reads an .esbt file.
func (r *Reader) Tree(f *source.File, doc *source.JSON) *Tree {
	r.file = f
	t := new(Tree)
	if root := doc.Get("root"); root != nil {
		t.root = r.treeNode(t, root, "root")
	}
	return t
}

func (r *Reader) treeNode(t *Tree, j *source.JSON, place string) *treeNode {
	kind := slices.IndexFunc(TreeKinds, func(k TreeKind) bool { return k.Name == j.Get("type").Str() })
	n := &treeNode{kind: treeKind(kind), anyOne: j.Get("policy").Str() == "one"}
	name := cmp.Or(j.Get("id").Str(), place)
	n.name = name
	switch n.kind {
	case -1:
		r.note(j, name, diag.Mended(diag.Warnf(diag.MissingVerb, "there is no tree node %q", j.Get("type").Str()), diag.Suggest(j.Get("type").Str(), treeKindNames())))
	case action:
		n.leaf = r.leaf(j, name)
	case condition:
		n.leaf = r.condition(j, name)
	case repeater, wait:
		n.amount = j.Get(TreeKinds[kind].Amount).Float()
		n.counter, t.Counters = len(t.Counters), append(t.Counters, name)
	}
	for child := range j.Get("children").All {
		below := r.treeNode(t, child, place+"."+strconv.Itoa(len(n.children)))
		below.parent, n.children = name, append(n.children, below)
	}
	return n
}

// Step walks the tree once from its root. Counts has a number for each of Counters.
func (t *Tree) Step(counts []float64, dt float64, a Agent, trace Trace) verb.Status {
	if t.root == nil {
		return verb.Failure
	}
	return (&walk{counts: counts, dt: dt, agent: a, trace: trace}).step(t.root)
}

type walk struct {
	counts  []float64
	dt      float64
	agent   Agent
	trace   Trace
	entered *treeNode // the last that the trace was told of
}

func (w *walk) first(n *treeNode) verb.Status {
	if len(n.children) == 0 {
		return verb.Failure
	}
	return w.step(n.children[0])
}

// traced is step, between telling the debugger that the node is entered and that it is left.
func (w *walk) traced(n *treeNode) verb.Status {
	w.trace(Visit{Moment: Entering, Node: n.name, From: n.parent})
	w.entered = n
	status := w.step(n)
	w.trace(Visit{Moment: Left, Node: n.name, From: n.parent, Status: status})
	return status
}

func (w *walk) step(n *treeNode) verb.Status {
	if w.trace != nil && w.entered != n {
		return w.traced(n)
	}
	switch n.kind {
	case action:
		if n.leaf != nil {
			return w.agent.Act(n.leaf)
		}
	case condition:
		if n.leaf != nil && w.agent.Test(n.leaf) {
			return verb.Success
		}
	case sequence, selector:
		onward := verb.Status(n.kind - sequence) // a sequence goes on after Success, a selector after Failure
		for _, child := range n.children {
			if s := w.step(child); s != onward {
				return s
			}
		}
		return onward
	case parallel:
		return w.parallel(n)
	case inverter:
		return [...]verb.Status{verb.Failure, verb.Success, verb.Running}[w.first(n)]
	case succeeder:
		return [...]verb.Status{verb.Success, verb.Success, verb.Running}[w.first(n)]
	case repeater:
		if w.first(n) == verb.Running || n.amount <= 0 {
			return verb.Running
		}
		return w.add(n, 1)
	case wait:
		return w.add(n, w.dt)
	}
	return verb.Failure
}

func (w *walk) add(n *treeNode, amount float64) verb.Status {
	w.counts[n.counter] += amount
	if w.counts[n.counter] < n.amount {
		return verb.Running
	}
	w.counts[n.counter] = 0
	return verb.Success
}

func (w *walk) parallel(n *treeNode) verb.Status {
	var tally [3]int
	for _, child := range n.children {
		tally[w.step(child)]++
	}
	decides, unanimous := verb.Failure, verb.Success
	if n.anyOne {
		decides, unanimous = unanimous, decides
	}
	switch {
	case tally[decides] > 0:
		return decides
	case tally[unanimous] == len(n.children):
		return unanimous
	}
	return verb.Running
}
