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
	"strconv"
	"strings"
	"time"

	"github.com/weft/weft/internal/project"
)

// signature begins a folder's marker, which goes on to list the files, and is a zip file's comment.
const signature = "Made by weft export, version 1."

// stagingDir holds an export's files, inside its folder, until all of them are written.
const stagingDir = ".weft-staging"

// WriteFolder writes the site into a folder that is new, empty, or an earlier export.
// There it replaces only what that export wrote, so that a .git or a CNAME stays.
// If a file cannot be written, the earlier export stays whole.
func (s *Site) WriteFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // so that neither a link nor an edited marker leads out of it
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.RemoveAll(stagingDir); err != nil { // an export that was killed leaves one
		return err
	}
	names := s.Names()
	earlier, err := earlierFiles(root, names)
	if err != nil {
		return err
	}

	// The marker lists old and new files until the end, so that an export that is killed can be run again.
	// The page comes after the files that it lists.
	moves := []move{{project.ExportMarker, marker(sorted(slices.Concat(earlier, names)))}}
	for _, name := range names {
		if name != indexFile {
			moves = append(moves, move{name, s.files[name]})
		}
	}
	moves = append(moves, move{indexFile, s.files[indexFile]}, move{project.ExportMarker, marker(names)})
	stale := slices.DeleteFunc(earlier, func(name string) bool { return slices.Contains(names, name) })

	err = stage(root, moves)
	if err == nil {
		err = removeAll(root, stale)
	}
	if err == nil {
		err = putInPlace(root, moves)
	}
	return errors.Join(err, root.RemoveAll(stagingDir))
}

// move is a file and its place in the folder. It is staged under its position in a list.
type move struct {
	name string
	file file
}

func staged(i int) string { return path.Join(stagingDir, strconv.Itoa(i)) }

func stage(root *os.Root, moves []move) error {
	if err := root.Mkdir(stagingDir, 0o755); err != nil {
		return err
	}
	for i, m := range moves {
		out, err := root.Create(staged(i))
		if err == nil {
			err = errors.Join(m.file.writeTo(out), out.Close())
		}
		if err != nil {
			return fmt.Errorf("cannot write %s, so the folder is left as it was: %w", m.name, err)
		}
	}
	return nil
}

func putInPlace(root *os.Root, moves []move) error {
	for i, m := range moves {
		if err := root.MkdirAll(path.Dir(m.name), 0o755); err != nil {
			return err
		}
		if err := root.Rename(staged(i), m.name); err != nil {
			return err
		}
	}
	return nil
}

// removeAll removes files, and the folders that this leaves empty.
func removeAll(root *os.Root, names []string) error {
	for _, name := range names {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if root.Remove(dir) != nil { // it still holds something
				break
			}
		}
	}
	return nil
}

// earlierFiles returns what an earlier export wrote in a folder, or why these names cannot be written there.
func earlierFiles(root *os.Root, names []string) ([]string, error) {
	text, _ := root.ReadFile(project.ExportMarker) // without one that can be read, the folder is not an export
	list, ours := strings.CutPrefix(strings.ReplaceAll(string(text), "\r\n", "\n"), signature+"\n")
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

func marker(names []string) file {
	return inMemory([]byte(signature+"\n"+strings.Join(names, "\n")+"\n"), program)
}

// WriteZip writes the site as a zip file with index.html at its top. It replaces only a file that an export made.
func (s *Site) WriteZip(name string) error {
	if _, err := os.Lstat(name); err == nil && !isExportZip(name) {
		return fmt.Errorf("%s is in the way, and weft export did not write it", name)
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	partial := filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+".partial")
	_ = os.Remove(partial) // an export that was killed leaves one
	out, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	defer os.Remove(out.Name())
	if err := errors.Join(s.zip(out), out.Close()); err != nil {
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
