package shrink

import "slices"

// part is a block, or a loop of parts whose first is the block at its head.
type part struct {
	block *block
	parts []*part

	entries    map[int64]*block // by PC: the blocks in a loop that are reached from outside it
	start, top label            // a branch to the first goes to the part, and to the second repeats a loop
}

func (p *part) head() *block {
	if p.block != nil {
		return p.block
	}
	return p.parts[0].block
}

// dispatches reports whether a loop is entered at other blocks than its head, and so must look at the PC.
func (p *part) dispatches() bool {
	for _, b := range p.entries {
		if b != p.head() {
			return true
		}
	}
	return false
}

// skipEmpty returns the first block from b on that does more than jump.
func skipEmpty(b *block) *block {
	const longest = 20 // an empty loop has no such block
	for range longest {
		if b.code[0].op != opJump {
			break
		}
		b = b.code[0].to
	}
	return b
}

// order returns what can be reached from the roots, such that every jump goes forward or to the head of a loop that it is in.
// Blocks that are not allowed are passed over. This is Tarjan's search for strongly connected components, and again inside each.
func order(roots []*block, allowed func(*block) bool) []*part {
	s := search{allowed: allowed, number: map[*block]int{}}
	for _, root := range roots {
		s.visit(root)
	}
	slices.Reverse(s.parts)
	return s.parts
}

type search struct {
	allowed func(*block) bool
	number  map[*block]int // from 1, in the order of visits; placed, once it is in a part
	stack   []*block
	parts   []*part
}

const placed = 1 << 30

// visit returns the lowest number that can be reached from b.
func (s *search) visit(b *block) int {
	if !s.allowed(b) {
		return placed
	}
	if n := s.number[b]; n > 0 {
		return n
	}
	own, below := len(s.number)+1, len(s.stack)
	s.number[b], s.stack = own, append(s.stack, b)
	lowest := placed
	for _, next := range b.successors() { // the last one visited comes next in the order, and needs no branch
		lowest = min(lowest, s.visit(next))
	}
	if lowest < own {
		return lowest
	}
	inside := map[*block]bool{}
	for _, member := range s.stack[below:] {
		s.number[member], inside[member] = placed, member != b
	}
	s.stack = s.stack[:below]
	p := &part{block: b}
	if lowest == own {
		body := order(b.successors(), func(b *block) bool { return inside[b] })
		p = &part{parts: append([]*part{p}, body...), entries: map[int64]*block{}}
	}
	s.parts = append(s.parts, p)
	return placed
}

func (b *block) successors() []*block {
	var next []*block
	for _, in := range b.code {
		if in.to != nil {
			next = append(next, in.to)
		}
	}
	return next
}
