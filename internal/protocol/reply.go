package protocol

// Reply is the engine's answer to a request, apart from its result. It is an error, or one question, or neither.
// After a question the host may make other requests, and must then answer with engine.return.
type Reply struct {
	Error    string    `json:",omitempty"` // why the request failed
	Code     string    `json:",omitempty"` // the kind of that failure
	Problems []Problem `json:",omitempty"` // the mistakes in content behind it
	Call     *Call     `json:",omitempty"` // a question: run this function of the host's
	List     string    `json:",omitempty"` // a question: what is in this folder? The project's root is "."
	Read     string    `json:",omitempty"` // a question: what is in this file?
}

// Answer answers a question of the engine's.
type Answer struct {
	Error  string   `json:",omitempty"` // why it cannot be done
	Value  Value    `json:",omitempty"` // a verb's result, as an object by name if it has several; or the data to save
	Status Status   `json:",omitempty"`
	Later  int      `json:",omitempty"` // any but 0 has the verb called again with this number, as soon as no script runs
	Names  []string `json:",omitempty"` // in a folder; those of folders end in a slash
	Bytes  []byte   `json:",omitempty"` // of a file
}

// Verb declares one of the game's own actions or queries.
type Verb struct {
	Name       string
	Params     []Port `json:",omitempty"`
	Results    []Port `json:",omitempty"`
	Query      bool   `json:",omitempty"` // it only answers: a function in expressions, and a node with no exec pins
	Reversible bool   `json:",omitempty"` // a story may be rolled back past this action, and run it again
	Undoes     bool   `json:",omitempty"` // the host is called to undo this action when a story is rolled back past it
	Holds      bool   `json:",omitempty"` // a story waits at this action until the host finishes it
	AsEvent    bool   `json:",omitempty"` // the action has no function, and reaches the host as an event
	Optional   int    `json:",omitempty"` // how many of the last parameters a command may leave out
}

// Port is a parameter or a result of a verb.
type Port struct {
	Name string
	Type PortType
}

// PortType is the type of a port.
type PortType string

// The types of port.
const (
	PortAny    PortType = "any"
	PortBool   PortType = "bool"
	PortNumber PortType = "number"
	PortString PortType = "string"
	PortEntity PortType = "entity"
)

// Status is how an action turned out, for a behaviour tree. For a held action, any but running ends it at once.
type Status string

// The statuses.
const (
	StatusSuccess Status = "success"
	StatusFailure Status = "failure"
	StatusRunning Status = "running"
)

// Call is the engine's call of a function of the host's.
type Call struct {
	Purpose Purpose
	Game    int     // its number
	Verb    string  // empty for a save or a load
	Args    Value   // an object, by the names of the verb's parameters; for a load, the data that was saved
	Story   int     // the number of the story that runs the verb, or 0
	Entity  Entity  // that the script runs as, or 0
	Seconds float64 // the length of the tick
	Hold    int     // the number of the held action that the call begins; 0 if no story waits for it
	Again   bool    // that action began before a save, which has now been loaded
	Later   int     `json:",omitempty"` // for the purpose later, the number that the verb answered with
}

// Purpose is what a call is for: to run or undo a verb, to do what it left for later, or to give or take back the host's own data.
type Purpose string

// The purposes.
const (
	PurposeRun   Purpose = "run"
	PurposeUndo  Purpose = "undo"
	PurposeSave  Purpose = "save"
	PurposeLoad  Purpose = "load"
	PurposeLater Purpose = "later"
)
