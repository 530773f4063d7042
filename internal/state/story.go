package state

import "github.com/weft/weft/internal/value"

// Wait is what a story is waiting for. From Shown to AtInput it is what the kind of its site says,
// kept here so that no pull has to look the site up. A save holds only the site.
type Wait uint8

// The waits.
const (
	Asked    Wait = iota // for its turn to begin, after the tick's passes
	Starting             // to be pulled for the first time
	Ready                // to be pulled; it goes on at PC
	Shown                // for the host to take an event; it goes on after PC
	Typing               // for typing to reach a tag or the end
	Sleeping             // for Left seconds
	Acting               // for the game to finish a held action
	AtLine               // for the player to advance
	AtMenu               // for a pick
	AtInput              // for text
	Ended
)

// Begun reports whether the host has been told that the story started.
func (w Wait) Begun() bool { return w != Asked && w != Starting }

// ForPlayer reports whether the wait is one that the player answers.
func (w Wait) ForPlayer() bool { return AtLine <= w && w <= AtInput }

// Story is one running story.
type Story struct {
	Slots
	Frames []Frame
	Timers []Timer
	Standing
	notes *notes // nil until one is set, since each checkpoint has a Story
}

// Standing is the part of a story that is copied by assignment. A value in it is frozen.
type Standing struct {
	ID     int
	Entity float64 // its owner, or 0
	Wait   Wait
	Left   float64     // seconds: of a sleep, or spent since a line was whole
	Input  value.Value // the fields of the input or held action that it waits at; for a story that is asked for, its target
	Hold   int         // the number of that action
	Skips  []Skip      // replaced, never changed
}

// Frame is one open script or label call.
type Frame struct {
	Base
	Unit int32
	PC   int32
	Showing
	Shares bool // a call to a label: its locals are its caller's
	Lost   bool // an edit removed the call that it waits at, and PC is where it goes on
}

// Showing is the line that a frame shows, and where that is in its life.
type Showing struct {
	Typed float64 // how much of the line's typing time has passed, from 0 to 1
	Line  int32   // or -1
	Life  Life
}

// NoLine is the Showing of a frame between lines.
var NoLine = Showing{Line: -1}

// Life is a stage in the life of a line. A line is Open when it is shown, and Gone
// once it is answered or jumped away from. The stages between may be passed over.
type Life uint8

// The stages.
const (
	Gone      Life = iota
	Open           // it is typed at its own pace, and its waits take their time
	Hurried        // it is whole, and the waits in it pass at once
	Clicked        // likewise, and further clicks are taken for that same one until the story gets to the line's end
	Dismissed      // likewise, and the click came when it was whole, so the story does not wait at its end
	Leaving        // it was the last thing that the player answered, and its exit delay is not over
)

// OnShow reports whether the line is before the player.
func (s *Showing) OnShow() bool { return Open <= s.Life && s.Life <= Dismissed }

// IsHurried reports whether the player has cut the line short.
func (s *Showing) IsHurried() bool { return Hurried <= s.Life && s.Life <= Dismissed }

// Recall makes a line that was dismissed wait for the player after all.
func (s *Showing) Recall() {
	if s.Life == Dismissed {
		s.Life = Clicked
	}
}

// Timer is a countdown that a story started.
type Timer struct {
	ID     string
	Target string
	Left   float64
	Unit   int32 // the script that names the target
	Depth  int32 // frames open when it started, or 0 once that call has returned
	Paused bool
}

// Top returns the innermost frame.
func (s *Story) Top() *Frame { return &s.Frames[len(s.Frames)-1] }

// copyFrom copies everything but the tagged slots, whose maps need a decision.
func (s *Story) copyFrom(from *Story) {
	s.Standing = from.Standing
	s.copyNotes(from)
	s.N = append(s.N[:0], from.N...)
	s.Frames = append(s.Frames[:0], from.Frames...)
	s.Timers = s.Timers[:0]
	if len(from.Timers) > 0 {
		s.Timers = append(s.Timers, from.Timers...)
	}
}
