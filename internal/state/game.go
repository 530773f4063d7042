// Package state is everything about a game that changes, as plain data.
// It holds no goroutine and no closure, so copying it is a snapshot and naming it is a save.
package state

import (
	"maps"
	"math"
	"slices"

	"github.com/weft/weft/internal/value"
)

// Game is the state that stories share, and the stories.
type Game struct {
	Shared  []value.Value // globals, once flags, characters and data assets
	Visits  []uint32      // of labels and scripts
	Extra   Names         // globals that no script names, whose slots follow the program's
	Lasting []int32       // the slots that rollback leaves alone, in order; never changed
	Stage   *Stage        // replaced, never changed
	Random  Random
	Stories []*Story
	Started int         // stories so far, which numbers them
	Holds   int         // held actions so far, likewise
	Played  float64     // seconds that the host has supplied
	Host    value.Value // what the host keeps in saves
	Aside   string      // saved state that has no home in this project, as package save keeps it
	Backlog Backlog
	Warned  Warnings

	// Writes counts the changes to shared slots and visit counts, so that a reader can tell that there were none.
	Writes uint64
	// Writer is the history of the story that is running, if it keeps one.
	Writer *History
	// Histories is that of every story that keeps one.
	Histories []*History
	staging   stageLog
}

// Set writes a shared slot, so that it can be rolled back.
func (g *Game) Set(slot int32, v value.Value) {
	g.Touch(slot)
	g.Shared[slot] = v
}

// Touch notes that a shared slot is about to change.
func (g *Game) Touch(slot int32) {
	if g.Lasting != nil && g.lasts(slot) {
		g.Writes++
		return
	}
	g.touch(place(2*slot), g.Shared[slot])
}

func (g *Game) lasts(slot int32) bool {
	_, found := slices.BinarySearch(g.Lasting, slot)
	return found
}

// Visited returns a visit count as scripts see it.
func (g *Game) Visited(count int32) value.Value { return value.OfNumber(float64(g.Visits[count])) }

// SetVisits writes a visit count, so that it can be rolled back.
func (g *Game) SetVisits(count int32, n uint32) {
	g.touch(place(2*count+1), g.Visited(count))
	g.Visits[count] = n
}

// place numbers the shared slots, which are even, and the visit counts in one series.
type place int32

func (g *Game) touch(p place, old value.Value) {
	g.Writes++
	for _, h := range g.Histories {
		if h == g.Writer {
			h.note(p, old)
		} else {
			h.overwritten(p)
		}
	}
}

// exchange puts v in a place, and returns what was there.
func (g *Game) exchange(p place, v value.Value) (old value.Value) {
	i := int32(p / 2)
	if p%2 == 0 {
		old, g.Shared[i] = g.Shared[i], v
	} else {
		old, g.Visits[i] = g.Visited(i), uint32(v.Float())
	}
	return old
}

// SetStage replaces the stage, so that it can be rolled back.
func (g *Game) SetStage(s *Stage) {
	others := len(g.Histories)
	if g.Writer != nil {
		g.Writer.noteStage(g)
		others--
	}
	if others > 0 {
		g.staging.note(g.Stage, s, g.Writer)
	}
	g.Stage = s
}

// CopyFrom makes g a copy of from that shares nothing that can change, reusing its storage.
// Histories are not copied, and the backlog is only if asked.
func (g *Game) CopyFrom(from *Game, backlog bool) {
	var c value.Cloner
	g.Shared, g.Visits = c.Slice(g.Shared, from.Shared), append(g.Visits[:0], from.Visits...)
	g.Extra.CopyFrom(&from.Extra)
	g.Played, g.staging = from.Played, stageLog{}
	g.Lasting = from.Lasting
	g.Stage, g.Random, g.Started, g.Holds, g.Host = from.Stage, from.Random, from.Started, from.Holds, from.Host
	g.Aside = from.Aside
	g.Warned, g.Writer, g.Histories = maps.Clone(from.Warned), nil, g.Histories[:0]
	g.Stories = slices.Grow(g.Stories[:0], len(from.Stories))[:len(from.Stories)]
	for i, s := range from.Stories {
		if g.Stories[i] == nil {
			g.Stories[i] = new(Story)
		}
		g.Stories[i].copyFrom(s)
		g.Stories[i].V = c.Slice(g.Stories[i].V, s.V)
	}
	if backlog {
		g.Backlog.copyFrom(&from.Backlog)
	}
}

// Names is an ordered table of names that are only known at run time.
type Names struct {
	List  []string
	index map[string]int32
}

// Find returns the position of a name.
func (n *Names) Find(name string) (int32, bool) {
	i, ok := n.index[name]
	return i, ok
}

// Add appends a name that the table lacks.
func (n *Names) Add(name string) {
	if n.index == nil {
		n.index = map[string]int32{}
	}
	n.index[name] = int32(len(n.List))
	n.List = append(n.List, name)
}

// CopyFrom makes n a copy of from.
func (n *Names) CopyFrom(from *Names) {
	n.List, n.index = append(n.List[:0], from.List...), maps.Clone(from.index)
}

// Slots is the storage of frames: bare bits, and tagged values.
type Slots struct {
	N []uint64
	V []value.Value
}

// Base is where a frame begins in each bank.
type Base struct{ N, V int32 }

// Pack returns the base as a slot holds it. It is never 0.
func (b Base) Pack() uint64 { return uint64(b.N) | uint64(b.V+1)<<32 }

// Unpack undoes [Base.Pack].
func Unpack(bits uint64) Base { return Base{int32(uint32(bits)), int32(bits>>32) - 1} }

// Push adds a frame with these contents.
func (s *Slots) Push(n []uint64, v []value.Value) Base {
	base := Base{int32(len(s.N)), int32(len(s.V))}
	s.N, s.V = append(s.N, n...), append(s.V, v...)
	for i, val := range v {
		if val.Kind() == value.Map {
			s.V[int(base.V)+i] = value.Copy(val)
		}
	}
	return base
}

// Get returns a slot of the frame at base.
func (s *Slots) Get(base Base, index int32, kind value.Kind) value.Value {
	if kind.Unboxed() {
		return value.FromBits(kind, s.N[base.N+index])
	}
	return s.V[base.V+index]
}

// Put writes v, converted, to a slot of the frame at base.
func (s *Slots) Put(base Base, index int32, kind value.Kind, v value.Value) {
	v = value.Convert(v, kind)
	if kind.Unboxed() {
		s.N[base.N+index] = value.Bits(v)
	} else {
		s.V[base.V+index] = v
	}
}

// Cells is the part of the world that opcodes touch directly.
type Cells struct {
	// Columns holds numeric fields by literal path and entity row, with every bit
	// inverted. Zero, or a row past the end, means that the field is not here.
	Columns [][]uint64
	Keys    []uint8 // state bits, by the program's key numbers and then by name
	// Hosted is like Columns, for the numbers that the host has bound. It is nil if there are none.
	Hosted [][]Number
}

// Number is a numeric field of the host's own data.
type Number interface {
	Load() float64
	// Store writes a finite number, and reports whether the field can hold it.
	Store(float64) bool
}

// HostedAt returns the bound number in a column and row, or nil. Either may be negative.
func (c *Cells) HostedAt(column, row int32) Number {
	if uint(column) >= uint(len(c.Hosted)) || uint(row) >= uint(len(c.Hosted[column])) {
		return nil
	}
	return c.Hosted[column][row]
}

// Finite reports whether a field can hold a number, as JSON can.
func Finite(f float64) bool { return !math.IsNaN(f * 0) }

// Cell returns a number as a field holds it: -0 becomes 0, as it does on its way through text.
func Cell(f float64) float64 { return f + 0 }

// Random is a seeded stream of random numbers: SplitMix64, whose whole state is one word.
type Random uint64

// After returns the stream as it is so many draws later.
func (r Random) After(draws int) Random { return r + Random(draws)*0x9E3779B97F4A7C15 }

// Next returns 64 random bits.
func (r *Random) Next() uint64 {
	*r = r.After(1)
	z := uint64(*r)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Float returns a number from 0 up to 1.
func (r *Random) Float() float64 { return float64(r.Next()>>11) / (1 << 53) }

// Between returns a number from low up to high.
func (r *Random) Between(low, high float64) float64 { return low + float64(r.Float()*(high-low)) }
