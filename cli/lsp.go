package cli

import (
	"io"

	"github.com/weft/weft/internal/tool/lsp"
)

type lspCommand struct {
	Stdio bool `hidden:"" help:"Some editors pass this. It is the only way that the server speaks."`
}

func (lspCommand) Run(e *env) error {
	ctx, stop := untilStopped()
	defer stop()
	return lsp.Serve(ctx, struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(e.stdin), e.stdout}, lsp.Options{Load: e.options(), Version: currentVersion()})
}
