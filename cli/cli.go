// Package cli is the weft command. A game with verbs of its own gets every tool
// for them by calling [Main] from a main function of its own.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/verb"
)

// command is one of those that the command line can name. Each has a file of its own.
type command struct {
	name  string
	flags any // a pointer to a struct that kong fills in, and runs
	help  string
}

func commands() []command {
	return []command{
		{"new", new(newCommand), "Make a small project to start from."},
		{"import", new(importCommand), "Turn a story in ink or Yarn into a project."},
		{"play", new(playCommand), "Play a project in the terminal, or in a browser."},
		{"studio", new(studioCommand), "Draw graphs, write dialogue and debug the game, in a browser."},
		{"check", new(checkCommand), "Find a project's mistakes without running it."},
		{"explore", new(exploreCommand), "Search every route of a story for its endings, dead lines, errors and traps."},
		{"test", new(testCommand), "Run the project's route files, and report their coverage."},
		{"trace", new(traceCommand), "Run a project with no screen, and print each event as JSON."},
		{"locale", new(localeCommand), "Translate and voice a story: extract, status, sheets, takes, pack."},
		{"export", new(exportCommand), "Write the game as a web page, for any static host or itch.io."},
		{"serve", new(serveCommand), "Run games for a program in any language, by JSON lines on standard input and output."},
		{"fmt", new(fmtCommand), "Indent the project's scripts in one way."},
		{"lsp", new(lspCommand), "Serve an editor, by the Language Server Protocol on standard input and output."},
		{"version", new(versionCommand), "Print the version."},
	}
}

// newParser returns a parser for a command line that begins with a word. If that is a command, it leaves out the
// others, since reading all of their flags takes longer than loading a small project.
func newParser(first string, options ...kong.Option) *kong.Kong {
	all := commands()
	if i := slices.IndexFunc(all, func(c command) bool { return c.name == first }); i >= 0 {
		all = all[i : i+1]
	}
	for _, c := range all {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags))
	}
	return kong.Must(new(struct{}), append(options, kong.Name("weft"))...)
}

// env is what a command runs in.
type env struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	verbs          *weft.Registry
	plays          *string   // for a command that only plays, the language that it starts in; it reads no other until asked
	pseudo         bool      // --lang asks for the pseudo-locale, which a project has only then
	opened         sync.Once // a reload must not write over the player's screen
}

// The exit statuses.
const (
	exitFailed = 1
	exitUsage  = 2
)

// errReported ends a command that has already said what is wrong.
var errReported = errors.New("reported")

// usageError is a wrong command line.
type usageError struct{ error }

// Main runs the command line of this process, with a game's own verbs if they are not nil, and exits.
func Main(verbs *weft.Registry) {
	ballast := prepareHeap()
	status := run(os.Args[1:], &env{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, verbs: verbs})
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

// run returns the exit status.
func run(args []string, e *env) int {
	status := -1
	args = withUsualSpellings(args)
	parser := newParser(args[0], kong.Writers(e.stdout, e.stderr),
		kong.Description("Weft runs the scripted part of a game: dialogue, StoryFlow exports and script graphs."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}), kong.Exit(func(code int) { status = code }))
	parsed, err := parser.Parse(args)
	var wrong *kong.ParseError
	switch {
	case status >= 0: // it printed help
		return status
	case errors.As(err, &wrong):
		return e.fail(wrong.Context, usageError{err})
	case err == nil:
		e.pseudo = asksForPseudo(parsed)
		err = parsed.Run(e)
	}
	return e.fail(parsed, err)
}

// withUsualSpellings turns the ways in which people ask any program for help or its version into this one's.
func withUsualSpellings(args []string) []string {
	switch {
	case len(args) == 0 || slices.Equal(args, []string{"locale"}):
		return append(slices.Clone(args), "--help")
	case args[0] == "help":
		return append(slices.Clone(args[1:]), "--help")
	case args[0] == "--version":
		return []string{"version"}
	}
	return args
}

// fail reports the error that a command ended with, if any, and returns the exit status.
func (e *env) fail(parsed *kong.Context, err error) int {
	var list diag.List
	var one *diag.Diagnostic
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(usageError)):
		fmt.Fprintf(e.stderr, "weft: %s\nSee: %s --help\n", report.Safe(err.Error()), cmp.Or(parsed.Selected(), parsed.Model.Node).FullPath())
		return exitUsage
	case errors.As(err, &list):
		report.Write(e.stderr, list)
	case errors.As(err, &one):
		report.Write(e.stderr, diag.List{one})
	case !errors.Is(err, errReported):
		fmt.Fprintf(e.stderr, "weft: %s\n", report.Safe(err.Error()))
	}
	return exitFailed
}

// untilStopped returns a context that ends when the process is asked to.
func untilStopped() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// options returns how to load a project with this command's verbs.
func (e *env) options() project.Options {
	o := project.Options{Verbs: (*verb.Registry)(e.verbs)}
	if e.plays != nil {
		o.OnDemand, o.AtOnce = true, []string{*e.plays}
	}
	if e.pseudo {
		o.Locales = locale.LoadWithPseudo
	}
	return o
}

// open loads a project folder, or the folder of one file.
func (e *env) open(path string) (*open.Target, error) {
	t, err := open.Path(path, e.options())
	if err == nil {
		e.opened.Do(func() {
			if d := t.Apart(); d != nil {
				report.Write(e.stderr, diag.List{d})
			}
		})
	}
	return t, err
}
