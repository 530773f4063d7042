package debug

import (
	"crypto/sha256"
	"fmt"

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
	waiting  *engine.Story    // paused until the scene's first tick, after which its graphs can hear events
	halt     *Entry           // an error that stopped a script, until it is reported
	behind   *Entry           // why the game has not been reloaded, or nil
	drifts   map[string]drift // of the scripts that have been asked about

	stepper
	minds
	recovery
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
	r.session = host.NewScreen(g, host.Options{Start: r.newGame, Event: r.note})
	r.keep()
	return r, nil
}

func (r *run) load() (*open.Target, error) {
	o := r.options
	o.Debug = r.launched.Debug || r.launched.Line != 0 || r.launched.Node != "" // a place to start at is found by its trace
	r.followRenaming(o)
	return open.FS(r.fsys, r.launched.File, o)
}

// adopt forgets all that holds the node numbers or snapshots of another project.
func (r *run) adopt(t *open.Target) {
	r.target, r.digests, r.trail, r.timeline = t, map[string][sha256.Size]byte{}, newTrail(t.Project), timeline{}
	r.behind, r.drifts, r.minds, r.recovery = nil, map[string]drift{}, minds{}, recovery{}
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
	r.recovery = recovery{}
	if r.launched.Debug {
		g.SetHooks(engine.Hooks{Trace: r.trace, Mind: r.traceMind})
	}
	at := r.launched.Place
	if at.Line == 0 && at.Node == "" || r.target.Script == "" {
		return r.target.Begin(g)
	}
	u := r.target.Project.Script(r.target.Script)
	if u.Broken != nil {
		return u.Broken
	}
	points, pc := pointsAt(r.target.Program, at)
	if len(points) == 0 {
		return fmt.Errorf("there is nothing to play from there on in %s", at.File)
	}
	story := g.StartAt(ir.Target{Unit: u, Node: r.target.Owner(points[0].node)})
	if points[0].arrow != 0 {
		story.State().Frames[0].PC = pc
	}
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
