package ink

import "slices"

// vertex is what the graph of the whole story says of a step.
type vertex struct {
	follows *step // the step after it in its script, or where the end of its block leads
	out     []edge
	in      []edge

	live      bool     // some label or the story's start leads to it
	contexts  contexts // in which it runs
	offers    offers   // what may be waiting for a menu when it is reached
	included  bool     // another menu takes in its options
	deferred  bool     // its options join a later menu
	cycle     int      // see [graph.findCycles]
	ownStack  bool     // a call or return that goes by ink_returns
	mayRunOut bool     // none of its options may be left

	joinFacts
}

type edge struct {
	to   *step
	kind edgeKind
}

type edgeKind uint8

const (
	flowsOn   edgeKind = iota
	picks              // from a menu to an option's body
	fallsTo            // the same, for a fallback
	calls              // to a tunnel
	forks              // to a thread
	returns            // from a tunnel, to after a call of it
	rejoins            // from where a thread stops, to after where it was started
	stepsOver          // from a call or thread to what comes after it
)

type graph struct {
	steps        []*step
	deferred     []*step
	ownStack     bool // some step has one
	countThreads bool // some step has to ask whether it runs in a thread
	crossed      bool // some choices are offered inside another tunnel than they were noted in
}

// contexts is a set of the ways in which a step can be running.
type contexts uint8

const (
	atTop contexts = 1 << iota
	inTunnel
	inThread       // with no tunnel open in the thread itself
	inTunnelThread // the same, for a thread that a tunnel started
	inThreadTunnel // in a tunnel that a thread called

	inMain   = atTop | inTunnel
	atThread = inThread | inTunnelThread
)

func (c contexts) across(kind edgeKind) contexts {
	var out contexts
	turn := func(from, to contexts) {
		if c&from != 0 {
			out |= to
		}
	}
	switch kind {
	case flowsOn, stepsOver:
		return c
	case calls:
		turn(inMain, inTunnel)
		turn(^inMain, inThreadTunnel)
	case forks:
		turn(atTop|inThread, inThread)
		turn(^(atTop | inThread), inTunnelThread)
	case picks, fallsTo:
		turn(atTop|inThread, atTop)
		turn(^(atTop | inThread), inTunnel)
	}
	return out
}

// offers says whether choices may have been noted and not yet offered.
type offers uint8

const (
	pending offers = 1 << iota
	crossed        // and the story has since entered or left a tunnel
)

// connect builds the graph, and works out all that depends on it.
func (s *story) connect() {
	g := &s.graph
	for _, f := range s.flows {
		g.link(f.steps, nil)
	}
	for _, from := range g.steps {
		from.closeIfLast()
	}
	for _, from := range g.steps {
		from.addEdges()
	}
	g.findCycles()
	g.addWaysBack()
	g.findCycles()
	g.findContexts(s.top.steps[0])
	g.findOffers()
	s.checkThreads()
	g.findLive(s.top.steps[0])
	g.findJoins()
}

func (g *graph) all(kind stepKind) []*step {
	return slices.DeleteFunc(slices.Clone(g.steps), func(s *step) bool { return s.kind != kind })
}

func (s *step) leadTo(to *step, kind edgeKind) {
	s.out, to.in = append(s.out, edge{to, kind}), append(to.in, edge{s, kind})
}

// link sets what follows each of some steps. After is what follows the last.
func (g *graph) link(steps []*step, after *step) {
	for _, s := range slices.Backward(steps) {
		s.follows, after = after, s
		for _, b := range s.branches {
			g.link(b.steps, s.follows)
		}
		for _, o := range s.options {
			g.link(o.body, s.follows)
		}
		g.steps = append(g.steps, s)
	}
}

func (s *step) first(steps []*step) *step {
	if len(steps) > 0 {
		return steps[0]
	}
	return s.follows
}

// nextDeed returns the first step after s that does anything.
func (s *step) nextDeed() *step {
	next := s.follows
	for next.silent() || next.kind == stepLabel && !next.place.counted || next.kind == stepJump && next.added && next.targets[0].name == "" {
		if next.kind == stepJump {
			next = next.targets[0].step
		}
		next = next.follows
	}
	return next
}

// closeIfLast makes an ordinary menu of choices after which the flow has nothing left to do.
func (s *step) closeIfLast() {
	if s.kind == stepMenu && s.open && s.nextDeed().kind == stepStop {
		s.open = false
	}
}

func (s *step) addEdges() {
	to := s.leadTo
	enter := func(kind edgeKind) {
		for _, p := range s.targets {
			to(p.step, kind)
		}
	}
	switch s.kind {
	case stepJump:
		enter(flowsOn)
	case stepCall:
		enter(calls)
		to(s.follows, stepsOver)
	case stepThread:
		enter(forks)
		to(s.follows, stepsOver)
	case stepBlock, stepMenu:
		for _, b := range s.branches {
			to(s.first(b.steps), flowsOn)
		}
		s.eachOption(func(menu *step, o *option) {
			kind := picks
			if o.fallback {
				kind = fallsTo
			}
			to(menu.first(o.body), kind)
		})
		if s.open {
			to(s.follows, flowsOn)
		}
	case stepReturn, stepStop, stepEnd:
	default:
		to(s.follows, flowsOn)
	}
}

// eachOption calls visit with each option of a menu and of those that it takes in.
func (s *step) eachOption(visit func(menu *step, o *option)) {
	seen := map[*step]bool{}
	var each func(menu *step)
	each = func(menu *step) {
		seen[menu] = true
		for _, o := range menu.options {
			if o.menu == nil {
				visit(menu, o)
			} else if !seen[o.menu] {
				each(o.menu)
			}
		}
	}
	if s.kind == stepMenu {
		each(s)
	}
}

// reach calls visit once with each step that some starts lead to along the edges that pass allows.
func reach(starts []*step, pass func(from *step, e edge) bool, visit func(*step)) {
	seen, todo := map[*step]bool{}, slices.Clone(starts)
	for len(todo) > 0 {
		s := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[s] {
			continue
		}
		seen[s] = true
		visit(s)
		for _, e := range s.out {
			if pass(s, e) {
				todo = append(todo, e.to)
			}
		}
	}
}

func along(kinds ...edgeKind) func(*step, edge) bool {
	return func(_ *step, e edge) bool { return slices.Contains(kinds, e.kind) }
}

// sameTunnel is the edges that neither enter nor leave a tunnel.
var sameTunnel = along(flowsOn, picks, fallsTo, forks, stepsOver)

// addWaysBack leads from each end of a tunnel or thread to what follows each call of it, through one step for each tunnel.
func (g *graph) addWaysBack() {
	type callee struct {
		thread *step
		cycle  int // tunnels that lead to each other have the same ends
	}
	exits := map[callee]*step{}
	overrides := map[callee][]*place{}
	mayReturn := leadingTo(g.all(stepReturn), sameTunnel)
	for _, site := range g.steps {
		if site.kind != stepCall && site.kind != stepThread {
			continue
		}
		for _, p := range site.targets {
			key := callee{cycle: p.step.cycle}
			if site.kind == stepThread {
				key = callee{thread: p.step}
			}
			if exits[key] == nil {
				exits[key] = &step{kind: stepNote, flow: p.flow}
				overrides[key] = leadOut(p.step, site.kind, exits[key], mayReturn)
				g.steps = append(g.steps, exits[key])
			}
			kind := returns
			if site.kind == stepThread {
				kind = rejoins
			}
			exits[key].leadTo(site.follows, kind)
			for _, to := range overrides[key] {
				site.leadTo(to.step, stepsOver)
			}
		}
	}
	for _, s := range g.steps {
		for _, to := range s.targets {
			if s.kind == stepReturn {
				s.leadTo(to.step, returns)
			}
		}
	}
}

// leadOut leads the ends of a tunnel or thread to exit. It returns the places that a tunnel may go on at instead.
func leadOut(first *step, kind stepKind, exit *step, mayReturn map[*step]bool) (overrides []*place) {
	if kind == stepThread {
		reach([]*step{first}, along(flowsOn, stepsOver, calls), func(s *step) {
			if s.stops() {
				s.leadTo(exit, rejoins)
			}
		})
		return nil
	}
	reach([]*step{first}, func(from *step, e edge) bool { return mayReturn[e.to] && sameTunnel(from, e) }, func(s *step) {
		if s.kind == stepReturn && s.targets == nil {
			s.leadTo(exit, returns)
		} else if s.kind == stepReturn {
			overrides = union(overrides, s.targets)
		}
	})
	return overrides
}

// stops reports whether ink, on reaching a step, ends the thread or else offers the choices so far.
func (s *step) stops() bool { return s.kind == stepStop || s.kind == stepMenu && !s.open }

// spread runs a rule over the edges out of some steps, and out of each step whose facts it changes.
func spread(todo []*step, edges func(*step) []edge, rule func(from *step, e edge) (changed bool)) {
	for len(todo) > 0 {
		from := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		for _, e := range edges(from) {
			if rule(from, e) {
				todo = append(todo, e.to)
			}
		}
	}
}

func forward(s *step) []edge  { return s.out }
func backward(s *step) []edge { return s.in }

// grow adds to a set, and reports whether that changed it.
func grow[T ~uint8](set *T, more T) bool {
	before := *set
	*set |= more
	return *set != before
}

// leadingTo returns some steps, and those that lead to them along the edges that pass allows.
func leadingTo(ends []*step, pass func(*step, edge) bool) map[*step]bool {
	found := map[*step]bool{}
	for _, s := range ends {
		found[s] = true
	}
	spread(slices.Clone(ends), backward, func(from *step, e edge) bool {
		isNew := !found[e.to] && pass(from, e)
		found[e.to] = found[e.to] || isNew
		return isNew
	})
	return found
}

// enters reports whether one of a call's targets is among some steps.
func (s *step) enters(steps map[*step]bool) bool {
	return slices.ContainsFunc(s.targets, func(p *place) bool { return steps[p.step] })
}

// findContexts starts from the story's start, and then from each knot that nothing leads to, since a game may start there.
func (g *graph) findContexts(start *step) {
	menuAhead := leadingTo(g.all(stepMenu), along(flowsOn, stepsOver, calls, forks))
	from := func(first *step) {
		first.contexts = atTop
		spread([]*step{first}, forward, func(from *step, e edge) bool {
			c := from.contexts.across(e.kind)
			if e.kind == stepsOver && from.kind == stepCall && from.enters(menuAhead) { // after a pick in the tunnel, a thread is the story itself
				c |= c.across(picks)
			}
			return grow(&e.to.contexts, c)
		})
	}
	from(start)
	for _, s := range g.steps {
		if s.kind == stepLabel && s.contexts == 0 && s.place.isFlow() && s.flow.function == nil && !s.place.entered && s.in == nil {
			from(s)
		}
	}
}

// findCycles numbers the steps so that two have the same number if each leads to the other within one tunnel. It is Kosaraju's algorithm.
func (g *graph) findCycles() {
	var finished []*step
	seen := map[*step]bool{}
	var visit func(*step)
	visit = func(s *step) {
		if seen[s] {
			return
		}
		seen[s], s.cycle = true, 0
		for _, e := range s.out {
			if sameTunnel(s, e) {
				visit(e.to)
			}
		}
		finished = append(finished, s)
	}
	for _, s := range g.steps {
		visit(s)
	}
	for i, s := range slices.Backward(finished) {
		if s.cycle != 0 {
			continue
		}
		s.cycle = i + 1
		spread([]*step{s}, backward, func(from *step, e edge) bool {
			joins := e.to.cycle == 0 && sameTunnel(from, e)
			if joins {
				e.to.cycle = from.cycle
			}
			return joins
		})
	}
}

// canRunOut reports whether a menu may be reached with none of its options left. Each must be one that can be hidden, or that the story can come back from.
func (s *step) canRunOut() bool {
	return !slices.ContainsFunc(s.options, func(o *option) bool {
		comesBack := s.included || s.contexts != atTop || s.first(o.body).cycle == s.cycle
		return o.menu == nil && o.tests == nil && (!o.once || !comesBack)
	})
}

func (g *graph) findOffers() {
	spread(slices.Clone(g.steps), forward, func(from *step, e edge) bool {
		o := from.offers
		if from.kind == stepMenu && from.contexts != 0 {
			o |= pending
		}
		switch e.kind {
		case picks, fallsTo, stepsOver:
			return false
		case rejoins:
			if from.stops() && from.contexts&^inMain == 0 {
				return false
			}
		case calls, returns:
			if o != 0 {
				o |= crossed
			}
		}
		return grow(&e.to.offers, o)
	})
	for _, s := range g.steps {
		g.crossed = g.crossed || s.stops() && s.offers&crossed != 0
		if s.kind != stepMenu || s.contexts == 0 {
			continue
		}
		s.mayRunOut = s.canRunOut()
		s.deferred = s.open || s.offers != 0 || s.contexts&^inMain != 0 || s.included && s.mayRunOut
		if s.deferred {
			g.deferred = append(g.deferred, s)
		}
	}
	for _, s := range g.steps {
		if s.stops() && s.contexts&^inMain != 0 && s.contexts&inMain != 0 && !g.returnsAnyway(s) {
			g.countThreads = true
		}
	}
}

// returnsAnyway reports whether [return] serves for a stop both in a thread and outside one, where it ends the story.
func (g *graph) returnsAnyway(s *step) bool {
	return s.kind == stepStop && s.offers == 0 && s.contexts&inTunnel == 0 && !g.crossed
}

func (g *graph) findLive(start *step) {
	todo := []*step{start}
	for _, s := range g.steps {
		if !s.added && !s.silent() && (s.kind == stepLabel || s.kind == stepMenu) {
			todo = append(todo, s)
		}
	}
	for _, s := range todo {
		s.live = true
	}
	spread(todo, forward, func(_ *step, e edge) bool {
		changed := !e.to.live
		e.to.live = true
		return changed
	})
}
