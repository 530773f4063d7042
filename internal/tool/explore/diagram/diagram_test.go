package diagram

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const levels, values = 4, 3

type point [levels]int32

// plain is a set as a list of its states.
type plain map[point]bool

func (t *Store) of(p plain) Set {
	var all []Set
	for state := range p {
		var changes []Change
		for level, v := range state {
			changes = append(changes, Change{int32(level), Any, v})
		}
		all = append(all, t.Image(Rest, t.Rule(changes)))
	}
	return t.UnionAll(all)
}

func (t *Store) states(s Set) float64 {
	n, _ := t.Count(s)
	return n
}

func (p plain) where(keep func(point) bool) plain {
	out := plain{}
	for state := range p {
		if keep(state) {
			out[state] = true
		}
	}
	return out
}

func someSet(r *rand.Rand) plain {
	p := plain{}
	for range r.IntN(40) {
		var state point
		for level := range state {
			state[level] = r.Int32N(values) * r.Int32N(2)
		}
		p[state] = true
	}
	return p
}

func successors(state point, rules [][]Change) []point {
	var all []point
	for _, rule := range rules {
		next, matches := state, true
		for _, c := range rule {
			matches = matches && (c.From == Any || c.From == state[c.Level])
			if c.To != Any {
				next[c.Level] = c.To
			}
		}
		if matches {
			all = append(all, next)
		}
	}
	return all
}

func TestOperationsAgreeWithListsOfStates(t *testing.T) {
	store := New()
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 0))
		a, b := someSet(r), someSet(r)
		rules, relation := make([][]Change, r.IntN(4)), Empty
		for i := range rules {
			for _, level := range r.Perm(levels)[:r.IntN(levels)] {
				rules[i] = append(rules[i], Change{int32(level), r.Int32N(values+1) - 1, r.Int32N(values+1) - 1})
			}
			relation = store.Union(relation, store.Rule(rules[i]))
		}
		x, y := store.of(a), store.of(b)
		if seed%3 == 0 {
			store.Collect(func(visit func(*Set)) { visit(&x); visit(&y); visit(&relation) })
		}
		both, next := b.where(func(point) bool { return true }), plain{}
		var third []uint32
		for state := range a {
			both[state], third = true, append(third, uint32(state[2]))
			for _, to := range successors(state, rules) {
				next[to] = true
			}
		}
		for name, c := range map[string]struct {
			got  Set
			want plain
		}{
			"Union":     {store.Union(x, y), both},
			"Intersect": {store.Intersect(x, y), a.where(func(p point) bool { return b[p] })},
			"Minus":     {store.Minus(x, y), a.where(func(p point) bool { return !b[p] })},
			"Image":     {store.Image(x, relation), next},
			"Without":   {store.Without(x, relation), a.where(func(p point) bool { return successors(p, rules) == nil })},
			"Sources": {store.Sources(x, relation, y), a.where(func(p point) bool {
				return slices.ContainsFunc(successors(p, rules), func(to point) bool { return b[to] })
			})},
		} {
			if c.got != store.of(c.want) || store.states(c.got) != float64(len(c.want)) {
				t.Fatalf("seed %d: %s is wrong", seed, name)
			}
		}
		third = slices.Compact(slices.Sorted(slices.Values(third)))
		if !slices.Equal(store.Values(x, 2), third) {
			t.Fatalf("seed %d: the values are wrong", seed)
		}
		if first := store.First(x); store.Meets(x, relation) != (len(next) > 0) || store.Minus(first, x) != Empty || store.states(first) != float64(min(1, len(a))) {
			t.Fatalf("seed %d: Meets or First is wrong", seed)
		}
	}
}
