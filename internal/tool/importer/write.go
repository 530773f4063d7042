package importer

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/disk"
)

// Manifest lists what an import wrote, one checksum and path to a line. A later import replaces only that.
const Manifest = ".weft-import"

// keptFolders may hold the user's own files beside an import, so that a team can translate and test a story that it still writes elsewhere.
var keptFolders = []string{project.LocalesDir, "routes", "assets"}

// checksum goes by a file's lines, since git may change their ends.
func checksum(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.ReplaceAll(string(data), "\r\n", "\n"))))
}

// Write puts the project in a folder that is new, empty or an untouched earlier import. In any other it changes nothing.
func (r *Result) Write(dir string) error {
	earlier, err := r.earlierFiles(dir)
	if err != nil {
		return err
	}
	var lines []string
	names := slices.Sorted(maps.Keys(r.Files))
	for _, name := range names {
		lines = append(lines, checksum(r.Files[name])+"  "+name+"\n")
	}
	// Until the last step the manifest lists both imports, so that one that is cut short can be run again.
	both := slices.Clone(lines)
	for name, sum := range earlier {
		both = append(both, sum+"  "+name+"\n")
	}
	if err := disk.Write(filepath.Join(dir, Manifest), []byte(strings.Join(both, ""))); err != nil {
		return err
	}
	for name := range earlier {
		if r.Files[name] == nil {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	for _, name := range names {
		if earlier[name] == checksum(r.Files[name]) {
			continue
		}
		if err := disk.Write(filepath.Join(dir, name), r.Files[name]); err != nil {
			return err
		}
	}
	return disk.Write(filepath.Join(dir, Manifest), []byte(strings.Join(lines, "")))
}

// earlierFiles returns the checksum of each file of an earlier import. It fails if the folder holds anything that would be lost or mixed in.
func (r *Result) earlierFiles(dir string) (map[string]string, error) {
	refuse := func(name, why string) error {
		d := diag.Mended(diag.Errorf(diag.NotImported, "%s, so nothing was written", why), "give --out a new or empty folder")
		d.File = filepath.ToSlash(filepath.Join(dir, name))
		return d
	}
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, refuse("", "this is a file")
	}
	folder, listed, earlier := os.DirFS(dir), map[string]bool{}, map[string]string{}
	manifest, _ := fs.ReadFile(folder, Manifest) // with none, every file is the user's
	for line := range strings.Lines(string(manifest)) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		listed[name], listed[sum+name] = true, true
	}
	return earlier, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		first, _, _ := strings.Cut(name, "/")
		switch hidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		case !listed[name] && manifest != nil && slices.Contains(keptFolders, first) && r.Files[name] == nil:
			return nil
		case !listed[name] || !entry.Type().IsRegular():
			return refuse(name, "no import wrote this file")
		}
		data, err := fs.ReadFile(folder, name)
		earlier[name] = checksum(data)
		if err == nil && !listed[earlier[name]+name] {
			return refuse(name, "this file has been edited since it was imported")
		}
		return err
	})
}
