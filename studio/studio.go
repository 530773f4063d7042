// Package studio serves Weft's graph editor, dialogue editor and debugger to a browser, with a game's own verbs in it.
package studio

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/pkg/browser"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/project"
	server "github.com/weft/weft/internal/tool/studio"
	"github.com/weft/weft/internal/verb"
)

// Options says how to serve the studio. The zero value works.
type Options struct {
	Port   int       // of the loopback interface; 0 for any that is free
	NoOpen bool      // do not open a browser
	Output io.Writer // where the address is printed; nil for standard output
}

// Serve serves the studio for the project in the folder dir, until ctx ends. Verbs may be nil.
// They run in this process when the game is played, on a goroutine for each browser tab.
func Serve(ctx context.Context, dir string, verbs *weft.Registry, o Options) error {
	s, err := server.Listen(dir, project.Options{Verbs: (*verb.Registry)(verbs)}, o.Port)
	if err != nil {
		return fmt.Errorf("cannot start the studio: %w", err)
	}
	if o.Output == nil {
		o.Output = os.Stdout
	}
	fmt.Fprintf(o.Output, "Weft Studio is at %s\n", s.URL())
	if !o.NoOpen {
		go func() { // some browsers return only when they are closed
			if browser.OpenURL(s.LaunchURL()) != nil {
				fmt.Fprintln(o.Output, "No browser could be started: open that address in one.")
			}
		}()
	}
	return s.Serve(ctx)
}
