package cli

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/host"
)

type serveCommand struct{}

func (serveCommand) Run(e *env) error {
	server := host.NewServer(e.verbs)
	defer server.Close()
	server.Disk = openFolder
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

// openFolder is [os.DirFS], with an error that names a folder which is not there.
func openFolder(name string) (fs.FS, error) {
	folder := os.DirFS(name)
	_, err := fs.Stat(folder, ".")
	if failed := new(fs.PathError); errors.As(err, &failed) {
		return nil, diag.Errorf(diag.MissingFile, "cannot read the folder %q: %v", name, failed.Err)
	}
	return folder, err
}
