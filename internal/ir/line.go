package ir

import (
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Phrase is a text in each of the project's languages.
type Phrase struct {
	Source text.Template
	Other  []*text.Template // for Languages[1:]; nil where there is no translation
}

// ValuePhrase is a string that is a value, and follows the language.
type ValuePhrase struct {
	Phrase
	Key string // what saves call it
}

// Speaker is who says a line. Lines share one unless it shows a value.
type Speaker struct {
	Phrase
	Written   string // the name in the source language; "" if it is only known at run time
	Character string // its id, if it is declared
}

// PseudoCode is the code of the pseudo-locale, and Pseudo its place among the languages of a project that was loaded without it.
const (
	PseudoCode = "pseudo"
	Pseudo     = -1
)

// In returns the phrase in a language, or in the source language.
func (p *Phrase) In(language int) *text.Template {
	if language == 0 {
		return &p.Source
	}
	return p.translated(language)
}

func (p *Phrase) translated(language int) *text.Template {
	var t *text.Template
	if language == Pseudo {
		t = text.Pseudo(&p.Source)
	} else if language <= len(p.Other) {
		t = p.Other[language-1]
	}
	if t == nil {
		return &p.Source
	}
	return t
}

// Line is what a node shows. All that varies is in frame slots, so that showing it again runs nothing.
// A long story has many, so what most of them lack belongs in [LineExtra].
type Line struct {
	Node  int32
	Eval  int32 // the code from here to Show fills Args
	Show  int32
	Menu  int32 // the code from here to Await fills the options' slots
	Await int32

	Silent       bool // a menu with no text
	Delays       bool // an exit delay follows
	Live         bool // it is worked out and shown again when the host writes a variable
	EndsWithClip bool // it advances by itself when its audio ends
	AllowSkip    bool // a click may leave it before that

	Auto    float64  // seconds until it advances by itself; negative for never
	Speaker *Speaker // nil for narration
	Text    Phrase
	Args    []Slot
	Options []Option
	DeadEnd *DeadEnd
	Extra   *LineExtra
	*Card
}

// Character returns the id of the line's speaker if that is declared, and else "".
func (l *Line) Character() string {
	if l.Speaker == nil {
		return ""
	}
	return l.Speaker.Character
}

// DeadEnd belongs to a line that the story comes back to when it has nowhere else to go.
// Such a showing is a repeat: it is not typed, voiced or logged. If the player could
// then only reach the line once more, the story ends in its place.
type DeadEnd struct {
	Returned int32 // unboxed slot: whether this showing is a repeat
	Untried  int32 // unboxed slot, or None: whether a click leads somewhere that the last answer, a pick, did not
}

// WholeLine is the operand of a Type that waits for the end of the text.
const WholeLine = 1 << 30

// Card is what a line shows beside its speaker and text.
type Card struct {
	Title    Phrase
	Portrait int32 // argument, or None
	Blocks   []Block
}

// Block is a further paragraph of a line. It shares the line's arguments.
type Block struct {
	ID    string
	Text  Phrase
	Shown int32 // unboxed slot, or None
}

// Option is one choice of a menu.
type Option struct {
	Node     int32
	PC       int32
	Text     Phrase
	Args     []Slot
	Shown    int32    // unboxed slot, or None
	Disabled int32    // unboxed slot, or None
	Once     int32    // shared slot, or None
	Input    string   // the type of value that it asks for, or ""
	Choices  []string // the values of an enum, if the option lists them
	Value    Reg      // where that value is kept

	Reason   *Reason // shown while it is disabled, or nil. It shares Args.
	Tags     []Tag
	Wordings []Wording
	Spoken   bool   // a line says its text once it is picked
	Gathered bool   // Node is from another menu or a storylet, perhaps of another unit, so that node's slots are not this frame's
	Slots    []Slot // what a waiting menu holds for it, beside Args and its own node's slots
	Row      []Reg  // in a menu with rows, the slots that one of its rows fills
}

// IsPlain reports whether the option is no more than fixed words, in the source language.
func (o *Option) IsPlain() bool {
	return o.Text.Source.Parts == nil && len(o.Tags) == 0 && o.Reason == nil && o.Input == ""
}

// Listed reports whether the option's rules show it, in a frame with these unboxed slots.
func (o *Option) Listed(frame []uint64) bool { return o.Shown == None || frame[o.Shown] != 0 }

// Enabled reports whether its rules let it be picked.
func (o *Option) Enabled(frame []uint64) bool { return o.Disabled == None || frame[o.Disabled] == 0 }

// Spent reports whether it is for once only, and has been picked.
func (o *Option) Spent(shared []value.Value) bool { return o.Once != None && shared[o.Once].Bool() }

// Presented is a command that reaches the host.
type Presented struct {
	Type    string
	Control Control
	Phase   Phase
	Batch   int32       // which tag of the text, for Flowing
	Args    value.Value // the fields that are constant
	Dynamic []Binding   // the others
	Results []Reg       // of a held action: the slots that get its result
	Prompt  *Phrase     // of an input
	Quiet   bool        // the story does not stop for it
	Verb    *verb.Verb  // its declaration in the registry, if it has one
}

// Control says which of the engine's own commands a [Presented] is.
type Control uint8

// The controls.
const (
	NoControl    Control = iota // the host or a verb carries it out
	ControlInput                // asks the player for text
	ControlTimer                // starts, stops, pauses or resumes a timer
	ControlEmit                 // delivers an event to an entity
	ControlHold                 // waits until the game has finished its verb
	ControlProbe                // tells a tool what it has asked; only in a program lowered for that tool
)

// Binding ties a name to a slot or constant of the caller.
type Binding struct {
	Name   string
	Val    Val
	Local  *Var  // the callee's variable, or nil
	Global int32 // the shared slot that stands in if the callee has none, or None
}

// ScriptCall is a call of, or a transfer to, a label, script or graph.
// If it has no Unit, the target is named by the text in Computed, and an argument is the callee's local if there is one of that name.
type ScriptCall struct {
	Target
	Computed      Reg
	Returns       bool // a transfer that first leaves the innermost call
	Args, Results []Binding
	Exits         map[string]int32 // named ways back, to addresses; nil if the caller takes any as a return
}
