package folder

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"
)

// Edited is the unsaved text of files, by path.
type Edited fstest.MapFS

// Set gives a file its text.
func (e Edited) Set(name, text string) { e[name] = &fstest.MapFile{Data: []byte(text)} }

// Over returns the files of disk as they would be if these were saved.
func (e Edited) Over(disk fs.FS) fs.FS { return overlay{disk, maps.Clone(e)} }

type overlay struct {
	disk   fs.FS
	edited Edited
}

func (o overlay) holder(name string) fs.FS {
	if o.edited[name] != nil {
		return fstest.MapFS(o.edited)
	}
	return o.disk
}

func (o overlay) Open(name string) (fs.File, error)     { return o.holder(name).Open(name) }
func (o overlay) Stat(name string) (fs.FileInfo, error) { return fs.Stat(o.holder(name), name) }

// ReadDir also lists the edited files that are no longer on disk.
func (o overlay) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.disk, dir)
	unsaved, _ := fs.ReadDir(fstest.MapFS(o.edited), dir) // it fails where nothing is edited
	if len(unsaved) == 0 {
		return entries, err
	}
	entries = append(entries, unsaved...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
