package yarn

import (
	"slices"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// Yarn counts a visit when a node is left, and Weft when a label is entered. The two differ by one while the node is running.
// Where a read is surely inside the node or surely outside it, that is allowed for. Elsewhere a variable counts as Yarn does.

func isVisitCall(e *expr) bool {
	return e.op == opCall && (e.text == "visited" || e.text == "visited_count")
}

// reached returns the groups that some groups lead to, in one or more steps.
func reached(next func(*group) []*group, from ...*group) map[*group]bool {
	seen := map[*group]bool{}
	for todo := slices.Clone(from); len(todo) > 0; todo = todo[1:] {
		for _, g := range next(todo[0]) {
			if !seen[g] {
				seen[g], todo = true, append(todo, g)
			}
		}
	}
	return seen
}

func detoursOf(g *group) []*group { return g.detours }

func (s *story) planVisits() {
	read := func(from *group, anywhere bool) func(*expr) {
		return func(e *expr) {
			if !isVisitCall(e) {
				return
			}
			groups := s.groups
			if name := e.args[0]; name.op == opString {
				groups = slices.DeleteFunc([]*group{s.byTitle[name.text]}, func(g *group) bool { return g == nil })
			}
			for _, g := range groups {
				g.counted = true
				if g.counter == "" && (anywhere || from.detoured && reached(detoursOf, g)[from]) {
					g.counter = s.names.Unique(draft.Identifier(g.title + "_visits"))
				}
			}
		}
	}
	s.eachStatement(func(n *node, st *statement) { st.eachExpr(read(n.group, st.kind == declare)) })
	for _, g := range s.groups {
		for _, n := range g.nodes {
			for _, c := range n.when {
				c.test.each(read(g, true))
			}
		}
	}
	s.checkJumps()
}

// isCalled reports whether a group's nodes may have a caller in Weft.
func (g *group) isCalled() bool { return g.detoured || g.salient }

// checkJumps reports where it matters that a jump in Yarn ends every detour that is open, and [return -> …] only the innermost.
func (s *story) checkJumps() {
	var detoured, counting []*group
	jumpers := map[*group][]*group{}
	for _, g := range s.groups {
		if g.detoured {
			detoured = append(detoured, g)
		}
		if g.counter != "" {
			counting = append(counting, g)
		}
		for _, to := range g.jumps {
			jumpers[to] = append(jumpers[to], g)
		}
		for _, inner := range g.detours {
			inner.nested = inner.nested || g.isCalled() || inner.salient && inner.counted
		}
	}
	inCounted, mayReturn := reached(detoursOf, counting...), reached(func(g *group) []*group { return jumpers[g] }, detoured...)
	for _, g := range detoured {
		mayReturn[g] = true
	}
	s.eachStatement(func(n *node, st *statement) {
		if st.kind != jump || !n.group.detoured {
			return
		}
		const mend = "use <<return>> here, and jump from the outer node"
		if n.group.nested && slices.ContainsFunc(s.destinations(st), func(to *group) bool { return mayReturn[to] }) {
			s.report.Differs(st.At, "in Yarn this jump ends several detours at once. Weft ends the innermost, so the story may come back to the others", mend)
		} else if inCounted[n.group] {
			s.report.Differs(st.At, "in Yarn this jump also counts a visit of the node that made the detour. Weft does not count it", mend)
		}
		st.comments = append(st.comments, s.report.Marks()...)
	})
}

// visits writes how often a group has been left.
func (s *speller) visits(g *group) draft.Expr {
	if g.counter != "" {
		return draft.Atom(g.counter)
	}
	entered := draft.Call("visits", draft.Text(s.target(g)))
	if g == s.node.group {
		return draft.Binary(entered, "-", draft.Atom("1"))
	}
	return entered
}

// forTitle writes a number that depends on which node a text names. One that names none gives 0.
func (s *speller) forTitle(title *expr, of func(*group) draft.Expr) draft.Expr {
	if title.op == opString {
		if g := s.byTitle[title.text]; g != nil {
			return of(g)
		}
		return draft.Atom("0")
	}
	fields := make([]draft.Expr, len(s.groups))
	for i, g := range s.groups {
		fields[i] = draft.Atom(draft.Text(g.title).Text + ": " + of(g).Text)
	}
	return draft.Binary(draft.Index(draft.Map(fields...), s.expr(title)), "+", draft.Atom("0"))
}
