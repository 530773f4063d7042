package state

import (
	"slices"

	"github.com/weft/weft/internal/value"
)

// ring keeps the last items pushed, and reuses the storage of those it drops.
type ring[T any] struct {
	items []T
	first int
	count int
}

// Len returns the number of items kept.
func (r *ring[T]) Len() int { return r.count }

// At returns item i, oldest first.
func (r *ring[T]) At(i int) *T {
	i += r.first
	if i >= len(r.items) {
		i -= len(r.items)
	}
	return &r.items[i]
}

// push returns a place for a new item, with whatever it last held.
func (r *ring[T]) push(limit int) *T {
	switch {
	case r.count < len(r.items):
		r.count++
	case len(r.items) < limit: // first is still 0: it moves only once the ring is full
		if len(r.items) == cap(r.items) {
			r.reserve(min(limit, 2*len(r.items)+1))
		}
		r.items = r.items[:len(r.items)+1]
		r.count++
	default:
		r.first++
		if r.first == len(r.items) {
			r.first = 0
		}
	}
	return r.At(r.count - 1)
}

// reserve makes room for exactly so many items. Append would go past the limit, and the ring would keep that.
func (r *ring[T]) reserve(size int) {
	if size > cap(r.items) {
		r.items = append(make([]T, 0, size), r.items...)
	}
}

// Joint is how a line meets the one before it. Saves have these numbers.
type Joint uint8

// The joints.
const (
	Apart  Joint = iota
	Joined       // it continues that line
	Spaced       // likewise, after a space
)

// Said is a line of the backlog, or the option that was picked.
type Said struct {
	Line   int32 // -1 if an edit removed it
	Option int32 // -1 for the line itself
	Story  int32
	Joint  Joint
	Serial uint64
	Args   []value.Value // for a removed line, its speaker and text
}

// Backlog is the lines shown last.
type Backlog struct {
	ring[Said]
	Limit  int
	Serial uint64 // entries so far
}

// Reserve makes room for so many entries, or for as many as the limit allows.
func (b *Backlog) Reserve(entries int) { b.reserve(min(entries, b.Limit)) }

// Add returns a new entry, with no arguments yet.
func (b *Backlog) Add(story int, line, option int32) *Said {
	b.Serial++
	s := b.push(b.Limit)
	s.Line, s.Option, s.Story, s.Serial, s.Args = line, option, int32(story), b.Serial, s.Args[:0]
	s.Joint = Apart
	return s
}

// Since returns how many of the entries came after the backlog had a serial.
func (b *Backlog) Since(serial uint64) int {
	n := 0
	for n < b.count && b.At(b.count-1-n).Serial > serial {
		n++
	}
	return n
}

// Unsay removes what a story has said since the backlog had that serial.
func (b *Backlog) Unsay(story int, serial uint64) {
	from := b.count
	for from > 0 && b.At(from-1).Serial > serial {
		from--
	}
	kept := from
	for i := from; i < b.count; i++ {
		if int(b.At(i).Story) != story {
			*b.At(kept), *b.At(i) = *b.At(i), *b.At(kept)
			kept++
		}
	}
	b.count = kept
}

func (b *Backlog) copyFrom(from *Backlog) {
	if from.count == 0 {
		*b = Backlog{Limit: from.Limit}
		return
	}
	if len(b.items) == len(from.items) { // as when a game is restored again and again
		for i, said := range from.items {
			said.Args = append(b.items[i].Args[:0], said.Args...)
			b.items[i] = said
		}
		b.first, b.count, b.Limit, b.Serial = from.first, from.count, from.Limit, from.Serial
		return
	}
	*b = Backlog{ring[Said]{slices.Clone(from.items), from.first, from.count}, from.Limit, from.Serial}
	total := 0
	for i := range b.items {
		total += len(b.items[i].Args)
	}
	args := make([]value.Value, 0, total)
	for i := range b.items {
		start := len(args)
		args = append(args, b.items[i].Args...)
		b.items[i].Args = args[start:len(args):len(args)]
	}
}
