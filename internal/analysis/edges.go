package analysis

import "slices"

// Edges is a directed graph over the numbers from 0, stored compactly.
type Edges struct {
	first []int32 // by vertex, and one more
	to    []int32
}

// NewEdges makes a graph of n vertices. Next is called once for each, in order.
func NewEdges(n int, next func(from int32, add func(to int32))) *Edges {
	e := &Edges{first: make([]int32, n+1)}
	add := func(to int32) {
		if len(e.to) == cap(e.to) {
			e.to = slices.Grow(e.to, max(n, len(e.to)))
		}
		e.to = append(e.to, to)
	}
	for v := range n {
		next(int32(v), add)
		e.first[v+1] = int32(len(e.to))
	}
	return e
}

// Len returns the number of vertices.
func (e *Edges) Len() int { return len(e.first) - 1 }

// From returns where the edges of a vertex lead.
func (e *Edges) From(v int32) []int32 { return e.to[e.first[v]:e.first[v+1]] }

// Reversed returns the graph with each edge turned round.
func (e *Edges) Reversed() *Edges {
	r := &Edges{first: make([]int32, len(e.first)), to: make([]int32, len(e.to))}
	for _, to := range e.to {
		r.first[to+1]++
	}
	for v := range e.Len() {
		r.first[v+1] += r.first[v]
	}
	filled := slices.Clone(r.first)
	for v := range int32(e.Len()) {
		for _, to := range e.From(v) {
			r.to[filled[to]] = v
			filled[to]++
		}
	}
	return r
}

// Distances returns the fewest edges from one of the roots to each vertex, or -1 where none leads.
func (e *Edges) Distances(roots []int32) []int32 {
	distance := slices.Repeat([]int32{-1}, e.Len())
	queue := append(make([]int32, 0, e.Len()), roots...)
	for _, v := range roots {
		distance[v] = 0
	}
	for i := 0; i < len(queue); i++ {
		for _, to := range e.From(queue[i]) {
			if distance[to] < 0 {
				distance[to], queue = distance[queue[i]]+1, append(queue, to)
			}
		}
	}
	return distance
}

// PostOrder returns every vertex, each after those that it leads to, except round a cycle.
func (e *Edges) PostOrder() []int32 {
	order, seen := make([]int32, 0, e.Len()), make([]bool, e.Len())
	cursor := slices.Clone(e.first)
	var stack []int32
	for root := range int32(e.Len()) {
		if seen[root] {
			continue
		}
		for seen[root], stack = true, append(stack, root); len(stack) > 0; {
			v := stack[len(stack)-1]
			if cursor[v] == e.first[v+1] {
				order, stack = append(order, v), stack[:len(stack)-1]
				continue
			}
			to := e.to[cursor[v]]
			cursor[v]++
			if !seen[to] {
				seen[to], stack = true, append(stack, to)
			}
		}
	}
	return order
}

// Loops returns each largest set of vertices that all lead to one another, in rising order.
func (e *Edges) Loops() [][]int32 {
	back, taken := e.Reversed(), make([]bool, e.Len())
	var loops [][]int32
	var members []int32
	for _, root := range slices.Backward(e.PostOrder()) {
		if taken[root] {
			continue
		}
		taken[root], members = true, append(members[:0], root)
		for i := 0; i < len(members); i++ {
			for _, from := range back.From(members[i]) {
				if !taken[from] {
					taken[from], members = true, append(members, from)
				}
			}
		}
		if len(members) > 1 || slices.Contains(e.From(root), root) {
			loops = append(loops, slices.Sorted(slices.Values(members)))
		}
	}
	return loops
}

// Empty reports whether the graph has no edge.
func (e *Edges) Empty() bool { return len(e.to) == 0 }
