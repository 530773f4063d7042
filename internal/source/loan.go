package source

import "sync"

// slabSize is how many values a parser makes room for at a time.
const slabSize = 1024

type slab [slabSize]JSON

// slabs keeps those of the loans that have ended, cleared.
var slabs = sync.Pool{New: func() any { return new(slab) }}

// Loan is the memory of a document that is read once and dropped, as a save is. Its zero value is ready.
type Loan struct{ slabs []*slab }

func (l *Loan) borrow() []JSON {
	s := slabs.Get().(*slab)
	l.slabs = append(l.slabs, s)
	return s[:]
}

// End gives the memory back. No [JSON] of the document may be used again, though its strings and values may.
func (l *Loan) End() {
	for _, s := range l.slabs {
		clear(s[:])
		slabs.Put(s)
	}
	l.slabs = nil
}
