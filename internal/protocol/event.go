package protocol

// EventKind says what an event tells, and so which of its fields are there.
type EventKind string

// The kinds of event.
const (
	EventStoryStart  EventKind = "story_start"
	EventStoryEnd    EventKind = "story_end"
	EventScriptStart EventKind = "script_start"
	EventScriptEnd   EventKind = "script_end"
	EventLine        EventKind = "line"
	EventResume      EventKind = "resume"
	EventChoices     EventKind = "choices"
	EventChose       EventKind = "chose"
	EventCommand     EventKind = "command"
	EventHurry       EventKind = "hurry"
	EventCancel      EventKind = "cancel"
	EventWait        EventKind = "wait"
	EventTimeout     EventKind = "timeout"
	EventChange      EventKind = "change"
	EventLog         EventKind = "log"
	EventAction      EventKind = "action"
	EventScene       EventKind = "scene"
	EventWarning     EventKind = "warning"
	EventError       EventKind = "error"
)

// Event is something that the host should know of.
type Event struct {
	Kind    EventKind
	Story   int    // the number of the story that it comes from, or 0
	Owner   Entity `json:",omitempty"` // the entity whose story or graph it comes from
	Script  string `kinds:"script_start,script_end,line,resume"`
	Node    string `kinds:"line,resume"`
	Line    `kinds:"line,resume"`
	Again   bool     `kinds:"line,resume,choices,command" json:",omitempty"` // it is told again, after a load, a rollback or a change
	Options []Option `kinds:"choices"`
	Index   int      `kinds:"chose"`                                            // of the option that was picked, from 0
	Name    string   `kinds:"command,hurry,cancel,timeout,change,action,scene"` // of a command, timer, variable, verb or scene
	Args    Value    `kinds:"command,hurry,cancel,action"`                      // an object
	Hold    int      `kinds:"command,hurry,cancel"`                             // the number of an action that the story waits for; else 0
	Phase   Phase    `kinds:"command"`
	At      int      `kinds:"command" json:",omitempty"` // for a command in mid-line, the characters before it
	Input   *Input   `kinds:"command" json:",omitempty"` // given if the story now waits for an answer
	Seconds float64  `kinds:"wait"`
	Scope   string   `kinds:"change"` // "global", "local", or a character or data asset
	Value   Value    `kinds:"change"`
	Message string   `kinds:"log"`
	Entity  string   `kinds:"log,action,warning,error"` // its name
	Tick    int      `kinds:"log,action,warning,error"`
	Problem Problem  `kinds:"warning,error"`
}

// Phase is the part of a line's life in which a command runs.
type Phase string

// The phases.
const (
	PhaseEnter  Phase = "enter"
	PhaseFlow   Phase = "flow"
	PhaseChoice Phase = "choice"
	PhaseExit   Phase = "exit"
	PhaseDelay  Phase = "delay"
)

// Line is a line of a story, ready to show. Its strings are plain text, never markup.
type Line struct {
	Speaker   string // the name to show; empty for narration
	Text      string
	Runs      []Run    `json:",omitempty"` // the same text in stretches, if it has styles
	Character string   `json:",omitempty"` // the speaker's id in weft.json, or path in StoryFlow
	Title     string   `json:",omitempty"` // StoryFlow's
	Portrait  string   `json:",omitempty"` // StoryFlow's, as a path from the project's root
	Blocks    []string `json:",omitempty"` // StoryFlow's further paragraphs
	Picked    bool     `json:",omitempty"` // in the backlog: this is an option that the player picked
	Joined    bool     `json:",omitempty"` // it continues the line before, and its text is what it adds
	Tags      []string `json:",omitempty"`
}

// Option is a choice on offer.
type Option struct {
	Text    string
	Runs    []Run `json:",omitempty"` // the same text in stretches, if it has styles
	Enabled bool
	Reason  string   `json:",omitempty"` // why it is disabled, if the writer says
	Spoken  bool     `json:",omitempty"` // once picked, it comes again as a line
	Tags    []string `json:",omitempty"`
	Node    string
	Input   string   `json:",omitempty"` // for a StoryFlow input option, its type: string, integer, float, boolean or enum
	Value   Value    `json:",omitempty"` // what that input holds
	Choices []string `json:",omitempty"` // what an enum input may hold
}

// Problem is a mistake in content, with its place as far as that is known.
type Problem struct {
	Severity Severity
	Code     string
	Message  string
	Mend     string   `json:",omitempty"` // what would likely put it right
	File     string   `json:",omitempty"`
	Script   string   `json:",omitempty"`
	Node     string   `json:",omitempty"`
	Line     int      `json:",omitempty"` // from 1
	Column   int      `json:",omitempty"` // from 1, in characters
	Stack    []string `json:",omitempty"` // the story's calls, innermost first
}

// Severity says whether a problem stops what it is found in.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Wait is what a story is waiting for: time or its events to be pulled, its line to be typed, an advance, a pick, text or a held action.
type Wait string

// The waits.
const (
	WaitTime    Wait = "time"
	WaitTyping  Wait = "typing"
	WaitAdvance Wait = "advance"
	WaitPick    Wait = "pick"
	WaitText    Wait = "text"
	WaitAction  Wait = "action"
	WaitEnded   Wait = "ended"
)

// HeldAction is an action that a story waits for the host to finish.
type HeldAction struct {
	Hold int // its number
	Name string
	Args Value // an object
}
