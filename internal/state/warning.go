package state

import (
	"cmp"
	"maps"
	"slices"

	"github.com/weft/weft/internal/diag"
)

// Warning identifies a problem that is reported only once.
type Warning struct {
	Code         diag.Code
	Script, Node string
}

// Warnings is a set of those that have been reported. Its zero value is empty.
type Warnings map[Warning]bool

// Add reports whether w is new.
func (set *Warnings) Add(w Warning) bool {
	if (*set)[w] {
		return false
	}
	if *set == nil {
		*set = Warnings{}
	}
	(*set)[w] = true
	return true
}

// Keep forgets the warnings that keep rejects.
func (set *Warnings) Keep(keep func(Warning) bool) {
	maps.DeleteFunc(*set, func(w Warning, _ bool) bool { return !keep(w) })
}

// Sorted returns the warnings in a fixed order.
func (set *Warnings) Sorted() []*Warning {
	var all []*Warning
	for w := range *set {
		all = append(all, &w)
	}
	slices.SortStableFunc(all, func(a, b *Warning) int {
		return cmp.Or(cmp.Compare(a.Script, b.Script), cmp.Compare(a.Node, b.Node), cmp.Compare(a.Code, b.Code))
	})
	return all
}
