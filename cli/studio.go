package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/weft/weft/studio"
)

type studioCommand struct {
	Path   string `arg:"" default:"." type:"existingdir" help:"A project folder, which may be empty."`
	Port   uint16 `help:"Listen on this port of the loopback interface (default: any that is free)."`
	NoOpen bool   `help:"Print the address, and open no browser."`
}

func (c *studioCommand) Run(e *env) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return studio.Serve(ctx, c.Path, e.verbs, studio.Options{Port: int(c.Port), NoOpen: c.NoOpen, Output: e.stdout})
}
