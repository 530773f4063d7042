package ir

import "sort"

// Deed is an assignment or a command of a node or option. After an edit, a save uses
// deeds to tell what has run and what is still to run, on whichever line it is written now.
type Deed struct {
	Node     int32
	From, To int32 // its code
	Phase    Phase
	Batch    int32  // which tag of the text, for Flowing
	Name     uint32 // a fingerprint of its command or its variable
	Words    uint32 // and of all of it
}

// DeedAt returns the deed whose code holds an address, or None.
func (p *Program) DeedAt(pc int32) int32 {
	i := sort.Search(len(p.Deeds), func(i int) bool { return p.Deeds[i].To > pc })
	if i == len(p.Deeds) || p.Deeds[i].From > pc {
		return None
	}
	return int32(i)
}

// Scope is the body of an option, or an arm of a block such as [if]. An arm
// belongs to the last node before its own that stands in the scope around it.
type Scope struct {
	Outer   int32  // as [Node.Scope]
	Option  int32  // or None for an arm
	Heading string // an arm's first line
}
