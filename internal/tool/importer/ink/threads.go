package ink

import "slices"

// In ink each choice remembers the tunnels that were open where it stood, and Weft has one call stack for a whole menu.
// The two differ only if choices are offered later, from a tunnel that a thread has called or across the end of one.
// Such tunnels are written as jumps, with a stack of their own in ink_returns, which is noted along with the menu.

// differs reports a difference that the graph shows, and marks its step.
func (s *story) differs(at *step, message, mend string) {
	s.report.Differs(at.at, message, mend)
	at.comments = append(at.comments, s.report.Marks()...)
}

// checkThreads finds the tunnels that need a stack of their own, and reports what offering a menu later cannot stand in for.
func (s *story) checkThreads() {
	g, moved := &s.graph, false
	for _, menu := range g.deferred {
		moved = s.checkDeferred(menu) || moved
	}
	var inThreads, sites []*step
	for _, at := range g.steps {
		switch {
		case at.stops() && at.contexts&inThreadTunnel != 0:
			inThreads = append(inThreads, at)
		case at.kind == stepReturn && at.contexts&atThread != 0:
			s.differs(at, "a thread leaves a tunnel here that it did not enter, which Weft cannot do", "end the thread with -> DONE")
		case at.kind == stepCall && at.targets != nil && at.targets[0].flow.function == nil:
			sites = append(sites, at)
		}
	}
	if inThreads == nil && !moved {
		return
	}
	mayStop := leadingTo(inThreads, along(flowsOn, stepsOver, calls))
	for _, site := range sites {
		site.ownStack = site.contexts&^inMain != 0 && site.enters(mayStop) || moved && (site.offers != 0 || site.follows.offers != 0)
	}
	s.shareStacks(sites)
}

// shareStacks gives a stack of their own to all calls and returns that meet one which has it.
func (s *story) shareStacks(sites []*step) {
	ends := map[*step][]*step{}
	for _, site := range sites {
		for _, p := range site.targets {
			reach([]*step{p.step}, sameTunnel, func(at *step) {
				if at.kind == stepReturn {
					ends[site] = append(ends[site], at)
				}
			})
		}
	}
	for changed := true; changed; {
		changed = false
		for _, site := range sites {
			site.ownStack = site.ownStack || slices.ContainsFunc(ends[site], func(end *step) bool { return end.ownStack })
			for _, end := range ends[site] {
				changed = changed || site.ownStack && !end.ownStack
				end.ownStack = end.ownStack || site.ownStack
			}
		}
	}
	for _, site := range sites {
		s.graph.ownStack = s.graph.ownStack || site.ownStack
		if site.ownStack && site.bringsBack() {
			s.differs(site, "choices may be offered from inside this tunnel, and then what it does to a temp by ref is lost", "pass a VAR instead")
		}
	}
}

// checkDeferred reports if a menu may read other values when it is offered. It returns whether a pick may then leave another tunnel than it should.
func (s *story) checkDeferred(menu *step) bool {
	var bodies, onward []*step
	for _, e := range menu.out {
		if e.kind == picks || e.kind == fallsTo {
			bodies = append(bodies, e.to)
		} else if menu.open || menu.contexts&^inMain != 0 {
			onward = append(onward, e.to)
		}
	}
	var reads []*uses
	menu.eachOption(func(_ *step, o *option) { reads = append(reads, o.reads...) })
	if !s.graph.crossed && !slices.ContainsFunc(reads, func(u *uses) bool { return len(u.reads) > 0 }) {
		return false
	}
	isRead := func(what any) bool { return slices.ContainsFunc(reads, func(u *uses) bool { return u.reads[what] }) }
	stale, moved, leaves := false, false, false
	reach(onward, along(flowsOn, calls, forks, returns, rejoins), func(at *step) {
		moved = moved || at.stops() && at.offers&crossed != 0
		stale = stale || at.kind == stepLabel && isRead(at.place)
		if at.uses != nil {
			for v := range at.uses.writes {
				stale = stale || v.global && isRead(v) // a noted menu has its own copy of its locals
			}
		}
	})
	if stale {
		menu.eachOption(func(_ *step, o *option) { s.stale[o.key] = true })
		s.differs(menu, "something that these choices read may change before they are offered. ink works them out here, and Weft when it shows the menu", "make the change before the choices")
	}
	if moved {
		reach(bodies, sameTunnel, func(at *step) { leaves = leaves || at.kind == stepReturn })
	}
	return leaves
}
