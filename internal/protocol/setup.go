package protocol

// Entity is a handle to an entity, or 0 for none. One that outlives its entity names nothing, never another.
type Entity int64

// GameOptions sets up a game. Every field may be left out.
type GameOptions struct {
	Seed         int64   `json:",omitempty"` // of the random numbers; the same seed and inputs give the same run
	Headless     bool    `json:",omitempty"` // lines advance by themselves and waits pass at once
	TextSpeed    float64 `json:",omitempty"` // characters a second; 0 shows each line whole
	History      int     `json:",omitempty"` // waits that a story can roll back; 0 for the project's default, -1 for none
	Backlog      int     `json:",omitempty"` // lines that the backlog keeps; 0 for 200, -1 for none
	Changes      bool    `json:",omitempty"` // report each write to a variable as an event
	Audio        bool    `json:",omitempty"` // the host plays voice clips and says when they end, so lines can wait for them
	SwitchScenes bool    `json:",omitempty"` // scene.load replaces the entities, and does not only tell the host
	Limits       Limits  `json:",omitempty"`
}

// Limits bounds what scripts can do. A 0 leaves the project's limit.
type Limits struct {
	Steps      int `json:",omitempty"` // for one graph instance in one tick
	GraphDepth int `json:",omitempty"` // nested graph calls
	CallDepth  int `json:",omitempty"` // nested script calls
	StorySteps int `json:",omitempty"` // for a story between two waits for the player
	Entities   int `json:",omitempty"` // alive at once
}

// Opening is what a game begins with.
type Opening struct {
	Scene string `json:",omitempty"`
	Graph string `json:",omitempty"` // to run by itself on one entity, in place of a scene
	Story string `json:",omitempty"` // beside a scene or graph, it begins after the first tick
}

// StartOptions sets up one story.
type StartOptions struct {
	Owner  Entity `json:",omitempty"` // its verbs run as this entity, and it ends when that is despawned
	Locals Value  `json:",omitempty"` // an object of first values for locals that the script declares
	OwnSettings
}

// OwnSettings is how one story departs from the player's settings.
type OwnSettings struct {
	Ambient     bool    `json:",omitempty"` // for barks: no backlog or history, and none of the player's skip, auto and text speed
	TextSpeed   float64 `json:",omitempty"` // if not 0, characters a second; negative shows each line whole
	AutoSeconds float64 `json:",omitempty"` // if not 0, how long a whole line stays before it advances; negative for never
}

// Part is a part of the state that stories share. Progress is visit counts and used once-only options.
type Part string

// The parts.
const (
	PartGlobals    Part = "globals"
	PartCharacters Part = "characters"
	PartProgress   Part = "progress"
	PartEverything Part = "everything"
)

// File is a file of a project, with its text or its bytes. A picture or a sound needs neither.
type File struct {
	Path  string // from the project's root, with slashes
	Text  string `json:",omitempty"`
	Bytes []byte `json:",omitempty"`
}
