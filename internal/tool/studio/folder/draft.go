package folder

import (
	"encoding/json"
	"io/fs"
	"slices"

	"github.com/weft/weft/internal/source"
)

// DraftsDir keeps unsaved edits, so that they outlive a tab and the studio itself. It is there only while there are some.
const DraftsDir = ".weft-drafts"

const (
	draftVersion = 1
	ignoreFile   = DraftsDir + "/.gitignore"
)

type draft struct {
	Version int `json:"version"`
	File
}

// draftName gives each browser tab a draft of its own, so that saving or discarding in one leaves those of the others.
func draftName(tab, name string) string {
	return DraftsDir + "/" + digest([]byte(name)) + "-" + digest([]byte(tab)) + ".json"
}

// KeepDraft stores a tab's unsaved text of a file, with the Rev that it was edited from.
func (f *Folder) KeepDraft(tab string, file File) error {
	if err := checkName(file.Path); err != nil {
		return err
	}
	data, err := json.Marshal(draft{draftVersion, file})
	if err != nil {
		return err
	}
	f.writing.Lock()
	defer f.writing.Unlock()
	if err := f.replace(draftName(tab, file.Path), data); err != nil {
		return err
	}
	return f.root.WriteFile(ignoreFile, []byte("*\n"), 0o666)
}

// DropDraft forgets a tab's unsaved text of a file, if there is any.
func (f *Folder) DropDraft(tab, name string) {
	f.writing.Lock()
	defer f.writing.Unlock()
	_ = f.root.Remove(draftName(tab, name)) // a draft that stays is offered again, which loses nothing
	if entries, _ := fs.ReadDir(f.FS(), DraftsDir); len(entries) == 1 && f.root.Remove(ignoreFile) == nil {
		_ = f.root.Remove(DraftsDir)
	}
}

// AdoptDrafts returns a tab's drafts, and makes its own those that belong to none of the open tabs.
// Of several for one file it takes one, and the others wait for the next call.
func (f *Folder) AdoptDrafts(tab string, open []string) []File {
	f.writing.Lock()
	defer f.writing.Unlock()
	files := []File{}
	names, _ := fs.Glob(f.FS(), DraftsDir+"/*.json") // the pattern is sound
	for _, name := range names {
		var d draft
		if data, err := source.ReadBytes(f.FS(), name); err != nil || json.Unmarshal(data, &d) != nil || d.Version != draftVersion || !Editable(d.Path) {
			continue
		}
		own := draftName(tab, d.Path)
		_, err := f.root.Stat(own)
		inUse := slices.ContainsFunc(open, func(other string) bool { return name == draftName(other, d.Path) })
		if name == own || err != nil && !inUse && f.root.Rename(name, own) == nil {
			files = append(files, d.File)
		}
	}
	return files
}
