package ir

// The X of a JoinNext that joins, which says how the two lines are parted.
const (
	JoinSpaced = 1 + iota
	JoinTight  // by a space only if one is written beside another join, or starts a wording
)
