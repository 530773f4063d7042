// Package starter writes the project that `weft new` makes.
package starter

import (
	"cmp"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/value"
)

//go:embed files
var files embed.FS

const settings = `{
  "title": %s,
  "id": %s,
  "variables": { "matches": 0 },
  "characters": {
    "keeper": { "name": "The Keeper", "color": "#e6a15c" }
  }
}
`

// Write makes a project in a folder that is new, or holds only hidden files. Its title is the folder's name.
func Write(dir string) error {
	path, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot make a project in %s: %w", dir, cmp.Or(errors.Unwrap(err), err))
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return fmt.Errorf("%s already has files in it: name a new or empty folder", dir)
	}
	scripts, _ := fs.Sub(files, "files") // the name is valid
	if err := os.CopyFS(path, scripts); err != nil {
		return err
	}
	// The id keeps saves apart from those of another game of this name, and lets the title change.
	title := filepath.Base(path)
	id := title + "-" + strings.ToLower(rand.Text()[:8])
	return os.WriteFile(filepath.Join(path, project.SettingsFile), fmt.Appendf(nil, settings, value.AppendQuoted(nil, title), value.AppendQuoted(nil, id)), 0o666)
}
