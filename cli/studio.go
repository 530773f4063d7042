package cli

import (
	"github.com/weft/weft/studio"
)

type studioCommand struct {
	folderArg
	Port   uint16 `placeholder:"PORT" help:"Serve on this port (default: any that is free)."`
	NoOpen bool   `help:"Print the address, and open no browser."`
}

func (c *studioCommand) Run(e *env) error {
	if err := c.mustBeFolder(); err != nil {
		return err
	}
	ctx, stop := untilStopped()
	defer stop()
	return studio.Serve(ctx, c.Path, e.verbs, studio.Options{Port: int(c.Port), NoOpen: c.NoOpen, Output: e.stdout})
}
