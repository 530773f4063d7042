package protocol

// Screen is what the browser player asks of its session. Every reply also has the fields of [News].
//
// A turn is that of the view which the player saw. An answer to a wait that is over by the time it arrives is ignored.
type Screen interface {
	// Hello makes the reply draw everything afresh.
	Hello() error
	// Start begins a new game.
	//weft:optional seed
	Start(seed int64) error
	Update(seconds float64) error
	Advance(turn int) error
	Pick(turn, index int) error
	// Option gives a StoryFlow input option a value.
	Option(turn, index int, value Scalar) error
	Answer(turn int, text string) error
	Back() error
	ClipEnded() error
	// SourceEnded says that one of the view's sources has played to its end, or cannot be played.
	SourceEnded(id int) error
	// Pace sets how many characters are typed in a second, and how many seconds a line stays in auto mode. 0 turns either off.
	//weft:optional textSpeed autoDelay
	Pace(textSpeed, autoDelay float64) error
	Skip(mode SkipMode) error
	Language(code string) error
	Backlog() ([]ShownLine, error)
	Extras() (Extras, error)
	Save() (string, error)
	Load(data string) error
	// Inspect returns the view that a save would give, without touching the game.
	Inspect(data string) (View, error)
	Marks() (string, error)
	AddMarks(data string) error
	Key(code string, down bool) error
	// Pointer moves the pointer to a place in the camera's frame. A click is an event for the topmost sprite there.
	Pointer(x, y float64, click bool) error
}

// News is what has changed since the last reply.
type News struct {
	View     *View      `json:",omitempty"` // given when it has changed
	Page     *PageLines `json:",omitempty"` // likewise
	Words    *OwnWords  `json:",omitempty"` // likewise
	Ahead    []string   `json:",omitempty"` // files that the story may need soon
	Cues     []Cue
	Problems []Notice
	Idle     bool         // nothing will happen until the player acts
	Typed    *int         `json:",omitempty"` // how much of the line is typed, in UTF-16 units
	TimeLeft *float64     `json:",omitempty"` // seconds until a timer runs out
	Scene    *SceneHeader `json:",omitempty"` // given when the world has ticked; a zero byte and the shapes follow the JSON
}

// Notice is a warning or an error, as a sentence for the player.
type Notice struct {
	Error   bool
	Message string
}

// View is all that is on screen and playing.
type View struct {
	Title     string
	Languages []string
	Language  string
	Keys      []string // that graphs name
	Cover     string   // the title screen's picture; empty if the project has none
	Theme     string   // and its music
	Turn      int
	Running   bool // the game has begun and is not over
	Telling   bool // a story is running
	World     bool // there are entities
	Failed    bool
	Skip      SkipMode
	Stage     Stage
	Line      *ShownLine `json:",omitempty"`
	Options   []ShownOption
	Input     *Input `json:",omitempty"`
	CanGoBack bool   `json:",omitempty"`
	Video     *Asset `json:",omitempty"` // the story waits until the page advances
	Sources   []Source
	Extras    []string // those of gallery, endings and credits that the project has
}

// Source is the clip of an entity's AudioSource.
type Source struct {
	Sound
	ID  int // another for each playing
	Bus string
}

// PageLines is the lines that have gathered on the page, above the one that shows.
type PageLines struct {
	Lines []ShownLine
}

// OwnWords is what the project has in place of the player's words, in the view's language.
type OwnWords struct {
	List []Word
}

// Word is the text of a button, a label or a message.
type Word struct {
	Key  string
	Text string
}

// Extras is what the menu shows beside the game.
type Extras struct {
	Endings []Trophy
	Gallery []Trophy
	Credits []string
}

// ShownLine is a line as the page draws it.
type ShownLine struct {
	Speaker   string
	Character string
	Color     string `json:",omitempty"`
	Runs      []Run
	Title     string
	Blocks    []string
	Portrait  *Asset `json:",omitempty"`
	Picked    bool
	Tags      []string `json:",omitempty"`
	Joined    bool     `json:",omitempty"` // it is several lines, which the script joined
}

// ShownOption is an option as the page draws it.
type ShownOption struct {
	Runs    []Run
	Enabled bool
	Input   string   `json:",omitempty"`
	Value   Scalar   `json:",omitempty"`
	Choices []string `json:",omitempty"`
	Reason  string   `json:",omitempty"` // why it is disabled
	Tags    []string `json:",omitempty"`
}

// CueKind is the kind of a cue.
type CueKind string

// The kinds of cue. A cut says that the view does not follow from the last one, and a hush stops the voice.
const (
	CueCut     CueKind = "cut"
	CueHush    CueKind = "hush"
	CueLine    CueKind = "line"
	CueBg      CueKind = "bg"
	CueChar    CueKind = "char"
	CueScene   CueKind = "scene"
	CuePicture CueKind = "picture"
	CueAmbient CueKind = "ambient"
	CueMusic   CueKind = "music"
	CueEffect  CueKind = "effect"
	CueSfx     CueKind = "sfx"
	CueVoice   CueKind = "voice"
	CueAudio   CueKind = "audio"
)

// Cue is something that happens once, and leaves no state.
type Cue struct {
	Kind       CueKind
	Again      bool     `kinds:"line"`
	ID         string   `kinds:"bg,char,scene,picture"`
	Transition string   `kinds:"bg,char,scene,picture"`
	Seconds    *float64 `kinds:"bg,char,scene,picture,music,ambient,effect"`
	Name       string   `kinds:"effect,sfx,voice,audio"`
	File       string   `kinds:"sfx,voice,audio"`
	Volume     *float64 `kinds:"sfx,voice,audio"`
}

// SceneHeader is the camera's frame. Shapes and the pointer are in its units, from its top left.
type SceneHeader struct {
	Width  float64
	Height float64
	Items  []SceneItem
}

// SceneItem is a picture or a text, which shapes refer to by position.
type SceneItem struct {
	Asset
	Text string
}
