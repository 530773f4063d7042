package state

// Skip is code that a story passes over the next time that it gets there. A load
// leaves one where an edit has put something that has already run ahead of the story.
type Skip struct {
	From, To int32
	Depth    int32 // it belongs to the frame that has so many open with it
	Since    int32 // and lapses once that frame waits anywhere but between this address and From
}
