package cli

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/weft/weft/internal/host"
)

type serveCommand struct{}

func (serveCommand) Run(e *env) error {
	server := host.NewServer(e.verbs)
	defer server.Close()
	server.Disk = os.DirFS
	in := bufio.NewReader(e.stdin)
	for {
		line, readErr := in.ReadBytes('\n')
		request := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))) // which .NET's writers put first
		if len(request) > 0 {
			if _, err := e.stdout.Write(append(server.Handle(request), '\n')); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return readErr
		}
	}
}
