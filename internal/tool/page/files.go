package page

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// files is a project in memory, by path. The standard library's, in testing/fstest, would add 50 kB to the download.
type files map[string]*entry

// entry is a file or a folder. It is its own FileInfo.
type entry struct {
	name     string
	data     []byte
	children []fs.DirEntry // nil for a file
}

func newFiles() files { return files{".": {name: ".", children: []fs.DirEntry{}}} }

func (f files) add(name string, e *entry) {
	e.name, f[name] = path.Base(name), e
	dir := path.Dir(name)
	if f[dir] == nil {
		f.add(dir, &entry{children: []fs.DirEntry{}})
	}
	f[dir].children = append(f[dir].children, fs.FileInfoToDirEntry(e))
}

func (f files) Open(name string) (fs.File, error) {
	if f[name] == nil {
		return nil, fs.ErrNotExist
	}
	return &openFile{*bytes.NewReader(f[name].data), f[name]}, nil
}

func (f files) ReadDir(name string) ([]fs.DirEntry, error) {
	if f[name] == nil {
		return nil, fs.ErrNotExist
	}
	slices.SortFunc(f[name].children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.Clone(f[name].children), nil
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return int64(len(e.data)) }
func (e *entry) IsDir() bool        { return e.children != nil }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) Sys() any           { return nil }

func (e *entry) Mode() fs.FileMode {
	if e.IsDir() {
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
