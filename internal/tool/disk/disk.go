// Package disk writes users' files whole or not at all.
package disk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// draftMark is in the name of a file that is still being written.
const draftMark = ".weft-draft-"

// Write replaces or makes a file in one step, and makes its folder. It follows a link, and keeps a file's permissions.
// A process that is killed meanwhile leaves a hidden draft, which the next Write of that file removes.
func Write(name string, data []byte) error {
	if real, err := filepath.EvalSymlinks(name); err == nil {
		name = real
	}
	dir, prefix := filepath.Dir(name), "."+filepath.Base(name)+draftMark
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	removeDrafts(dir, prefix)
	draft := filepath.Join(dir, prefix+rand.Text()[:8])
	err := writeDraft(draft, name, data)
	if err == nil {
		err = os.Rename(draft, name)
	}
	if err == nil {
		return nil
	}
	_ = os.Remove(draft) // it may never have been made
	if cause := errors.Unwrap(err); cause != nil {
		return &os.PathError{Op: "write", Path: name, Err: cause}
	}
	return err
}

func removeDrafts(dir, prefix string) {
	entries, _ := os.ReadDir(dir) // writing reports a folder that cannot be used
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), prefix) {
			_ = os.Remove(filepath.Join(dir, e.Name())) // it is only litter
		}
	}
}

func writeDraft(draft, name string, data []byte) error {
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, missing := os.Stat(name); missing == nil {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = fill(f, data)
	}
	closing := f.Close()
	return cmp.Or(err, closing)
}

func fill(f *os.File, data []byte) error {
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Sync()
}
