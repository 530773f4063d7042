package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/pkg/browser"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/export"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/report"
)

// usualPort is tried first, because a browser keeps saves apart by port.
const usualPort = 8641

// webFlags is the flags of `weft play` for the browser.
type webFlags struct {
	Web    bool    `help:"Serve the game to a browser on this machine, as weft export would write it."`
	Port   *uint16 `placeholder:"PORT" help:"Serve on this port (default: 8641, or else any that is free)."`
	NoOpen bool    `help:"Print the address, and open no browser."`
	engineFlags
}

func (f *webFlags) given() bool {
	return f.Web || f.Port != nil || f.NoOpen || f.Engine != "" || f.Without != nil
}

func (f *webFlags) listen() (net.Listener, error) {
	on := func(port uint16) (net.Listener, error) {
		return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
	}
	if f.Port != nil {
		return on(*f.Port)
	}
	if listener, err := on(usualPort); err == nil {
		return listener, nil
	}
	return on(0)
}

// serve is `weft play --web`.
func (c *playCommand) serve(e *env) error {
	switch {
	case !c.Web:
		return usageError{errors.New("--port, --no-open, --engine and --without need --web")}
	case c.Choose+c.Load+c.Data+c.Record != "" || c.Set != nil || c.Seed != nil || c.Continue || c.Watch || c.Sync || c.Plain:
		return usageError{errors.New("--web takes only --start, --lang, --port, --no-open, --engine and --without; reload the page to see an edit")}
	}
	wasm, site, err := c.site(e, nil)
	if err != nil {
		return err
	}
	listener, err := c.listen()
	if err != nil {
		return err
	}
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: export.Handler(site, func() (*export.Site, error) {
		_, site, err := c.site(e, wasm)
		if err != nil {
			var text strings.Builder
			report.Write(&text, diag.Problems(err))
			return nil, errors.New(text.String())
		}
		return site, nil
	})}
	ctx, stop := untilStopped()
	defer stop()
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Fprintf(e.stdout, "Play at http://%s/\nReload the page to see an edit. Ctrl+C stops.\n", listener.Addr())
	if !c.NoOpen {
		go func() { _ = browser.OpenURL("http://" + listener.Addr().String() + "/") }() // the address is printed either way
	}
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// site loads the project as it is now. It builds an engine unless it is given one.
// A script with an error is reported at once, and stops only a story that gets there.
func (c *playCommand) site(e *env, wasm *export.Engine) (*export.Engine, *export.Site, error) {
	target, err := c.open(e)
	if err != nil {
		return nil, nil, err
	}
	if _, problem := target.LanguageIndex(c.Lang); problem != nil {
		return nil, nil, problem
	}
	if err := target.Begin(engine.New(target.Project, engine.Options{})); err != nil {
		return nil, nil, err
	}
	o := export.Options{Engine: wasm, Load: e.options(), Language: c.Lang, Draft: true}
	o.Problems = errorsOf(target)
	fmt.Fprint(e.stderr, o.Problems)
	o.Needs, err = c.needs(e, target)
	if err == nil && wasm == nil {
		o.Engine, err = c.build(e)
	}
	if err != nil {
		return nil, nil, err
	}
	site, err := export.Build(target, o)
	return o.Engine, site, err
}

// errorsOf returns the errors of a project as weft check prints them.
func errorsOf(t *open.Target) string {
	var text strings.Builder
	report.Write(&text, check.Errors(problemsOf(t)))
	return text.String()
}
