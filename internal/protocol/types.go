package protocol

import "github.com/weft/weft/internal/value"

type (
	// Value is any JSON.
	Value = value.Value
	// Scalar is text, a number or a boolean.
	Scalar = value.Value
)

// SkipMode says which lines pass without the player.
type SkipMode string

// The skip modes.
const (
	SkipOff  SkipMode = "off"
	SkipRead SkipMode = "read"
	SkipAll  SkipMode = "all"
)

// Run is a stretch of text in one style.
type Run struct {
	Text   string
	Bold   bool   `json:",omitempty"`
	Italic bool   `json:",omitempty"`
	Color  string `json:",omitempty"`
	Ruby   string `json:",omitempty"` // a reading, to show above the text
}

// Input is a question that the player answers with text.
type Input struct {
	Name    string // of the variable that takes the answer
	Prompt  string
	Default string // what an empty answer stands for
}

// Asset is a name that a script used, with its file.
type Asset struct {
	Name string
	File string // from the project's root; empty if the project has no such file
}

// Actor is a character on the stage. Its name is that of its picture.
type Actor struct {
	Asset
	ID string
	At string
}

// Sound is a clip that is playing.
type Sound struct {
	Asset
	Volume float64
	Loop   bool
}

// Stage is what the commands so far have left on screen and playing.
type Stage struct {
	Background  *Asset `json:",omitempty"`
	Cast        []Actor
	Music       *Sound `json:",omitempty"`
	Audio       *Sound `json:",omitempty"` // StoryFlow's one dialogue channel
	ChoiceStyle string
	Dark        bool // between a fade_out and the next fade_in
}
