package export

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// folder is a project on disk, of which only some files may be published.
type folder struct{ root string }

func newFolder(dir string) (*folder, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	return &folder{root}, err
}

// locate returns where a file really is and its size, unless that is outside the project or hidden in it.
func (f *folder) locate(name string) (string, int64, *diag.Diagnostic) {
	refuse := func(mend, format string, args ...any) (string, int64, *diag.Diagnostic) {
		d := diag.Mended(diag.Errorf(diag.MissingFile, format, args...), mend)
		d.File = name
		return "", 0, d
	}
	path, err := filepath.EvalSymlinks(filepath.Join(f.root, filepath.FromSlash(name)))
	if err != nil {
		return refuse("", "the game uses this file, which is missing or a link to nothing")
	}
	inside, err := filepath.Rel(f.root, path)
	dotted := func(part string) bool { return strings.HasPrefix(part, ".") } // which ".." is too
	if err != nil || slices.ContainsFunc(strings.Split(filepath.ToSlash(inside), "/"), dotted) {
		return refuse("to publish it, put a copy in place of the link", "this links to a file that is hidden or outside the project")
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return refuse("", "the game uses this, but it is not a regular file")
	}
	return path, info.Size(), nil
}
