package state

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// stageLog knows who last changed each part of the stage. With it, a story that goes
// back keeps what others have done since, and a change costs no more for their histories.
type stageLog struct {
	serial uint64 // changes so far
	parts  map[stagePart]lastChanges
}

// stagePart is a field of the stage, or one actor in a field that is a list of them.
type stagePart struct {
	field int
	actor string
}

// lastChanges is the last change to a part, and the last that another writer than that one's made.
type lastChanges struct{ last, other *stageChange }

type stageChange struct {
	from, to *Stage
	by       *History // or nil
	serial   uint64
}

// note records a change.
func (l *stageLog) note(from, to *Stage, by *History) {
	l.serial++
	if l.parts == nil {
		l.parts = map[stagePart]lastChanges{}
	}
	change := &stageChange{from, to, by, l.serial}
	for part := range from.differences(to) {
		changes := l.parts[part]
		if changes.last != nil && changes.last.by != by {
			changes.other = changes.last
		}
		changes.last = change
		l.parts[part] = changes
	}
	const most = 32 * maxCast // a script may bring on new names without end
	if len(l.parts) > most {
		maps.DeleteFunc(l.parts, func(part stagePart, _ lastChanges) bool {
			return part.actor != "" && indexOf(to.Cast, part.actor) < 0 && indexOf(to.Offstage, part.actor) < 0
		})
	}
}

// over returns an earlier stage with the changes that others than h have made since a serial.
func (l *stageLog) over(earlier *Stage, since uint64, h *History) *Stage {
	var theirs []*stageChange
	for _, changes := range l.parts {
		change := changes.last
		if change.by == h {
			change = changes.other
		}
		if change != nil && change.serial > since {
			theirs = append(theirs, change)
		}
	}
	slices.SortFunc(theirs, func(a, b *stageChange) int { return cmp.Compare(a.serial, b.serial) })
	for _, change := range slices.Compact(theirs) {
		earlier = earlier.with(change.from, change.to)
	}
	return earlier
}

// differences yields the parts in which two stages differ.
func (s *Stage) differences(o *Stage) iter.Seq[stagePart] {
	return func(yield func(stagePart) bool) {
		same := s.sameFields(o)
		for field, alike := range same {
			if !alike && !yield(stagePart{field: field}) {
				return
			}
		}
		for i, lists := range [...][2][]Actor{{s.Cast, o.Cast}, {s.Offstage, o.Offstage}} {
			from, to := lists[0], lists[1]
			for j, a := range to {
				kept := j < len(from) && from[j] == a || slices.Contains(from, a)
				if !kept && !yield(stagePart{len(same) + i, a.Name}) {
					return
				}
			}
			for j, a := range from {
				stays := j < len(to) && to[j].Name == a.Name || indexOf(to, a.Name) >= 0
				if !stays && !yield(stagePart{len(same) + i, a.Name}) {
					return
				}
			}
		}
	}
}
