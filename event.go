package weft

import "github.com/weft/weft/internal/event"

// The engine fills structs of its own that have these same fields: see twin.go. Those that
// are declared with an equals sign are the very same types, and the compiler holds them alike.

// Event is something that the host should know of. Its Kind says which fields are set.
// The game reuses it and its slices, and they must not be changed: [Event.Clone] makes one to keep.
type Event struct {
	Kind  EventKind
	Phase Phase  // of a command or a wait
	Again bool   // the line, menu, input or held action is told again, after a load, a rollback or a change
	Story int    // the ID of the story that it comes from, or 0
	Owner Entity // the entity whose story or graph it comes from, or 0
	Line

	Script, Node string   // where it comes from
	Options      []Option // of a menu
	Name         string   // of a command, verb, timer, variable or scene
	Args         Value    // a command's or action's fields, as an object; a variable's new value
	Hold         int      // the number of a held action, for [Game.Finish]; 0 if the story does not wait
	Index        int      // of the option that was picked, from 0
	At           int      // for a command in mid-line, the grapheme clusters before it
	Seconds      float64  // of a wait
	Scope        string   // of a variable: "global", "local", or its character or data asset
	Entity       string   // the name of the Owner of an action, log or problem
	Tick         int      // the world's ticks so far
	Problem      *Diagnostic
}

// IsInput reports whether the event is the command that asks the player for text. [Story.Input] has the question.
func (e *Event) IsInput() bool { return e.Kind == EventCommand && e.Name == "input" }

// Clone returns a copy that the game does not reuse.
func (e *Event) Clone() *Event { return publicEvent(e.core().Clone()) }

// Line is a line of a story, ready to show. Its strings are plain text, never markup.
type Line = struct {
	Speaker   string // the display name; empty for narration
	Text      string
	Spans     []Span   // styles of Text
	Character string   // the speaker's id in weft.json, or path in StoryFlow
	Title     string   // StoryFlow's
	Portrait  string   // StoryFlow's, as a path from the project root
	Blocks    []string // StoryFlow's further paragraphs
	Picked    bool     // in the backlog: this is an option that the player picked
	// Joined says that it continues the line before, in the same box. Text is then only what it adds,
	// with any space that parts the two. [Story.Earlier] gives what is in the box before it.
	Joined bool
	Tags   []string // what its [tag]s hold
}

// Option is a choice on offer.
type Option struct {
	Text    string
	Spans   []Span // styles of Text
	Enabled bool
	Node    string
	Input   string   // for a StoryFlow input option, its type: string, integer, float, boolean or enum
	Value   Value    // what that option holds
	Choices []string // the values that it may take, for an enum
	Reason  string   // why it is disabled, if it is and the script says
	Spoken  bool     // a line says it once it is picked, so the backlog has that line and not the pick
	Tags    []string // what its [tag]s hold
}

// Span is a styled stretch of a line's or option's text. Spans are in order and do not overlap.
type Span = struct {
	Start, End   int // byte offsets
	Bold, Italic bool
	Color        string  // as the writer gave it
	Ruby         string  // the reading shown above the stretch
	Styles       []Style // the game's own, outermost first
}

// Style is a use of one of the game's own styles, such as {@wave=2}.
type Style = struct {
	Name    string
	Setting string // what follows the =, or ""
}

// Stage is what the commands so far have left on screen and playing.
type Stage struct {
	Background  string  // the name of a picture, or a colour
	Cast        []Actor // in the order they came on
	Picture     string  // covers the background and the cast
	Music       Sound
	Ambient     Sound
	Audio       Sound  // StoryFlow's one dialogue channel
	Layout      string // empty for the project's; see [Game.Layout]
	ChoiceStyle string
	Dark        bool // between a fade_out and the next fade_in

	Offstage  []Actor // characters of layers who have left, and will come back in them
	PageStart uint64  // how many lines and picks had been shown when the page was last cleared; see [Game.Page]
}

// Actor is a character on the stage.
type Actor = struct {
	Name, Expression string
	At               string // a place's name, or a number from 0 to 1

	Body, Outfit, Face, Accessory string // layers, from back to front; empty for none

	Y     float64 // above the bottom edge, as a share of the stage's height
	Scale float64 // 0 for the usual size
	Z     float64 // higher is in front
	Flip  bool
}

// Sound is a clip that is playing. Its name is empty for silence.
type Sound = struct {
	Name   string
	Volume float64
	Loop   bool
}

// EventKind says what an [Event] tells, and so which of its fields are set.
type EventKind uint8

// String returns a word for the kind, for logs, such as "line".
func (k EventKind) String() string { return event.Kind(k).String() }

// The kinds of event, with the fields that each sets. Every event of a story has Story and Owner.
const (
	EventStoryStart  EventKind = EventKind(event.StoryStart)
	EventStoryEnd    EventKind = EventKind(event.StoryEnd)
	EventScriptStart EventKind = EventKind(event.ScriptStart) // Script
	EventScriptEnd   EventKind = EventKind(event.ScriptEnd)   // Script
	EventLine        EventKind = EventKind(event.LineShown)   // Line, Script, Node, Again
	EventResume      EventKind = EventKind(event.LineResumed) // the same: a call in mid-line has returned, and the line goes on
	EventChoices     EventKind = EventKind(event.Choices)     // Options; Again if the open menu has changed, and no Options if that has closed it
	EventChose       EventKind = EventKind(event.Chose)       // Index
	EventCommand     EventKind = EventKind(event.Command)     // Name, Args, Phase, At, Hold, Again
	EventHurry       EventKind = EventKind(event.Hurry)       // Name, Args, Hold: the player wants a held action over
	EventCancel      EventKind = EventKind(event.Cancel)      // the same: the story no longer waits for it
	EventWait        EventKind = EventKind(event.Wait)        // Seconds, Phase
	EventTimeout     EventKind = EventKind(event.Timeout)     // Name: a timer ran out
	EventChange      EventKind = EventKind(event.Change)      // Name, Args, Scope; only with Options.Changes
	EventLog         EventKind = EventKind(event.Log)         // Text, Entity
	EventAction      EventKind = EventKind(event.Action)      // Name, Args, Entity: a graph's call of a presented verb
	EventScene       EventKind = EventKind(event.SceneStart)  // Name
	EventWarning     EventKind = EventKind(event.Warning)     // Problem, Entity
	EventError       EventKind = EventKind(event.Error)       // the same
)
