package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/charmbracelet/x/term"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/play"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/tool/routes"
	"github.com/weft/weft/internal/tool/terminal"
	"github.com/weft/weft/slots"
)

type playCommand struct {
	pathArg
	runFlags
	Seed     *uint64 `placeholder:"N" help:"Seed of the random numbers (default: a new one each time; 0 with --choose, --record or piped answers)."`
	Continue bool    `xor:"begin" help:"Go on from the autosave, if there is one."`
	Load     string  `xor:"begin" placeholder:"SLOT" help:"Go on from a slot, or from a save's .json file."`
	Data     string  `placeholder:"DIR" help:"Keep saves, read marks and settings here instead of in your data folder."`
	Watch    bool    `help:"Reload when a file is saved, and keep your place."`
	Sync     bool    `help:"Reload when StoryFlow Editor, on this machine, exports the project."`
	SyncPort uint16  `default:"9000" placeholder:"PORT" help:"With --sync: the editor's port (default: ${default})."`
	Record   string  `xor:"begin" placeholder:"FILE" help:"Write what you play to a new .route file, for weft test."`
	Plain    bool    `help:"Print plain lines, as when the output is not a terminal."`
	Ticks    int     `default:"600" placeholder:"N" help:"In plain lines: how many ticks a scene runs between prompts (default: ${default})."`
	webFlags `group:"In a browser"`
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(f.Fd())
}

func (c *playCommand) Run(e *env) error {
	if c.given() {
		return c.serve(e)
	}
	o, err := c.options(e)
	if err != nil {
		return err
	}
	e.plays = &c.Lang
	target, err := c.open(e)
	if err != nil {
		return err
	}
	if err := e.checkLanguage(target, c.Lang); err != nil {
		return err
	}
	e.warnOfUnknown(target, o.Set)
	if c.Data != "" {
		o.Store = slots.At(c.Data)
	} else {
		o.Store, _ = play.StoreOf(target) // a game can be played without one, and saving says what is missing
	}
	o.Autosave = c.Continue || o.Paced && !c.trial(target)
	session, err := play.New(target, o)
	if err != nil {
		return err
	}
	ctx, stop := untilStopped()
	defer stop()
	edits, err := c.follow(ctx, e, target.Dir)
	if err != nil {
		return err
	}
	if o.Paced {
		err = c.playScreen(ctx, e, session, edits)
	} else {
		plain := terminal.Plain{Session: session, In: e.stdin, Out: e.stdout, Err: e.stderr, Interactive: isTerminal(e.stdin), Ticks: c.Ticks, Edits: edits}
		err = plain.Run(ctx, func() error { return c.begin(session) })
	}
	err = cmp.Or(err, c.writeRecording(e, session), session.Close())
	if err == nil && session.Failed() {
		return errReported
	}
	return err
}

func (c *playCommand) options(e *env) (o play.Options, err error) {
	if c.Ticks < 0 || c.SyncPort == 0 {
		return o, usageError{errors.New("--ticks must be 0 or more, and --sync-port 1 or more")}
	}
	o.Language, o.Paced = c.Lang, !c.Plain && isTerminal(e.stdin) && isTerminal(e.stdout) && os.Getenv("TERM") != "dumb"
	if c.Seed != nil {
		o.Seed = *c.Seed
	} else if c.Choose == "" && c.Record == "" && isTerminal(e.stdin) {
		o.Seed = rand.Uint64()
	}
	o.Picks, o.Set, err = c.parse()
	if err == nil && c.Record != "" {
		o.Record, err = true, c.prepareRecording(o.Picks)
	}
	return o, err
}

// prepareRecording finds out before the game, and not after it, whether it can be recorded.
func (c *playCommand) prepareRecording(list *picks.Queue) error {
	if info, err := os.Stat(c.Record); err == nil && info.IsDir() || os.IsPathSeparator(c.Record[len(c.Record)-1]) {
		return usageError{fmt.Errorf("--record: name a file, such as %s", filepath.Join(c.Record, "first"+routes.Extension))}
	}
	if filepath.Ext(c.Record) != routes.Extension {
		c.Record += routes.Extension
	}
	if list.Has(picks.Roll) {
		return usageError{errors.New("--record cannot follow a roll in --choose: use --seed")}
	}
	if _, err := os.Lstat(c.Record); !errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(err, fmt.Errorf("%s is there already: record to another name", c.Record))
	}
	return os.MkdirAll(filepath.Dir(c.Record), 0o777)
}

func (c *playCommand) writeRecording(e *env, s *play.Session) error {
	route := s.Recording()
	if route == nil {
		return nil
	}
	if err := os.WriteFile(c.Record, route, 0o666); err != nil {
		fmt.Fprint(e.stderr, report.Safe(string(route))) // so that it is not lost
		return err
	}
	fmt.Fprintf(e.stderr, "Recorded %s.\n", report.OneLine(c.Record))
	return nil
}

func (c *playCommand) open(e *env) (*open.Target, error) {
	target, err := e.open(c.Path)
	if err == nil {
		target.Script = cmp.Or(c.Start, target.Script)
	}
	return target, err
}

// trial reports whether this is a writer trying something out, which must not replace a player's autosave.
func (c *playCommand) trial(t *open.Target) bool {
	return c.Start != "" || c.Choose != "" || c.Record != "" || c.Set != nil || c.Seed != nil || c.Watch || c.Sync || c.loadsFile() || t.File != "" && t.ID+t.Title != ""
}

func (c *playCommand) loadsFile() bool { return filepath.Ext(c.Load) != "" }

func (c *playCommand) begin(s *play.Session) error {
	switch {
	case c.loadsFile():
		data, err := readSave(c.Load)
		if err != nil {
			return err
		}
		return s.LoadSave(data)
	case c.Load != "":
		return s.Load(c.Load)
	case c.Continue && s.CanContinue():
		return s.Load(play.AutoSlot)
	}
	err := s.Begin()
	if err != nil && !s.Begun() && (c.Watch || c.Sync) {
		s.Stall(err)
		return nil
	}
	return err
}

// follow returns the edits to the project, or nil if none are to be followed.
func (c *playCommand) follow(ctx context.Context, e *env, dir string) (<-chan play.Edit, error) {
	if !c.Watch && !c.Sync {
		return nil, nil
	}
	f := play.Follow(ctx, func() (*open.Target, error) { return c.open(e) })
	if c.Sync {
		fmt.Fprintf(e.stderr, "Following StoryFlow Editor on port %d.\n", c.SyncPort)
		f.Sync(dir, c.SyncPort, currentVersion())
	}
	if c.Watch {
		return f.Edits, f.Watch(dir)
	}
	return f.Edits, nil
}

// playScreen runs the full-screen player. Errors are printed after it too, since its screen goes when it does.
func (c *playCommand) playScreen(ctx context.Context, e *env, s *play.Session, edits <-chan play.Edit) error {
	if c.Continue || c.Load != "" || !s.CanContinue() {
		if err := c.begin(s); err != nil {
			return err
		}
	}
	err := terminal.Play(ctx, s, edits, e.stdin, e.stdout)
	for _, entry := range s.Entries {
		if entry.Kind == play.Trouble && entry.Problem.Severity == diag.Error {
			report.Write(e.stderr, diag.List{entry.Problem})
		}
	}
	return err
}
