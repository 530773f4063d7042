package debug

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/host"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
)

// Launch says what to play.
type Launch struct {
	Place        // no file for the project; a line or node of a script to start there
	Debug bool   `json:"debug"` // without it, the game is lowered and run just as a shipped one is
	Seed  uint64 `json:"seed"`
}

// run is one press of Play.
type run struct {
	*Debugger
	launched Launch
	target   *open.Target
	digests  map[string][sha256.Size]byte // of the files that target was loaded from
	session  *host.Screen
	paused   bool
	watched  float64
	waiting  *engine.Story // paused until the scene's first tick, after which its graphs can hear events
	halt     *Entry        // an error that stopped a script, until it is reported

	stepper
	trail
	timeline
}

func (d *Debugger) launch(l Launch) (*run, error) {
	r := &run{Debugger: d, launched: l}
	t, err := r.load()
	if err != nil {
		return nil, err
	}
	r.adopt(t)
	g, err := r.newGame(l.Seed)
	if err != nil {
		return nil, err
	}
	d.log = nil
	r.session = host.NewScreen(g, host.Options{Start: r.newGame, Event: func(e *weft.Event) { r.note((*engine.Event)(e)) }})
	r.keep()
	return r, nil
}

func (r *run) load() (*open.Target, error) {
	o := r.options
	o.Debug = r.launched.Debug
	return open.FS(r.fsys, r.launched.File, o)
}

// adopt forgets all that holds the node numbers or snapshots of another project.
func (r *run) adopt(t *open.Target) {
	r.target, r.digests, r.trail, r.timeline = t, map[string][sha256.Size]byte{}, newTrail(t.Project), timeline{}
	for _, file := range t.Content {
		data, _ := source.ReadBytes(r.fsys, file) // loading has reported one that cannot be read
		r.digests[file] = sha256.Sum256(data)
	}
	r.placeBreakpoints()
}

// game returns the engine's side of the game, which a debugger looks into.
func (r *run) game() *engine.Game { return inside.Game(r.session.Game()) }

func (r *run) newGame(seed uint64) (*weft.Game, error) {
	g := r.target.Public().NewGame(host.ScreenOptions(seed))
	return g, r.begin(inside.Game(g))
}

// begin starts a new game at the place that was asked for.
func (r *run) begin(g *engine.Game) error {
	g.SetHooks(engine.Hooks{Trace: r.trace})
	at := r.launched.Place
	if at.Line == 0 && at.Node == "" || r.target.Script == "" {
		return r.target.Begin(g)
	}
	u := r.target.Project.Script(r.target.Script)
	if u.Broken != nil {
		return u.Broken
	}
	nodes := nodesAt(r.target.Program, at)
	if len(nodes) == 0 {
		return fmt.Errorf("there is nothing to play from there on in %s", at.File)
	}
	story := g.StartAt(ir.Target{Unit: u, Node: r.target.Owner(nodes[0])})
	if scene := r.target.Project.Scene; scene != "" {
		story.SetPaused(true)
		r.waiting = story
		return g.LoadScene(scene)
	}
	return nil
}

func (r *run) pause(paused bool) {
	r.paused = paused
	r.session.SetPaused(paused)
}

func (r *run) outdatedBy(paths []string) bool {
	return slices.ContainsFunc(paths, func(file string) bool {
		known, ok := r.digests[file]
		if !ok {
			return true
		}
		data, _ := source.ReadBytes(r.fsys, file) // one that is gone differs too
		return known != sha256.Sum256(data)
	})
}

// reload goes on in the edited project, unless the edit broke a script: then the game stays as it is.
func (r *run) reload() {
	r.muted = true
	defer func() { r.muted = false }()
	t, err := r.load()
	if err == nil {
		err = r.newlyBroken(t)
	}
	var g *engine.Game
	if err == nil {
		g, err = r.game().Reload(t.Project)
	}
	if err != nil {
		entry := problemEntry(engine.Problems(err)[0])
		entry.Text = "Not reloaded: " + entry.Text
		r.say(entry)
		return
	}
	scene := g.ReadWorld().Scene
	before := r.digests[scene]
	r.adopt(t)
	r.say(Entry{Kind: "reload", Text: "Reloaded.", Tick: g.ReadWorld().Tick})
	if scene != "" && before != r.digests[scene] { // a save holds the entities, so only spawning them again shows the edit
		if err := g.LoadScene(scene); err != nil {
			r.say(problemEntry(engine.Problems(err)[0]))
		}
	}
	r.session.SetGame(inside.PublicGame(g))
	r.keep()
}

func (r *run) newlyBroken(t *open.Target) error {
	for _, u := range t.Units {
		if old := r.target.Project.Script(u.Name); u.Broken != nil && old != nil && old.Broken == nil {
			return u.Broken
		}
	}
	return nil
}
