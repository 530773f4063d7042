package explore

import (
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/ir"
)

// The size of a diagram depends on the order of its variables. It stays small if those that depend
// on one another are near one another, and those that much depends on come first.

// ties is the variables of a program, and the groups of them that some option or node uses together.
type ties struct {
	homes   []home // in the order in which the code names them
	index   map[home]int
	groups  [][]int
	groupOf [][]int // by variable
}

func (t *ties) add(group []home) {
	var members []int
	for _, h := range group {
		i, ok := t.index[h]
		if !ok {
			i = len(t.homes)
			t.index[h], t.homes, t.groupOf = i, append(t.homes, h), append(t.groupOf, nil)
		}
		if !slices.Contains(members, i) {
			members = append(members, i)
		}
	}
	for i := 0; i < len(members) && len(members) > 1; i++ {
		t.groupOf[members[i]] = append(t.groupOf[members[i]], len(t.groups))
	}
	t.groups = append(t.groups, members)
}

// usedAt appends the shared variables and locals that the instruction at an address uses.
func (l *layout) usedAt(into []home, pc int32) []home {
	if !l.live.Matters(pc) && !l.live.Steers(pc) || l.Code[pc].Op == ir.Await || l.Code[pc].Op == ir.Show {
		return into
	}
	l.Access(pc, func(slot int32, _ bool) {
		if slot >= 0 && l.live.Bit(slot) != ir.None && l.lists[slot] == nil {
			into = append(into, home{inShared, 0, slot})
		}
	})
	if use := l.listUses[pc]; use != nil && !use.whole {
		into = append(into, l.partsFor(use.slot, use.named, use.sized)...)
	}
	u := l.UnitAt(pc)
	l.Frame(pc, func(slot analysis.Slot, _ bool) {
		if l.unit(u).locals.Has(int32(slot)) {
			into = append(into, home{0, u.Index, int32(slot)})
		}
	})
	return into
}

func (l *layout) findTies() *ties {
	t := &ties{index: map[home]int{}}
	var group []home
	menuEnd := int32(0)
	for pc := range int32(len(l.Code)) {
		if !l.reached[pc] || pc < menuEnd {
			continue
		}
		in := &l.Code[pc]
		if l.Begins(pc) != ir.None || l.menus[pc] != nil || in.Op == ir.Store || in.Op == ir.StoreN {
			t.add(l.usedAt(group, pc))
			group = group[:0]
		} else {
			group = l.usedAt(group, pc)
		}
		if m := l.menus[pc]; m != nil {
			menuEnd = m.line.Await
			for i := range m.line.Options {
				t.add(l.usedBy(m, &m.parts[i]))
			}
		}
	}
	t.add(group)
	return t
}

// usedBy returns what an option reads, and what is used soon after it is picked, before the story loops.
func (l *layout) usedBy(m *menu, part *menuPart) []home {
	const reach = 100 // instructions
	var group []home
	for i, needed := range part.needs {
		for pc := m.pieces[i].start; needed && pc < m.pieces[i].end; pc++ {
			group = l.usedAt(group, pc)
		}
	}
	if part.option.Once != ir.None {
		group = append(group, home{inShared, 0, part.option.Once})
	}
	queue := []int32{part.option.PC}
	for i := 0; i < len(queue) && i < reach; i++ {
		pc := queue[i]
		if other := l.menus[pc]; other != nil && len(other.line.Options) > widelyUsed {
			continue
		}
		group = l.usedAt(group, pc)
		l.Next(pc, func(to int32, _ ir.Way) {
			if (to > pc || !l.meets[to]) && len(l.Leads[pc]) <= 1 && !slices.Contains(queue, to) {
				queue = append(queue, to)
			}
		})
	}
	return group
}

// widelyUsed is how many groups a variable may be in, and still be kept near their other members.
const widelyUsed = 8

// rankVariables puts the variables in order.
func (l *layout) rankVariables() map[home]int32 {
	t := l.findTies()
	ranks := map[home]int32{}
	left := make([]int, len(t.groups)) // by group, its members that have no rank yet
	for i, h := range t.homes {
		if len(t.groupOf[i]) > widelyUsed || len(t.groupOf[i]) == 0 && !l.isFlag(h) {
			ranks[h], t.groupOf[i] = int32(len(ranks)), nil
		}
		for _, g := range t.groupOf[i] {
			left[g]++
		}
	}
	size := slices.Clone(left)
	// opens is how many more groups are partly ranked once a variable is.
	opens := func(i int) (n int) {
		for _, g := range t.groupOf[i] {
			if left[g] == size[g] {
				n++
			}
			if left[g] == 1 {
				n--
			}
		}
		return n
	}
	queued := make([]bool, len(t.homes))
	for first := range t.homes {
		var near []int // variables that share a group with a ranked one, the newest last
		consider := func(i int) {
			if _, ranked := ranks[t.homes[i]]; !ranked && !queued[i] {
				queued[i], near = true, append(near, i)
			}
		}
		for consider(first); len(near) > 0; {
			const lookBack = 200
			best := len(near) - 1
			for j := best - 1; j >= max(0, len(near)-lookBack); j-- {
				if opens(near[j]) < opens(near[best]) {
					best = j
				}
			}
			i := near[best]
			near, ranks[t.homes[i]] = slices.Delete(near, best, best+1), int32(len(ranks))
			for _, g := range t.groupOf[i] {
				left[g]--
				for _, other := range slices.Backward(t.groups[g]) {
					consider(other)
				}
			}
		}
	}
	return ranks
}

// isFlag reports whether a variable is known to have only two values.
func (l *layout) isFlag(h home) bool {
	return h.depth == inShared && l.Variables[h.slot].Role == ir.OnceFlag
}

// rankParts gives each part of a hub the rank of its once flag, or else of the last variable that it uses.
func (l *layout) rankParts() {
	for _, m := range l.menus {
		for i := 0; m.hub && i < len(m.parts); i++ {
			part := &m.parts[i]
			part.rank = int32(len(l.ranks))
			if part.kind != picking {
				continue
			}
			if once := part.option.Once; once != ir.None {
				part.rank = l.ranks[home{inShared, 0, once}]
			} else if used := l.usedBy(m, part); len(used) > 0 {
				part.rank = l.ranks[slices.MaxFunc(used, func(a, b home) int { return int(l.ranks[a] - l.ranks[b]) })]
			} else if l.leadsToHub(part.option.PC) {
				part.rank = nothing
			}
		}
	}
}

// leadsToHub reports whether the code from an address runs straight on to a hub, and uses no variable on the way.
func (l *layout) leadsToHub(pc int32) bool {
	const reach = 100
	for range reach {
		if m := l.menus[pc]; m != nil {
			return m.hub
		}
		var next []int32
		l.Next(pc, func(to int32, _ ir.Way) { next = append(next, to) })
		if len(next) != 1 || l.usedAt(nil, pc) != nil {
			break
		}
		pc = next[0]
	}
	return false
}
