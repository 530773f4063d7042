package folder

import (
	"crypto/rand"
	"io/fs"
	"time"
)

// TrashDir keeps the files that were deleted, and the versions that lost a conflict. It is there only while there are some.
const TrashDir = ".weft-trash"

// newBin names a folder of the trash, with its final slash, for what is thrown away at one time.
func newBin() string {
	return TrashDir + "/" + time.Now().Format("2006-01-02-150405") + "-" + rand.Text()[:4] + "/"
}

// Shelve puts a version of a file in the trash, and returns its path there.
func (f *Folder) Shelve(file File) (string, error) {
	if err := checkName(file.Path); err != nil {
		return "", err
	}
	f.writing.Lock()
	defer f.writing.Unlock()
	defer f.tidyTrash()
	name := newBin() + file.Path
	return name, f.replace(name, []byte(file.Text))
}

// tidyTrash hides the trash from Git, or removes it if it is empty. Where that fails, nothing is lost.
func (f *Folder) tidyTrash() {
	const ignore = TrashDir + "/.gitignore"
	entries, _ := fs.ReadDir(f.FS(), TrashDir)
	if len(entries) == 1 && entries[0].Name() == ".gitignore" {
		_ = f.root.Remove(ignore)
		_ = f.root.Remove(TrashDir)
	} else if len(entries) > 0 {
		_ = f.root.WriteFile(ignore, []byte("*\n"), 0o666)
	}
}
