package protocol

import "github.com/weft/weft"

type (
	// Value is any JSON.
	Value = weft.Value
	// Scalar is text, a number or a boolean.
	Scalar = weft.Value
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
	Bold   bool    `json:",omitempty"`
	Italic bool    `json:",omitempty"`
	Color  string  `json:",omitempty"`
	Ruby   string  `json:",omitempty"` // a reading, to show above the text
	Styles []Style `json:",omitempty"` // the game's own, outermost first
}

// Style is a use of one of the game's own styles.
type Style struct {
	Name    string
	Setting string // what follows the =, or ""
}

// Input is a question that the player answers with text.
type Input struct {
	Name     string // of the variable that takes the answer
	Prompt   string
	Default  string // what a blank answer stands for
	Required bool   `json:",omitempty"` // it has no default, so ask again when the answer is blank
}

// Asset is a name that a script used, with its file.
type Asset struct {
	Name  string
	File  string // from the project's root; empty if the project has no such file
	Color string `json:",omitempty"` // for a background that is a plain colour: that colour, as CSS writes it
}

// UpcomingAsset is a picture, sound or video that a story may soon need.
type UpcomingAsset struct {
	Asset
	Command string // that uses it, such as bg or voice; image or audio if the name is a path from the project's root
}

// ScriptCommand is a command as a script has it.
type ScriptCommand struct {
	Name string
	Args Value // an object of its fields, in which a computed one is null
}

// Spawned is the entities that are new since a mark.
type Spawned struct {
	Entities []Entity
	Mark     int64 // to give with the next request
}

// Actor is a character on the stage. Its name is that of its picture.
type Actor struct {
	Asset
	ID     string
	At     string
	Layers []Asset `json:",omitempty"` // over that picture, from back to front
	Y      float64 `json:",omitempty"` // above the bottom edge, as a share of the stage's height
	Scale  float64 `json:",omitempty"` // left out for the usual size
	Z      float64 `json:",omitempty"` // higher is in front
	Flip   bool    `json:",omitempty"`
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
	Picture     *Asset `json:",omitempty"` // covers the background and the cast
	Music       *Sound `json:",omitempty"`
	Ambient     *Sound `json:",omitempty"`
	Audio       *Sound `json:",omitempty"` // StoryFlow's one dialogue channel
	Layout      string // box, page or prose
	ChoiceStyle string
	Dark        bool // between a fade_out and the next fade_in
}

// Trophy is an ending, or a picture of the gallery.
type Trophy struct {
	Name    string // its key in weft.json
	Title   string
	Found   bool   // in this playthrough or an earlier one
	Picture *Asset `json:",omitempty"`
}
