package protocol

// Version is that of the published protocol. Within one version, requests, fields and kinds of event are only added.
const Version = 1

// ProjectID stands for a loaded project until it is freed.
type ProjectID int

// GameID stands for a game until it is freed.
type GameID int

// StoryID is a story's number within its game.
type StoryID int

// SnapshotID stands for a snapshot until it is freed.
type SnapshotID int

// Engine holds verbs, projects and games. Each binding writes these requests by hand, since they involve its callbacks.
type Engine interface {
	// Hello returns the engine's version of the protocol, or fails if it does not speak the host's.
	Hello(version int) (int, error)
	// Declare adds one of the game's own verbs, for the projects that are loaded after it.
	Declare(verb Verb) error
	// DeclareSaver says that the host keeps data of its own in the saves and snapshots of the games that it makes after this.
	DeclareSaver() error
	// Graph registers the contents of an .esgraph file under a name, for the projects that are loaded after it.
	Graph(name, esgraph string) error
	// Load reads a project from the files given, or from a folder on the disk of `weft serve`.
	// With neither, the engine asks for the folders and files that it needs.
	//weft:optional files folder
	Load(files []File, folder string) (ProjectID, error)
	// Return answers the engine's latest question. Its reply is that of the request which raised the question.
	Return(answer Answer) error
}

// Project is a loaded project, which never changes. Any number of games can share one.
type Project interface {
	// NewGame makes a game with no story started and an empty world.
	//weft:optional options
	NewGame(options GameOptions) (GameID, error)
	// Title returns the game's name.
	Title() (string, error)
	// Languages returns the codes of the project's languages, the one it is written in first.
	Languages() ([]string, error)
	// Scripts returns the names of the scripts that a story can start at.
	Scripts() ([]string, error)
	// Labels returns the labels of a script. A story can start at "script#label".
	Labels(script string) ([]string, error)
	// Commands returns every command in the project's scripts, for a game that prepares or checks what they name.
	Commands() ([]ScriptCommand, error)
	// Problems returns the mistakes that loading noticed. `weft check` finds more.
	Problems() ([]Problem, error)
	// Color returns the colour that weft.json gives a line's character.
	Color(character string) (string, error)
	// Asset returns the file for a name that a command such as bg, char, music, sfx or voice uses, or nothing.
	Asset(command, name string) (string, error)
	// Path returns the file that an Estella reference names, by its path or its uuid.
	Path(reference string) (string, error)
	// Keys returns the keys that the project's graphs name.
	Keys() ([]string, error)
	// Free lets go of the project. Its games go on.
	Free() error
}

// Game is one playthrough: its variables, stories, stage, world, clock and random numbers.
type Game interface {
	// Begin starts what the project says it begins with: its scene, its startup script, or both.
	Begin() error
	// BeginAt starts another scene or story than the project's.
	BeginAt(opening Opening) error
	// Start starts a story at "path" or "path#label", or at the startup script. Nothing runs until events are pulled.
	//weft:optional target
	Start(target string) (StoryID, error)
	// StartWith starts a story that has an owner, locals or settings of its own.
	StartWith(target string, options StartOptions) (StoryID, error)
	// Update gives the game time: it types lines, counts waits and timers down, and ticks the world once.
	//weft:quick 1
	Update(seconds float64) error
	// Next runs the stories until there is an event, and returns it, or nothing when all of them wait.
	//weft:quick 2
	Next() (*Event, error)
	// Finish ends a held action, by the number that its call or event gave, and lets its story go on.
	//weft:optional result
	Finish(hold int, result Value) error
	// Fail ends a held action with an error, which stops its story.
	Fail(hold int, reason string) error
	// Stories returns the stories that are running, oldest first.
	Stories() ([]StoryID, error)
	// Idle reports whether nothing can happen until the host acts.
	Idle() (bool, error)
	// Stage returns what is on screen and playing, to redraw from after a load or a rollback.
	Stage() (Stage, error)
	// Upcoming returns the media that the startup script begins with, nearest first. A running story has its own.
	Upcoming() ([]UpcomingAsset, error)
	// Backlog returns the lines shown last, oldest first.
	Backlog() ([]Line, error)
	// Layout returns how lines are to be shown: "box", "page" or "prose".
	Layout() (string, error)
	// Page returns the end of the backlog: the lines and picks since the page was last cleared.
	Page() ([]Line, error)
	// Endings returns the endings that weft.json lists.
	Endings() ([]Trophy, error)
	// Gallery returns the pictures that weft.json lists.
	Gallery() ([]Trophy, error)
	// Credits returns the lines of weft.json's credits. One that starts with "# " is a heading.
	Credits() ([]string, error)
	// PlayTime returns all the seconds that the game has been given, those before a save included.
	PlayTime() (float64, error)

	// Get returns a global, or null if it was never set.
	Get(name string) (Value, error)
	// Set writes a global.
	Set(name string, value Value) error
	// Globals returns the globals that are set, as an object.
	Globals() (Value, error)
	// Evaluate returns the value of one of dialogue's expressions. It changes nothing.
	Evaluate(expression string) (Value, error)
	// Visits returns how often "script#label", or a script, has been entered.
	Visits(target string) (int, error)
	// CallGraph runs a callable graph to its end, as an entity unless that is 0. Its inputs and outputs are objects.
	CallGraph(graph string, entity Entity, inputs Value) (Value, error)
	// Character returns a variable of a StoryFlow character or data asset.
	Character(path, name string) (Value, error)
	// SetCharacter writes one.
	SetCharacter(path, name string, value Value) error
	// Reset gives a part of the shared state its first values again.
	Reset(part Part) error
	// Roll decides the next random draws of stories, for a test or a replay.
	Roll(values []float64) error

	// Language returns the code of the game's language.
	Language() (string, error)
	// SetLanguage switches language. Each waiting line and menu is reported again, and nothing runs.
	SetLanguage(code string) error
	// Localize returns the text of a StoryFlow string key in the game's language.
	Localize(key string) (string, error)
	// Caption returns the title, or what a scene's Text component shows, in the game's language.
	Caption(text string) (string, error)
	// SetTextSpeed sets how many characters are typed in a second. 0 shows each line whole.
	SetTextSpeed(speed float64) error
	// SetAuto makes each line advance by itself so long after it is typed. 0 turns that off.
	SetAuto(seconds float64) error
	// Auto returns that delay.
	Auto() (float64, error)
	// SetSkip says which lines pass without the player.
	SetSkip(mode SkipMode) error
	// Skipping returns the skip mode, which turns itself off at a menu.
	Skipping() (SkipMode, error)
	// SetHeadless changes the option of that name.
	SetHeadless(headless bool) error

	// Save returns the whole game as JSON text, which loads in every host and into later versions of the project.
	Save() (string, error)
	// Load replaces the game with a save, and reports each waiting line and menu again. If it fails, the game is as it was.
	// Each held action is cancelled, and those of the save begin again under new numbers.
	Load(save string) error
	// Reload goes on in an edited project. If it fails, the game is as it was.
	Reload(project ProjectID) error
	// ImportStoryFlowSave takes the variables and used options from a StoryFlow plugin's save.
	ImportStoryFlowSave(save string) error
	// HostData returns the host's own data, which saves and snapshots keep.
	HostData() (Value, error)
	// SetHostData replaces that data.
	SetHostData(data Value) error
	// ReadMarks returns what belongs to the player and is in no save, such as which lines have been shown.
	ReadMarks() (string, error)
	// SetReadMarks merges such marks into the game's.
	SetReadMarks(marks string) error
	// Snapshot makes a quick copy of the game, for any game of the same project.
	Snapshot() (SnapshotID, error)
	// Restore puts the game back as it was. It reports no events.
	Restore(snapshot SnapshotID) error
	// Free lets go of the game.
	Free() error
}

// Story is one running story.
type Story interface {
	// Advance is the player's click: it finishes a line that is being typed, and leaves one that is whole.
	//weft:quick 3
	Advance() error
	// Pick picks an option, counting from 0.
	//weft:quick 4
	Pick(index int) error
	// Answer answers an input. Empty text takes its default.
	Answer(text string) error
	// SetOption gives a StoryFlow input option a value.
	SetOption(index int, value Value) error
	// ClipEnded says that the line's voice clip has finished.
	ClipEnded() error
	// RunOutTimer moves the story's clock to when its next timer runs out, and reports whether one is running.
	RunOutTimer() (bool, error)

	// Waiting returns what the story waits for, once its events have been pulled.
	//weft:quick 5
	Waiting() (Wait, error)
	// Line returns the line on show, if there is one.
	Line() (*Line, error)
	// Earlier returns the lines that the one on show is joined to, oldest first.
	Earlier() ([]Line, error)
	// Typed returns the part of the line's text that has been typed so far.
	//weft:quick 6
	Typed() (string, error)
	// Options returns the options on offer.
	Options() ([]Option, error)
	// Input returns the input that the story waits at, if it does.
	Input() (*Input, error)
	// TimeLeft returns the seconds until the story's next timer runs out, if one is running.
	//weft:quick 7
	TimeLeft() (*float64, error)
	// Action returns the held action that the story waits for, if it does.
	Action() (*HeldAction, error)
	// Upcoming returns what the story may show or play within its next 40 lines and options, nearest first, for a game that loads media ahead.
	Upcoming() ([]UpcomingAsset, error)
	// Owner returns the entity that the story belongs to, or 0.
	Owner() (Entity, error)
	// Settings returns the story's own settings.
	Settings() (OwnSettings, error)
	// SetSettings replaces them.
	SetSettings(settings OwnSettings) error
	// Script returns the name of the script that is running, or that ran last.
	Script() (string, error)
	// Failed reports whether an error ended the story.
	Failed() (bool, error)

	// CanGoBack reports whether there is a line, menu or input to roll back to.
	CanGoBack() (bool, error)
	// Back rolls back to the line, menu or input before this one, which is reported again.
	Back() error
	// BackToMenu rolls back to the menu before this one.
	BackToMenu() error
	// Stop ends the story at once.
	Stop() error
	// Pause stops the story's clock and its events.
	Pause() error
	// Resume undoes a pause.
	Resume() error
	// Paused reports whether the story is paused.
	Paused() (bool, error)

	// Get returns the running script's local of that name, else the global.
	Get(name string) (Value, error)
	// Set writes the running script's local of that name, else the global.
	Set(name string, value Value) error
	// Locals returns the running script's locals, as an object.
	Locals() (Value, error)
	// ResetLocals gives them their first values again.
	ResetLocals() error
}

// World is a game's entities, with their graphs, state machines and trees.
type World interface {
	// Tick runs the world once without moving the stories' clocks.
	//weft:quick 8
	Tick(seconds float64) error
	// Ticks returns how many ticks have run.
	Ticks() (int, error)
	// Scene returns the path of the scene that was loaded last.
	Scene() (string, error)
	// LoadScene replaces the entities with those of a scene.
	LoadScene(scene string) error

	// Spawn makes an entity from an object of components by type.
	Spawn(name string, components Value) (Entity, error)
	// SpawnPrefab makes the entities of a prefab, and returns its root.
	SpawnPrefab(prefab string) (Entity, error)
	// Despawn removes an entity and its descendants.
	Despawn(entity Entity) error
	// Alive reports whether an entity is there.
	Alive(entity Entity) (bool, error)
	// Find returns the living entity that last got a name, or 0.
	Find(name string) (Entity, error)
	// Entities returns the living entities, in spawn order.
	Entities() ([]Entity, error)
	// SpawnedWith returns the living entities that have a component and were spawned after a mark.
	// The mark 0 gives them all: begin with it again after a load or a restore.
	SpawnedWith(component string, mark int64) (Spawned, error)
	// Name returns an entity's name.
	Name(entity Entity) (string, error)
	// Parent returns an entity's parent, or 0.
	Parent(entity Entity) (Entity, error)
	// SetParent puts an entity under another, or under none if that is 0.
	SetParent(entity, parent Entity) error

	// Components returns all of an entity's components, as an object by type.
	Components(entity Entity) (Value, error)
	// AddComponent gives an entity a component, in place of any of that type.
	AddComponent(entity Entity, component string, data Value) error
	// RemoveComponent takes a component from an entity.
	RemoveComponent(entity Entity, component string) error
	// Get returns a field such as "Transform.position.x", or a whole component.
	Get(entity Entity, path string) (Value, error)
	// Set writes a field.
	Set(entity Entity, path string, value Value) error
	// GetAll returns one field of each of some entities, in one request.
	GetAll(entities []Entity, path string) ([]Value, error)
	// SetAll writes one field of each of some entities, in one request. It stops at the first that fails.
	SetAll(entities []Entity, path string, values []Value) error
	// Variables returns the variables of an entity's graph, as an object.
	Variables(entity Entity) (Value, error)
	// SetVariable writes one of them.
	SetVariable(entity Entity, name string, value Value) error
	// Blackboard returns a value on the blackboard that an entity's graph, state machine and tree share.
	Blackboard(entity Entity, key string) (Value, error)
	// SetBlackboard writes one.
	SetBlackboard(entity Entity, key string, value Value) error

	// Fire makes a trigger pending for an entity's state machine.
	Fire(entity Entity, trigger string) error
	// Emit delivers an event to an entity at once. Other is a contact's partner.
	//weft:optional other
	Emit(entity Entity, name string, other Entity) error
	// EmitUp delivers a pointer event such as "click", which the entity's ancestors hear too.
	EmitUp(entity Entity, name string) error
	// SetKey says that a key is down or up. Keys go by the web's KeyboardEvent.code, such as "KeyA" or "ArrowLeft".
	SetKey(key string, down bool) error
	// ReleaseKeys lets go of every key.
	ReleaseKeys() error
	// SetPointer says where the pointer is on the screen.
	//weft:quick 9
	SetPointer(x, y float64) error
}

// Snapshot is a quick copy of a game.
type Snapshot interface {
	// Free lets go of the snapshot.
	Free() error
}
