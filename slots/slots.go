// Package slots keeps a game's saves, read marks and settings in the player's data folder.
//
// Each file is written under another name, synced, and renamed into place, so a
// process that is killed in mid-save leaves the previous save whole.
package slots

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/natefinch/atomic"

	"github.com/weft/weft/internal/lazy"
)

// The layout of a store. Saves have a folder of their own, so that a tool can be pointed at just them.
const (
	savesDir     = "saves"
	extension    = ".json"
	marksFile    = "read.json"
	settingsFile = "settings.json"
)

// Store is the files of one game. Nothing is made on disk until something is written.
// It is safe for use by several goroutines and processes: the last write wins.
type Store struct{ dir string }

// Slot describes a save.
type Slot struct {
	Name string
	Time time.Time // when it was written
	// These are what [Store.SaveWith] was given.
	Label    string
	PlayTime time.Duration
}

// Open returns the store of a game in the user's data folder. Game is any text that tells it from other games.
func Open(game string) (*Store, error) {
	if game == "" {
		return nil, errors.New("a game needs a name to keep saves under")
	}
	data, err := dataDir()
	if err != nil {
		return nil, fmt.Errorf("cannot find the user's data folder: %w", err)
	}
	return At(filepath.Join(data, "weft", folderName(game))), nil
}

// At returns the store in a folder of the caller's choosing.
func At(dir string) *Store { return &Store{dir} }

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.dir }

var (
	slotName   = lazy.Regexp(`^[\pL\pN_][\pL\pM\pN_-]*$`)
	deviceName = lazy.Regexp(`^(con|prn|aux|nul|(com|lpt)\pN)$`) // Windows has these in every folder
)

// path returns the file of a slot. Case is folded so that names mean the same on every file system.
func (s *Store) path(name string) (string, error) {
	lower := strings.ToLower(name)
	if !slotName().MatchString(lower) || utf8.RuneCountInString(lower) > 50 || deviceName().MatchString(lower) {
		return "", fmt.Errorf("%q cannot name a slot: use up to 50 letters, digits, - and _", name)
	}
	return filepath.Join(s.dir, savesDir, lower+extension), nil
}

// Save writes a slot. Its name is up to 50 letters, digits, - and _, and its case does not count.
func (s *Store) Save(name string, save []byte) error {
	path, err := s.path(name)
	if err != nil {
		return err
	}
	return write(path, save)
}

// Load reads a slot. For an empty one, the error matches [fs.ErrNotExist].
func (s *Store) Load(name string) ([]byte, error) {
	file, err := s.readSlot(name)
	_, save := splitDetails(file)
	return save, err
}

func (s *Store) readSlot(name string) ([]byte, error) {
	path, err := s.path(name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// Delete empties a slot. One that is empty already is no error.
func (s *Store) Delete(name string) error {
	path, err := s.path(name)
	if err != nil {
		return err
	}
	return unlessAbsent(os.Remove(path))
}

// List returns the slots that hold a save, newest first.
func (s *Store) List() ([]Slot, error) {
	entries, err := os.ReadDir(filepath.Join(s.dir, savesDir))
	var list []Slot
	for _, entry := range entries {
		name, isSave := strings.CutSuffix(entry.Name(), extension)
		if info, err := entry.Info(); isSave && slotName().MatchString(name) && err == nil && !info.IsDir() {
			h := readHeading(filepath.Join(s.dir, savesDir, entry.Name()))
			list = append(list, Slot{name, info.ModTime(), h.Label, time.Duration(h.Milliseconds) * time.Millisecond})
		}
	}
	slices.SortFunc(list, func(a, b Slot) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.Name, b.Name)) })
	return list, unlessAbsent(err)
}

// ReadMarks returns what [Store.SetReadMarks] wrote, or nil.
func (s *Store) ReadMarks() ([]byte, error) { return s.read(marksFile) }

// SetReadMarks keeps which lines the player has read, for all slots alike.
func (s *Store) SetReadMarks(marks []byte) error {
	return write(filepath.Join(s.dir, marksFile), marks)
}

// Settings returns what [Store.SetSettings] wrote, or nil.
func (s *Store) Settings() ([]byte, error) { return s.read(settingsFile) }

// SetSettings keeps the player's settings, in a form of the caller's own, for all slots alike.
func (s *Store) SetSettings(settings []byte) error {
	return write(filepath.Join(s.dir, settingsFile), settings)
}

func (s *Store) read(name string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	return data, unlessAbsent(err)
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func write(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return err
	}
	// The rename lasts through a power cut once the folder is synced. Windows
	// and some network file systems refuse this, and the save is whole either way.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return nil
}
