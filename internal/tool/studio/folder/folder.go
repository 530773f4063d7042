// Package folder is the studio's only way to a project's files. Nothing outside the project can be reached through it.
package folder

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/internal/source"
)

// ErrChanged is the error for a save over a file that is not as it was read.
var ErrChanged = errors.New("the file has changed on disk")

// Folder is a project's folder. It is safe for use by several goroutines.
type Folder struct {
	root    *os.Root
	writing sync.Mutex
}

// File is the text of a file.
type File struct {
	Path string `json:"path"`
	Text string `json:"text"`
	Rev  string `json:"rev"` // a digest of the bytes on disk that the text comes from; "" for no file
}

// Open opens a folder.
func Open(dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root: root}, nil
}

// Close releases the folder, after any write that is under way.
func (f *Folder) Close() error {
	f.writing.Lock()
	defer f.writing.Unlock()
	return f.root.Close()
}

// FS returns the files as they are on disk.
func (f *Folder) FS() fs.FS { return f.root.FS() }

// Visible reports whether a name is a path within a project that has no hidden part.
func Visible(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsAny(name, "\\\x00") && !strings.HasPrefix(name, ".") && !strings.Contains(name, "/.")
}

// Editable reports whether the studio opens and saves a file of this name. It leaves a game's code alone.
func Editable(name string) bool {
	extensions := []string{".esgraph", ".esscene", ".esprefab", ".esfsm", ".esbt", ".esproject", ".txt", ".json", ".css", ".po", ".route", ".claims"}
	return Visible(name) && slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func checkName(name string) error {
	if !Editable(name) {
		return fmt.Errorf("%q is not the name of a script, graph or scene within the project", name)
	}
	return nil
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// Read returns a file's text, with its own line ends. A file that is not there has no Rev.
func (f *Folder) Read(name string) (File, error) {
	file, _, err := f.read(name)
	return file, err
}

func (f *Folder) read(name string) (File, []byte, error) {
	if err := cmp.Or(checkName(name), checkName(path.Clean(f.linkTarget(name)))); err != nil {
		return File{}, nil, err
	}
	data, err := source.ReadBytes(f.FS(), name)
	if errors.Is(err, fs.ErrNotExist) {
		return File{Path: name}, nil, nil
	} else if err != nil {
		return File{}, nil, err
	}
	text, err := decode(name, data)
	return File{name, text, digest(data)}, data, err
}

// Save replaces a file in one step, in the encoding that it has, if its Rev is still that of file. It returns the new Rev.
func (f *Folder) Save(file File) (string, error) {
	f.writing.Lock()
	defer f.writing.Unlock()
	now, old, err := f.read(file.Path)
	if err != nil {
		return "", err
	}
	if now.Rev != "" && now.Text == file.Text {
		return now.Rev, nil
	}
	if now.Rev != file.Rev {
		return "", ErrChanged
	}
	data, err := encodingOf(old).NewEncoder().Bytes([]byte(file.Text))
	if err != nil {
		return "", err
	}
	if len(data) > source.MaxSize {
		return "", source.ErrTooLarge
	}
	return digest(data), f.replace(f.linkTarget(file.Path), data)
}

// linkTarget follows links, so that saving writes the file and leaves the link.
func (f *Folder) linkTarget(name string) string {
	const most = 8 // as os.Root follows
	for range most {
		target, err := f.root.Readlink(name)
		if err != nil {
			break
		}
		dir, _ := path.Split(name)
		name = dir + filepath.ToSlash(target)
	}
	return name
}

// replace writes beside a file and renames, so that a crash leaves the old bytes or the new.
func (f *Folder) replace(name string, data []byte) error {
	old, err := f.root.Stat(name)
	if err == nil && old.Mode().Perm()&0o200 == 0 {
		return errors.New("the file is read-only")
	}
	dir, _ := path.Split(name)
	if err := f.root.MkdirAll(cmp.Or(dir, "."), 0o777); err != nil {
		return err
	}
	temporary := dir + ".weft-" + rand.Text()
	out, err := f.root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = out.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	_, err = out.Write(data)
	err = cmp.Or(err, out.Sync(), out.Close())
	if err == nil {
		err = f.root.Rename(temporary, name)
	}
	if err != nil {
		_ = f.root.Remove(temporary) // the first error is the one to tell
	}
	return err
}
