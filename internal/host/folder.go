package host

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/protocol"
)

// Folder is a project in memory. The standard library's, in testing/fstest, would add 50 kB to the browser's download.
type Folder struct {
	entries map[string]*entry                              // by path
	ask     func(protocol.Reply) (*protocol.Answer, error) // for what is not known yet; may be nil
}

// entry is a file or a folder. It is its own FileInfo.
type entry struct {
	name     string
	isDir    bool
	known    bool // its data or its children are here
	data     []byte
	children []fs.DirEntry
}

// NewFolder returns a folder that holds some files.
func NewFolder(files []protocol.File) (*Folder, error) {
	f := &Folder{entries: map[string]*entry{".": {name: ".", isDir: true, known: true}}}
	for _, file := range files {
		name := path.Clean(strings.ReplaceAll(file.Path, `\`, "/"))
		if !fs.ValidPath(name) || !f.add(name, &entry{known: true, data: append(file.Bytes, file.Text...)}) {
			return nil, protocol.BadRequest(fmt.Sprintf("%q is given twice, or is not a path inside the project", file.Path))
		}
	}
	return f, nil
}

// askedFolder returns a folder that asks the host for each listing and file when it is first needed.
func askedFolder(ask func(protocol.Reply) (*protocol.Answer, error)) *Folder {
	return &Folder{entries: map[string]*entry{".": {name: ".", isDir: true}}, ask: ask}
}

// stopAsking ends loading, after which the host answers no more. A language is read only when it is chosen, so its files are fetched now.
func (f *Folder) stopAsking() {
	for _, name := range slices.Sorted(maps.Keys(f.entries)) {
		if ext := strings.ToLower(path.Ext(name)); ext == locale.PO || ext == locale.CSV {
			_, _ = f.find(name) // choosing the language reports a file that could not be read
		}
	}
	f.ask = nil
}

// add adds an entry and the folders above it, and reports whether its place was free.
func (f *Folder) add(name string, e *entry) bool {
	const deepest = 100 // folders; a host that follows links may list them without end
	dir := path.Dir(name)
	if f.entries[name] != nil || strings.Count(name, "/") > deepest {
		return false
	}
	if f.entries[dir] == nil && !f.add(dir, &entry{isDir: true, known: true}) || !f.entries[dir].isDir {
		return false
	}
	e.name, f.entries[name] = path.Base(name), e
	f.entries[dir].children = append(f.entries[dir].children, fs.FileInfoToDirEntry(e))
	return true
}

// find returns an entry with its data or its children.
func (f *Folder) find(name string) (*entry, error) {
	e, err := f.entries[name], fs.ErrNotExist
	switch {
	case e == nil:
	case e.known:
		return e, nil
	case f.ask != nil:
		err = f.fetch(name, e)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return e, nil
}

func (f *Folder) fetch(name string, e *entry) error {
	question := protocol.Reply{Read: name}
	if e.isDir {
		question = protocol.Reply{List: name}
	}
	answer, err := f.ask(question)
	if err != nil {
		return err
	}
	e.known, e.data = true, answer.Bytes
	for _, child := range answer.Names {
		child, isDir := strings.CutSuffix(child, "/")
		if fs.ValidPath(child) && !strings.Contains(child, "/") {
			f.add(path.Join(name, child), &entry{isDir: isDir})
		}
	}
	return nil
}

// Open implements [fs.FS].
func (f *Folder) Open(name string) (fs.File, error) {
	e, err := f.find(name)
	if err != nil {
		return nil, err
	}
	return &openFile{*bytes.NewReader(e.data), e}, nil
}

// ReadDir implements [fs.ReadDirFS].
func (f *Folder) ReadDir(name string) ([]fs.DirEntry, error) {
	e, err := f.find(name)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(e.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.Clone(e.children), nil
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return int64(len(e.data)) }
func (e *entry) IsDir() bool        { return e.isDir }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) Sys() any           { return nil }

func (e *entry) Mode() fs.FileMode {
	if e.isDir {
		return fs.ModeDir
	}
	return 0
}

type openFile struct {
	bytes.Reader
	entry *entry
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *openFile) Close() error               { return nil }
