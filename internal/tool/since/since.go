// Package since is `weft check --since`: it opens an earlier version of a project,
// and writes the writer's answers to what that version's saves would leave in doubt.
package since

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/save"
)

// gameDir is the folder of an export that holds the project's files.
const gameDir = "game"

// Doubts compares a project with an earlier version of it: a folder, an export
// as a folder or a zip file, or a revision of the git repository that dir is in.
func Doubts(now *project.Project, dir, earlier string, o project.Options) ([]save.Doubt, error) {
	fsys, done, err := open(dir, earlier)
	if err != nil {
		return nil, err
	}
	defer done()
	o.Locales = nil
	old, err := engine.Load(fsys, o)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be loaded: %w", earlier, err)
	}
	if len(old.Units) == 0 {
		return nil, fmt.Errorf("%s has no script or graph to compare with", earlier)
	}
	return save.Audit(old, now), nil
}

// Findings returns the doubts as a list to report.
func Findings(doubts []save.Doubt) diag.List {
	var list diag.List
	for _, d := range doubts {
		list = append(list, d.Diagnostic)
	}
	return list
}

// IsExport reports whether a folder or zip file holds an export.
func IsExport(name string) bool {
	if strings.EqualFold(filepath.Ext(name), ".zip") {
		_, err := os.Stat(name)
		return err == nil
	}
	_, err := os.Stat(filepath.Join(name, project.ExportMarker))
	return err == nil
}

func open(dir, earlier string) (fsys fs.FS, done func(), err error) {
	done = func() {}
	switch info, missing := os.Stat(earlier); {
	case missing != nil:
		fsys, err = revision(dir, earlier)
		return fsys, done, err
	case info.IsDir():
		fsys = os.DirFS(earlier)
	default:
		archive, err := zip.OpenReader(earlier)
		if err != nil {
			return nil, done, fmt.Errorf("%s is neither a folder nor a zip file", earlier)
		}
		fsys, done = archive, func() { _ = archive.Close() } // it was only read
	}
	if isSite(fsys) {
		fsys, err = fs.Sub(fsys, gameDir)
	}
	return fsys, done, err
}

// isSite goes by the files, since a download of an export has lost its hidden marker.
func isSite(fsys fs.FS) bool {
	for _, name := range [...]string{"index.html", "weft.wasm", gameDir} {
		if _, err := fs.Stat(fsys, name); err != nil {
			return false
		}
	}
	return true
}
