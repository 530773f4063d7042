package export

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/internal/project"
)

// signature begins a folder's marker, which goes on to list the files, and is a zip file's comment.
const signature = "Made by weft export, version 1."

// WriteFolder writes the site into a folder that is new, empty, or an earlier export.
// There it replaces only what that export wrote, so that a .git or a CNAME stays.
func (s *Site) WriteFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // so that neither a link nor an edited marker leads out of it
	if err != nil {
		return err
	}
	defer root.Close()
	names := s.Names()
	earlier, err := earlierFiles(root, names)
	if err != nil {
		return err
	}
	// The marker lists old and new files until the end, so that an export that is cut short can be run again.
	if err := writeMarker(root, sorted(slices.Concat(earlier, names))); err != nil {
		return err
	}
	for _, name := range earlier {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for dir := path.Dir(name); dir != "." && root.Remove(dir) == nil; { // it fails for a folder that still holds something
			dir = path.Dir(dir)
		}
	}
	for _, name := range names {
		if err := writeFile(root, name, s.files[name]); err != nil {
			return err
		}
	}
	return writeMarker(root, names)
}

// earlierFiles returns what an earlier export wrote in a folder, or why these names cannot be written there.
func earlierFiles(root *os.Root, names []string) ([]string, error) {
	marker, _ := root.ReadFile(project.ExportMarker) // without one that can be read, the folder is not an export
	list, ours := strings.CutPrefix(strings.ReplaceAll(string(marker), "\r\n", "\n"), signature+"\n")
	if !ours {
		entries, err := fs.ReadDir(root.FS(), ".")
		if len(entries) > 0 {
			err = fmt.Errorf("%s holds files that weft export did not write: name a new or empty folder", root.Name())
		}
		return nil, err
	}
	earlier := sorted(strings.FieldsFunc(list, func(r rune) bool { return r == '\n' }))
	for _, name := range names {
		if _, listed := slices.BinarySearch(earlier, name); listed {
			continue
		}
		if _, err := root.Lstat(name); err == nil {
			return nil, fmt.Errorf("%s is in the way, and weft export did not write it", filepath.Join(root.Name(), name))
		}
	}
	return earlier, nil
}

func writeMarker(root *os.Root, names []string) error {
	return root.WriteFile(project.ExportMarker, []byte(signature+"\n"+strings.Join(names, "\n")+"\n"), 0o644)
}

func writeFile(root *os.Root, name string, f file) error {
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	out, err := root.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(f.writeTo(out), out.Close())
}

// WriteZip writes the site as a zip file with index.html at its top. It replaces only a file that an export made.
func (s *Site) WriteZip(name string) error {
	if _, err := os.Lstat(name); err == nil && !isExportZip(name) {
		return fmt.Errorf("%s is in the way, and weft export did not write it", name)
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	out, err := os.CreateTemp(filepath.Dir(name), ".weft-*.zip")
	if err != nil {
		return err
	}
	defer os.Remove(out.Name())
	if err := errors.Join(s.zip(out), out.Close(), os.Chmod(out.Name(), 0o644)); err != nil {
		return err
	}
	return os.Rename(out.Name(), name)
}

func isExportZip(name string) bool {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return false
	}
	defer archive.Close()
	return archive.Comment == signature
}

func (s *Site) zip(w io.Writer) error {
	archive := zip.NewWriter(w)
	fixed := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // so that the same game gives the same bytes
	for _, name := range s.Names() {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: fixed})
		if err == nil {
			err = s.files[name].writeTo(entry)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(signature), archive.Close())
}
