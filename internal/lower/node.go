package lower

import (
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
)

// AddNode adds a node to the unit declared last.
func (b *Builder) AddNode(n ir.Node) int32 {
	added, index := b.NewNode()
	n.Unit, n.Next, n.Line, n.Visits = added.Unit, added.Next, added.Line, added.Visits
	*added = n
	HashWords(b.Nodes[index:])
	return index
}

// NewNode is AddNode for a format with thousands of nodes, which fills in each where it lies and then calls [HashWords].
// The pointer lasts until the next node is added.
func (b *Builder) NewNode() (*ir.Node, int32) {
	u, index := b.Units[len(b.Units)-1], len(b.Nodes)
	if index == cap(b.Nodes) {
		b.Reserve(1)
	}
	b.Nodes = b.Nodes[:index+1]
	u.End++
	n := &b.Nodes[index]
	n.Unit, n.Next, n.Line, n.Visits = u.Index, ir.None, ir.None, ir.None
	return n, int32(index)
}

// HashWords gives nodes their [ir.Node.Words].
func HashWords(nodes []ir.Node) {
	var waiting [4]*ir.Node
	count := 0
	for i := range nodes {
		if nodes[i].Text == "" {
			continue
		}
		waiting[count] = &nodes[i]
		count++
		if count == len(waiting) {
			a, b, c, d := waiting[0], waiting[1], waiting[2], waiting[3]
			a.Words, b.Words, c.Words, d.Words = anchor.HashFour(a.Text, b.Text, c.Text, d.Text)
			count = 0
		}
	}
	for _, n := range waiting[:count] {
		n.Words = anchor.Hash(n.Text)
	}
}
