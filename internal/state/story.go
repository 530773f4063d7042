package state

import "github.com/weft/weft/internal/value"

// Wait is what a story is waiting for.
type Wait uint8

// The waits. In all but the first three, the top frame's PC is the instruction that waits.
const (
	Asked    Wait = iota // for its turn to begin, after the tick's passes
	Starting             // to be pulled for the first time
	Ready                // to be pulled; it goes on at PC
	Shown                // for the host to take an event; it goes on after PC
	Typing               // for typing to reach a tag or the end
	Sleeping             // for Left seconds
	AtLine               // for the player to advance
	AtMenu               // for a pick
	AtInput              // for text
	Ended
)

// Story is one running story.
type Story struct {
	ID     int
	Entity float64 // whose story it is, or 0
	Slots
	Frames []Frame
	Timers []Timer
	Wait   Wait
	Left   float64     // seconds: of a sleep, or spent since a line was whole
	Input  value.Value // the fields of the input that it waits at
}

// Frame is one open script or label call.
type Frame struct {
	Base
	Unit   int32
	PC     int32
	Line   int32   // the line that it is showing, or -1
	Typed  float64 // how much of that line's typing time has passed, from 0 to 1
	Cut    bool    // the player finished that line early
	Shares bool    // a call to a label: its locals are its caller's
	Lost   bool    // an edit removed the call that it waits at, and PC is where it goes on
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
	s.ID, s.Entity, s.Wait, s.Left, s.Input = from.ID, from.Entity, from.Wait, from.Left, from.Input
	s.N = append(s.N[:0], from.N...)
	s.Frames = append(s.Frames[:0], from.Frames...)
	s.Timers = append(s.Timers[:0], from.Timers...)
}
