package play

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/slots"
)

// AutoSlot is the slot that a session keeps up to date by itself.
const AutoSlot = "auto"

var errNoStore = diag.Mended(diag.Errorf(diag.BadSave, "there is no folder to keep saves in"), "name one with --data")

// Settings is what the player has chosen, for every slot alike.
type Settings struct {
	Version   int     `json:"version"`
	TextSpeed float64 `json:"text_speed"` // characters a second; 0 shows each line whole
	Language  string  `json:"language,omitempty"`
	HideNotes bool    `json:"hide_notes,omitempty"`
}

var defaultSettings = Settings{Version: 1, TextSpeed: 45}

// StoreOf returns a game's store in the user's data folder. A game with no id and no title is known by where it is.
func StoreOf(t *open.Target) (*slots.Store, error) {
	if name := cmp.Or(t.ID, t.Title); name != "" {
		return slots.Open(name)
	}
	path, err := filepath.Abs(filepath.Join(t.Dir, t.File))
	if err != nil {
		return nil, err
	}
	return slots.Open(filepath.Base(path) + " in " + filepath.Dir(path))
}

// readPreferences reads settings and read marks. Any that cannot be read are as if the player had none.
func (s *Session) readPreferences() {
	if store := s.options.Store; store != nil && s.options.Paced {
		data, _ := store.Settings()
		if read := defaultSettings; json.Unmarshal(data, &read) == nil && read.TextSpeed >= 0 {
			s.Settings = read
		}
		s.mergeMarks()
	}
	s.stored = s.Settings
}

func (s *Session) mergeMarks() {
	if marks, _ := s.options.Store.ReadMarks(); marks != nil {
		_ = s.Game().SetReadMarks(marks) // see readPreferences
	}
}

// Close writes what the session keeps: the autosave, read marks and settings.
func (s *Session) Close() error {
	store, err := s.options.Store, s.writeAutosave()
	if store == nil || !s.options.Paced {
		return err
	}
	s.mergeMarks() // another window may have read on meanwhile
	err = cmp.Or(err, store.SetReadMarks(s.Game().ReadMarks()))
	if s.Settings != s.stored {
		data, _ := json.Marshal(s.Settings) // it is plain data
		err = cmp.Or(err, store.SetSettings(data))
	}
	return err
}

func (s *Session) autosave() {
	if err := s.writeAutosave(); err != nil {
		s.Report(diag.Warnf(diag.BadSave, "the game is not being saved: %v", err))
	}
}

// writeAutosave saves a game that the player has moved on in. One that an error stopped keeps
// its last autosave, to go on from when the story is mended; one that is finished has none.
func (s *Session) writeAutosave() error {
	if !s.options.Autosave || s.options.Store == nil || !s.unsaved || s.Over() && s.failed {
		return nil
	}
	s.unsaved = false
	if s.Over() {
		return s.options.Store.Delete(AutoSlot)
	}
	return s.Save(AutoSlot)
}

// CanContinue reports whether the session keeps an autosave, and there is one.
func (s *Session) CanContinue() bool {
	if !s.options.Autosave || s.options.Store == nil {
		return false
	}
	_, err := s.options.Store.Load(AutoSlot)
	return !errors.Is(err, fs.ErrNotExist)
}

// Save writes the game to a slot.
func (s *Session) Save(slot string) error {
	if s.options.Store == nil {
		return errNoStore
	}
	data, err := s.Game().Save()
	if err == nil {
		err = s.options.Store.Save(slot, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	return nil
}

// Load goes on from a slot. If it fails, the game and the slot are as they were.
func (s *Session) Load(slot string) error {
	if s.options.Store == nil {
		return errNoStore
	}
	data, err := s.options.Store.Load(slot)
	if errors.Is(err, fs.ErrNotExist) {
		return diag.Errorf(diag.BadSave, "the slot %q is empty", slot)
	} else if err != nil {
		return diag.Errorf(diag.BadSave, "cannot read the save: %v", err)
	}
	return s.LoadSave(data)
}

// LoadSave goes on from a save. The globals of the options are set only if that is how the session begins.
func (s *Session) LoadSave(data []byte) error {
	if err := s.Session.Load(data); err != nil {
		return err
	}
	s.unsaved = false
	s.recorder.Stop("a save was loaded")
	if !s.begun {
		if err := s.set(s.Game()); err != nil {
			return err
		}
	}
	return s.resume()
}

// Slots returns the slots that hold a save, newest first.
func (s *Session) Slots() ([]slots.Slot, error) {
	if s.options.Store == nil {
		return nil, errNoStore
	}
	return s.options.Store.List()
}

// Caption returns the last line that was shown in a slot's game, or why the slot cannot be loaded.
func (s *Session) Caption(slot string) string {
	g := s.Game().Project().NewGame(weft.Options{})
	_ = g.SetLanguage(s.Game().Language()) // it is one of this project's
	data, err := s.options.Store.Load(slot)
	if err == nil {
		err = g.Load(data)
	}
	if err != nil {
		return "cannot be loaded: " + weft.Problems(err)[0].Message
	}
	if lines := g.Backlog(); len(lines) > 0 {
		return lines[len(lines)-1].Text
	}
	return g.World().Scene()
}
