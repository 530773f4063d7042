package host

import (
	"fmt"
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

// game carries out the requests of [protocol.Game].
type game struct {
	server  *Server
	id      protocol.GameID
	game    *weft.Game
	media   func() *Media
	rolls   []float64
	story   *story           // that the last request was about
	untold  []protocol.Event // the server's own, which come before the engine's next
	inLater int              // how many calls that verbs left for later are open
	holds
}

func (g *game) Begin() error                           { return g.game.Begin() }
func (g *game) BeginAt(opening protocol.Opening) error { return g.game.BeginAt(weft.Opening(opening)) }

func (g *game) Start(target string) (protocol.StoryID, error) {
	started, err := g.game.Start(target)
	if err != nil {
		return 0, err
	}
	return storyID(started), nil
}

func (g *game) StartWith(target string, o protocol.StartOptions) (protocol.StoryID, error) {
	locals, err := members(o.Locals, "locals")
	if err != nil {
		return 0, err
	}
	started, err := g.game.StartWith(target, weft.StoryOptions{Owner: weft.Entity(o.Owner), Locals: locals, StorySettings: settingsOf(o.OwnSettings)})
	return storyID(started), err
}

func storyID(s *weft.Story) protocol.StoryID { return protocol.StoryID(s.ID()) }

func (g *game) Update(seconds float64) error {
	g.game.UpdateSeconds(seconds)
	return nil
}

func (g *game) Next() (*protocol.Event, error) {
	to := &g.server.event
	if len(g.untold) > 0 {
		*to, g.untold = g.untold[0], g.untold[1:]
		return to, nil
	}
	e := g.game.Next()
	for g.justLoaded && e != nil && e.Kind == weft.EventCancel {
		e = g.game.Next()
	}
	g.justLoaded = false
	if e == nil && len(g.untold) > 0 {
		return g.Next()
	}
	if e == nil {
		g.forgetEnded()
		return nil, nil
	}
	setEvent(to, g.game, e)
	to.Hold = g.ticket(e.Hold, e.Story, e.Name, e.Args)
	return to, nil
}

func (g *game) Stories() ([]protocol.StoryID, error) { return convert(g.game.Stories(), storyID), nil }
func (g *game) Idle() (bool, error)                  { return g.game.Idle(), nil }
func (g *game) Stage() (protocol.Stage, error)       { return g.media().stage(g.game), nil }
func (g *game) Backlog() ([]protocol.Line, error)    { return convert(g.game.Backlog(), lineOf), nil }

func (g *game) Layout() (string, error)             { return g.game.Layout(), nil }
func (g *game) Page() ([]protocol.Line, error)      { return convert(g.game.Page(), lineOf), nil }
func (g *game) Credits() ([]string, error)          { return g.game.Credits(), nil }
func (g *game) Endings() ([]protocol.Trophy, error) { return convert(g.game.Endings(), endingOf), nil }
func (g *game) PlayTime() (float64, error)          { return g.game.PlayTime().Seconds(), nil }

func (g *game) Upcoming() ([]protocol.UpcomingAsset, error) {
	return g.media().upcoming(g.game, nil), nil
}

func (g *game) Gallery() ([]protocol.Trophy, error) {
	return convert(g.game.Gallery(), g.media().exhibit), nil
}

func (g *game) Evaluate(expression string) (weft.Value, error) { return g.game.Evaluate(expression) }
func (g *game) Visits(target string) (int, error)              { return g.game.Visits(target) }

func (g *game) CallGraph(graph string, as entity, inputs weft.Value) (weft.Value, error) {
	given, err := members(inputs, "inputs")
	if err != nil {
		return weft.Value{}, err
	}
	return g.game.CallGraph(graph, weft.Entity(as), given)
}

func (g *game) Get(name string) (weft.Value, error) { return g.game.Get(name), nil }
func (g *game) Set(name string, v weft.Value) error { return g.game.Set(name, v) }
func (g *game) Globals() (weft.Value, error)        { return object(g.game.Globals()), nil }
func (g *game) Character(path, name string) (weft.Value, error) {
	return g.game.Character(path, name), nil
}

func (g *game) SetCharacter(path, name string, v weft.Value) error {
	return g.game.SetCharacter(path, name, v)
}

func (g *game) Reset(part protocol.Part) error {
	g.game.Reset(map[protocol.Part]weft.Part{
		protocol.PartGlobals: weft.Globals, protocol.PartCharacters: weft.Characters, protocol.PartProgress: weft.Progress, protocol.PartEverything: weft.Everything,
	}[part])
	return nil
}

func (g *game) Roll(values []float64) error {
	g.rolls = append(g.rolls, values...)
	g.game.SetDice(g.nextRoll)
	return nil
}

func (g *game) nextRoll() (float64, bool) {
	if len(g.rolls) == 0 {
		return 0, false
	}
	roll := g.rolls[0]
	g.rolls = g.rolls[1:]
	return roll, true
}

func (g *game) Language() (string, error)            { return g.game.Language(), nil }
func (g *game) SetLanguage(code string) error        { return g.game.SetLanguage(code) }
func (g *game) Localize(key string) (string, error)  { return g.game.Localize(key), nil }
func (g *game) Caption(text string) (string, error)  { return g.game.Caption(text), nil }
func (g *game) Auto() (float64, error)               { return g.game.Auto().Seconds(), nil }
func (g *game) Skipping() (protocol.SkipMode, error) { return skipModes[g.game.Skipping()], nil }

func (g *game) SetTextSpeed(speed float64) error {
	g.game.SetTextSpeed(speed)
	return nil
}

func (g *game) SetAuto(seconds float64) error {
	g.game.SetAuto(duration(seconds))
	return nil
}

func (g *game) SetSkip(mode protocol.SkipMode) error {
	g.game.SetSkip(weft.Skip(slices.Index(skipModes, mode)))
	return nil
}

func (g *game) SetHeadless(headless bool) error {
	g.game.SetHeadless(headless)
	return nil
}

func (g *game) Save() (string, error) {
	data, err := g.game.Save()
	return string(data), err
}

func (g *game) Load(save string) error {
	if err := g.game.Load([]byte(save)); err != nil {
		return err
	}
	g.cancelAll()
	return nil
}

func (g *game) Reload(id protocol.ProjectID) error {
	edited := g.server.projects[id]
	if edited == nil {
		return stale("project", id)
	}
	if g.inLater > 0 { // the request that is waiting would go on in the game that was replaced
		return fmt.Errorf("%w; a reload must wait until the request that ran the verb has returned", weft.ErrBusy)
	}
	before := g.game
	next, err := before.Reload(edited.project)
	if err != nil {
		g.game = before // a saver is shown the new one
		return err
	}
	g.game, g.media = next, edited.media
	g.cancelAll()
	return nil
}

func (g *game) ImportStoryFlowSave(save string) error {
	return g.game.ImportStoryFlowSave([]byte(save))
}
func (g *game) HostData() (weft.Value, error)     { return g.game.HostData(), nil }
func (g *game) SetHostData(data weft.Value) error { return g.game.SetHostData(data) }
func (g *game) ReadMarks() (string, error)        { return string(g.game.ReadMarks()), nil }
func (g *game) SetReadMarks(marks string) error   { return g.game.SetReadMarks([]byte(marks)) }

func (g *game) Snapshot() (protocol.SnapshotID, error) {
	made, err := g.game.Snapshot()
	if err != nil {
		return 0, err
	}
	id := protocol.SnapshotID(g.server.newID())
	g.server.snapshots[id] = &snapshot{&g.server.handles, id, made}
	return id, nil
}

func (g *game) Restore(id protocol.SnapshotID) error {
	kept := g.server.snapshots[id]
	if kept == nil {
		return stale("snapshot", id)
	}
	return g.game.Restore(kept.copy)
}

func (g *game) Free() error {
	delete(g.server.games, g.id)
	g.id, g.server.current = 0, nil // a request that waits for an answer may make it current again
	return nil
}
