// Package event is what a game tells its host.
//
// Package weft declares Event, Line and Option again, field for field, and its
// comments are their reference. A test there holds the two alike, which lets an
// event reach the host without being copied. So a new field goes in both.
package event

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// Kind says what an event tells, and so which of its fields are set.
type Kind uint8

// The kinds of event.
const (
	StoryStart Kind = iota + 1
	StoryEnd
	ScriptStart
	ScriptEnd
	LineShown
	LineResumed
	Choices
	Chose
	Command
	Wait
	Timeout
	Change
	Log
	Action
	SceneStart
	Warning
	Error
	Hurry
	Cancel
)

var kindNames = [...]string{
	"", "story_start", "story_end", "script_start", "script_end", "line", "resume", "choices", "chose", "command",
	"wait", "timeout", "change", "log", "action", "scene", "warning", "error", "hurry", "cancel",
}

func (k Kind) String() string { return kindNames[k] }

// Entity is a handle to an entity, or 0 for none.
type Entity uint64

// Event is something that the host should know of. It is valid until the next event is pulled.
type Event struct {
	Kind  Kind
	Phase ir.Phase
	Again bool
	Story int
	Owner Entity
	Line

	Script, Node string
	Options      []Option
	Name         string
	Args         value.Value
	Hold         int
	Index        int
	At           int
	Seconds      float64
	Scope        string
	Entity       string
	Tick         int
	Problem      *diag.Diagnostic
}

// Line is a line of a story, ready to show.
type Line = struct {
	Speaker   string
	Text      string
	Spans     []text.Span
	Character string
	Title     string
	Portrait  string
	Blocks    []string
	Picked    bool
	Joined    bool
	Tags      []string
}

// Option is a choice on offer.
type Option = struct {
	Text    string
	Spans   []text.Span
	Enabled bool
	Node    string
	Input   string
	Value   value.Value
	Choices []string
	Reason  string
	Spoken  bool
	Tags    []string
}

// Clone returns a copy that the game does not reuse.
func (e *Event) Clone() *Event {
	c := *e
	c.Line, c.Options = CloneLine(e.Line), CloneOptions(e.Options)
	return &c
}

// CloneLine returns a copy of a line that shares no slice with it.
func CloneLine(line Line) Line {
	line.Spans, line.Blocks = slices.Clone(line.Spans), slices.Clone(line.Blocks)
	return line
}

// CloneOptions does the same for options.
func CloneOptions(options []Option) []Option {
	options = slices.Clone(options)
	for i := range options {
		o := &options[i]
		o.Spans, o.Choices = slices.Clone(o.Spans), slices.Clone(o.Choices)
	}
	return options
}
