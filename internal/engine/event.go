package engine

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// Kind says what an event tells, and so which of its fields are set.
type Kind uint8

// The kinds of event.
const (
	StoryStart  Kind = iota + 1 // Story
	StoryEnd                    // Story
	ScriptStart                 // Script
	ScriptEnd                   // Script
	LineShown                   // Line, Script, Node, Again
	LineResumed                 // the same: a call in mid-line has returned, and the line goes on
	Choices                     // Options
	Chose                       // Index
	Command                     // Name, Args, Phase, At, Again
	Wait                        // Seconds
	Timeout                     // Name: a timer ran out, and the story leaves where it was
	Change                      // Name, Args (the new value), Scope
	Log                         // Text, Entity, Tick
	Action                      // Name, Args, Entity, Tick
	SceneStart                  // Name
	Warning                     // Problem, and for a graph Entity and Tick
	Error                       // the same
)

func (k Kind) String() string {
	return [...]string{
		"", "story_start", "story_end", "script_start", "script_end", "line", "resume", "choices", "chose", "command",
		"wait", "timeout", "change", "log", "action", "scene", "warning", "error",
	}[k]
}

// Event is something that the host should know of. It is valid until the next event is pulled.
type Event struct {
	Kind  Kind
	Phase ir.Phase
	Again bool // the line or input is shown again, after a load, a rollback or a change
	Story int  // the ID of the story that it comes from, or 0
	Line

	Script, Node string
	Options      []Option
	Name         string // of a command, verb, timer, variable or scene
	Args         value.Value
	Index        int // of the option that was picked, from 0
	At           int // for a mid-line command, the grapheme clusters before it
	Seconds      float64
	Scope        string // of a variable: "global", "local", or its character or data asset
	Entity       string // by name
	Tick         int
	Problem      *diag.Diagnostic
}

// Line is a line of a story, ready to show. Its strings are plain text, never markup.
type Line struct {
	Speaker   string // the display name; empty for narration
	Text      string
	Spans     []text.Span // styles of Text
	Character string      // the speaker's id in weft.json, or path in StoryFlow
	Title     string      // StoryFlow's
	Portrait  string      // StoryFlow's, as a path from the project root
	Blocks    []string    // StoryFlow's further paragraphs
	Picked    bool        // in the backlog: this is an option that the player picked
}

// Option is a choice on offer.
type Option struct {
	Text    string
	Spans   []text.Span
	Enabled bool
	Node    string
	Input   string      // for a StoryFlow input option, its type: string, integer, float, boolean or enum
	Value   value.Value // and what it holds
}

// emit queues an event for the caller to fill in.
func (g *Game) emit(kind Kind, story int) *Event {
	if n := len(g.queue); n < cap(g.queue) {
		g.queue = g.queue[:n+1]
		g.queue[n] = Event{}
	} else {
		g.queue = append(g.queue, Event{})
	}
	e := &g.queue[len(g.queue)-1]
	e.Kind, e.Story, e.Tick = kind, story, g.world.Tick
	return e
}

// report queues a problem.
func (g *Game) report(d *diag.Diagnostic, story int) *Event {
	kind := Warning
	if d.Severity == diag.Error {
		kind = Error
	}
	e := g.emit(kind, story)
	e.Problem, e.Script, e.Node = d, d.Script, d.Node
	return e
}

// Next runs the stories until there is an event, and returns it. It returns nil
// when every story is waiting. Nothing runs ahead of the event that it returns.
func (g *Game) Next() *Event {
	for g.head == len(g.queue) {
		if g.depth > 0 {
			return nil
		}
		g.queue, g.head = g.queue[:0], 0
		if !g.stepStories() {
			return nil
		}
	}
	g.head++
	return &g.queue[g.head-1]
}

// stepStories lets the first story that can go on do so, and reports whether one could.
func (g *Game) stepStories() bool {
	for range g.stories {
		if g.turn >= len(g.stories) {
			g.turn = 0
		}
		if g.stories[g.turn].step() {
			if g.later != nil {
				g.runLater()
			}
			return true
		}
		g.turn++
	}
	g.turn = 0
	return false
}
