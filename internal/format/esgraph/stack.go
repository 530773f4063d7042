package esgraph

// A walk keeps a stack of nodes still to run. In most graphs that stack is the
// same whenever a given node runs, so the end of each chain can be a plain jump.
// Only when some node is reached with two different stacks, as in a cycle
// through a Sequence, does the graph's code push and pop at run time.

// pending is a stack: a node on top of another stack. Stack 0 is empty.
type pending struct{ node, below int }

// staticStacks returns the stack under each node and the table of stacks, or nil if they vary.
func (l *lowering) staticStacks() (under []int, stacks []pending) {
	const unseen = -1
	under, stacks = make([]int, len(l.nodes)), []pending{{}}
	for i := range under {
		under[i] = unseen
	}
	var work []int
	varies := false
	reach := func(node, stack int) {
		switch {
		case node < 0:
		case under[node] == unseen:
			under[node], work = stack, append(work, node)
		case under[node] != stack:
			varies = true
		}
	}
	push := func(node, below int) int {
		stacks = append(stacks, pending{node, below})
		return len(stacks) - 1
	}
	for i := range l.nodes {
		if l.nodes[i].Class == Entry {
			reach(i, 0)
		}
	}
	for len(work) > 0 && !varies {
		i := work[len(work)-1]
		n, stack := &l.nodes[i], under[i]
		work = work[:len(work)-1]
		for pin := len(n.next) - 1; pin >= 0; pin-- {
			switch next := n.next[pin]; {
			case next < 0:
			case n.kind == "flow.while" && pin == 0:
				reach(next, push(i, stack))
			case n.kind == "flow.sequence":
				reach(next, stack)
				stack = push(next, stack)
			case n.kind == "flow.delay":
				reach(next, 0)
				fallthrough
			default:
				reach(next, stack)
			}
		}
	}
	if varies {
		return nil, nil
	}
	return under, stacks
}
