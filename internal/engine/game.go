// Package engine runs a game: its stories, its world, and the clock of both.
//
// The machine yields to it for all that is not arithmetic on state. It is the
// only place where story and world meet. The host pulls events and supplies
// time, so the terminal, the browser and a game all behave alike.
package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"golang.org/x/text/language"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/vm"
	"github.com/weft/weft/internal/world"
)

// Off turns a feature off, when given as its size in [Options].
const Off = -1

// DefaultBacklog is how many lines the backlog keeps unless the host says otherwise.
const DefaultBacklog = 200

// ErrBusy is the error for what cannot be done from inside a verb.
var ErrBusy = errors.New("a script is running: do this through Call.Later")

// Options sets up a game. The zero value works.
type Options struct {
	Seed uint64 // of the random numbers; the same seed and inputs give the same run
	// Headless is for a game with no player to pace it: lines advance by
	// themselves, and waits pass at once. Only menus and inputs stop a story.
	Headless  bool
	TextSpeed float64 // grapheme clusters a second; 0 shows each line whole
	History   int     // waits that a story can roll back; 0 for the project's default, or Off
	Backlog   int     // lines that the backlog keeps; 0 for 200, or Off
	Changes   bool    // report each write to a variable as an event
	// Audio says that the host plays voice clips and calls Story.ClipEnded, so that lines can wait for them.
	Audio bool
	// SwitchScenes makes scene.load and scene.reload replace the world's entities, and not only tell the host.
	SwitchScenes bool
	Limits       project.Limits
}

// Hooks lets a tool watch and steer a game.
type Hooks struct {
	// Trace is called before each node runs, in a project loaded for debugging. It may block, and read or write variables.
	Trace func(Step)
	// Dice may decide a story's random draw.
	Dice func(vm.Draw) (float64, bool)
	// Host, if set, is called in place of each verb that is not built in, whose outputs are then zero.
	Host func(*verb.Verb)
}

// Game is one playthrough. It is not safe for use by several goroutines at once.
type Game struct {
	project *project.Project
	options Options
	limits  project.Limits
	hooks   Hooks
	env     vm.Env
	state   state.Game
	world   *world.World
	pen     text.Pen

	stories []*Story // as state.Stories
	last    *Story   // the one that ended last
	spare   []handle
	turn    int
	queue   []Event
	head    int
	read    []uint64 // a bit for each line that has been shown
	auto    float64
	skip    Skip

	threads    []*thread // for graphs, by depth
	depth      int       // of runs that are open
	running    *thread
	later      []func()
	asker      *Story // whose verb asked for the one of those that is running
	delivering []delivery
	pass       pass
	paths      map[string]*world.Path
	announced  map[*verb.Verb]announcement
	frozen     *world.World  // a snapshot of the world, if it has not changed since
	changes    []value.Value // scratch space for packed snapshots
	counts     []uint32      // likewise
}

// Load reads a project with the built-in verbs.
func Load(fsys fs.FS, o project.Options) (*project.Project, error) {
	o.Builtins = Builtins()
	return project.Load(fsys, o)
}

// New makes a game of a project, with no story started and an empty world.
func New(p *project.Project, o Options) *Game {
	g := &Game{project: p, options: o, limits: project.Resolve(o.Limits, p.Limits)}
	g.env = vm.Env{Program: p.Program, Game: &g.state, MaxCalls: g.limits.GraphDepth, Watching: o.Changes}
	g.state = state.Game{Stage: &state.Stage{}, Random: state.Random(o.Seed), Shared: g.defaults(nil), Visits: make([]uint32, len(p.Counted))}
	g.state.Backlog.Limit = max(0, cmp.Or(o.Backlog, DefaultBacklog))
	g.world = world.New(p.Layout, ^o.Seed)
	g.setPen()
	return g
}

// Project returns the game's project.
func (g *Game) Project() *project.Project { return g.project }

// State returns the game's own state, for tools to read.
func (g *Game) State() *state.Game { return &g.state }

// EditWorld returns the world for the host to change, which a story that is running cannot roll back.
func (g *Game) EditWorld() *world.World {
	g.barrier()
	return g.world
}

// ReadWorld returns the world, which the caller must not change.
func (g *Game) ReadWorld() *world.World { return g.world }

// RunningStory returns the story whose script has called the verb that is running, or nil.
func (g *Game) RunningStory() *Story {
	if g.running == nil {
		return g.asker
	}
	return g.running.story
}

// SetHooks replaces the game's hooks.
func (g *Game) SetHooks(h Hooks) { g.hooks, g.env.Dice = h, h.Dice }

// Begin starts what the project says it begins with: its scene, its startup script, or both.
// With a scene, the story is asked for and begins after the first tick.
func (g *Game) Begin() error {
	if g.project.Scene == "" {
		_, err := g.Start("")
		return err
	}
	if err := g.LoadScene(g.project.Scene); err != nil {
		return err
	}
	if g.project.Start != "" {
		g.Ask(g.project.Start, 0)
	}
	return nil
}

// Update moves the clock of every story that is not paused, and ticks the world. Inside a verb it does nothing.
func (g *Game) Update(seconds float64) {
	if g.depth > 0 {
		return
	}
	if !(seconds > 0) {
		seconds = 0
	}
	for _, s := range g.stories {
		if !s.paused {
			s.credit, s.maySkip = s.credit+seconds, true
		}
	}
	g.Tick(seconds)
}

// Later runs f as soon as no script is running. The call of the verb that asks then tells of the same entity and story again.
func (g *Game) Later(f func()) {
	switch t := g.running; {
	case f == nil:
	case t == nil:
		f()
	default:
		self, story := t.call.Self, t.story
		g.later = append(g.later, func() {
			outer := g.asker
			t.call.Self, g.asker = self, story
			f()
			g.asker = outer
		})
	}
}

func (g *Game) runLater() {
	if g.depth == 0 {
		queued := g.later
		g.later = nil
		for _, f := range queued {
			f()
		}
	}
}

// Stories returns the stories that are running or asked for, oldest first. The slice is the game's.
func (g *Game) Stories() []*Story { return g.stories }

// Story returns the story with an ID if it is running or was the last to end, and else nil.
func (g *Game) Story(id int) *Story {
	if i := slices.IndexFunc(g.stories, func(s *Story) bool { return s.st.ID == id }); i >= 0 {
		return g.stories[i]
	}
	if g.last != nil && g.last.st.ID == id {
		return g.last
	}
	return nil
}

// Stage returns what is on screen and playing. It is never changed, only replaced.
func (g *Game) Stage() *state.Stage { return g.state.Stage }

// Language returns the code of the game's language.
func (g *Game) Language() string { return g.project.Languages[g.env.Language] }

// SetLanguage switches language, and shows each waiting line and menu again in it. Nothing runs.
func (g *Game) SetLanguage(code string) error {
	i, problem := g.project.LanguageIndex(code)
	if problem != nil {
		return problem
	}
	if i == g.env.Language {
		return nil
	}
	g.env.Language = i
	g.setPen()
	g.translateState()
	for _, s := range g.stories {
		if s.history != nil {
			s.history.Rewrite(g.translate)
		}
		s.showAgain()
	}
	return nil
}

func (g *Game) setPen() {
	tag := func(code string) language.Tag {
		if code == "en" { // the pen's default, which needs no parsing
			return language.Tag{}
		}
		return language.Make(code)
	}
	g.pen.Source, g.pen.Language = tag(g.project.Languages[0]), tag(g.Language())
}

func (g *Game) translate(v value.Value) value.Value { return g.project.Translate(v, g.env.Language) }

func (g *Game) translateAll(values []value.Value) {
	if len(g.project.Phrases) > 0 && len(g.project.Languages) > 1 {
		for i, v := range values {
			values[i] = g.translate(v)
		}
	}
}

// translateState puts every authored string of the game into its language.
func (g *Game) translateState() {
	g.translateAll(g.state.Shared)
	for _, s := range g.state.Stories {
		g.translateAll(s.V)
	}
	for i := range g.state.Backlog.Len() {
		g.translateAll(g.state.Backlog.At(i).Args)
	}
}

// Skip says which lines pass without the player.
type Skip uint8

// The skip modes. Skipping turns itself off at a menu, at an input, and for SkipRead at a line not read before.
const (
	SkipOff Skip = iota
	SkipRead
	SkipAll
)

// SetSkip sets the skip mode. One line passes with each update.
func (g *Game) SetSkip(mode Skip) { g.skip = mode }

// Skipping returns the skip mode.
func (g *Game) Skipping() Skip { return g.skip }

// SetAuto makes each whole line advance after so many seconds. 0 turns that off.
func (g *Game) SetAuto(seconds float64) { g.auto = seconds }

// Auto returns what [Game.SetAuto] set.
func (g *Game) Auto() float64 { return g.auto }

// SetTextSpeed changes [Options.TextSpeed].
func (g *Game) SetTextSpeed(clustersPerSecond float64) { g.options.TextSpeed = clustersPerSecond }

// SetHeadless changes [Options.Headless], for a player that replays picks before it hands over.
func (g *Game) SetHeadless(headless bool) { g.options.Headless = headless }

// Backlog returns the lines shown last, oldest first, in the game's language.
func (g *Game) Backlog() []Line {
	lines := make([]Line, g.state.Backlog.Len())
	var drawn text.Drawn
	for i := range lines {
		switch said, out := g.state.Backlog.At(i), &lines[i]; {
		case said.Line == ir.None:
			out.Speaker, out.Text, out.Picked = said.Args[0].String(), said.Args[1].String(), said.Option != ir.None
		case said.Option != ir.None:
			g.pen.Draw(&drawn, g.project.Lines[said.Line].Options[said.Option].Text.In(g.env.Language), said.Args)
			out.Text, out.Spans, out.Picked = drawn.Text, drawn.Spans, true
		default:
			g.drawLine(out, &drawn, &g.project.Lines[said.Line], said.Args)
		}
	}
	return lines
}

// Problems returns the diagnostics in an error of this package, or the error as one.
func Problems(err error) diag.List {
	var list diag.List
	if errors.As(err, &list) {
		return list
	}
	if d := new(diag.Diagnostic); errors.As(err, &d) {
		return diag.List{d}
	}
	return diag.List{diag.Errorf(diag.MissingFile, "%v", err)}
}
