package slots

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"time"
)

// Details is what a load screen shows of a save.
type Details struct {
	Label    string        // such as the chapter or the place
	Picture  []byte        // in any format
	PlayTime time.Duration // as Game.PlayTime gives it; it is kept to the millisecond
}

// A slot's details are the first members of its save's JSON object, on a line of their own.
// So one rename writes both, and the file is still a save to every tool.
const detailsPrefix = `{"slot":`

type heading struct {
	Label        string `json:"label"`
	Milliseconds int64  `json:"played_ms"`
}

type detailsLine struct {
	Slot    heading `json:"slot"`
	Picture []byte  `json:"picture,omitempty"`
}

// SaveWith is [Store.Save] with details, for a save as Game.Save returns it.
func (s *Store) SaveWith(name string, save []byte, d Details) error {
	if !bytes.HasPrefix(save, []byte(`{"`)) {
		return errors.New("only a save that is JSON can have details")
	}
	line, err := json.Marshal(detailsLine{heading{d.Label, d.PlayTime.Milliseconds()}, d.Picture})
	if err != nil {
		return err
	}
	return s.Save(name, slices.Concat(line[:len(line)-1], []byte(",\n"), save[1:]))
}

// Picture returns the picture that a slot was saved with, or nil. For an empty slot, the error matches [fs.ErrNotExist].
func (s *Store) Picture(name string) ([]byte, error) {
	file, err := s.readSlot(name)
	line, _ := splitDetails(file)
	if line == nil {
		return nil, err
	}
	var d detailsLine
	err = json.Unmarshal(line, &d)
	return d.Picture, err
}

// splitDetails undoes the joining in [Store.SaveWith]. Details is nil if the file has none.
func splitDetails(file []byte) (details, save []byte) {
	line, rest, found := bytes.Cut(file, []byte(",\n"))
	if !found || !bytes.HasPrefix(line, []byte(detailsPrefix)) {
		return nil, file
	}
	return slices.Concat(line, []byte("}")), slices.Concat([]byte("{"), rest)
}

// readHeading reads no more of a slot's file than its heading. One that has none, or a damaged one, is still listed.
func readHeading(path string) heading {
	var h heading
	f, err := os.Open(path)
	if err != nil {
		return h
	}
	defer f.Close()
	prefix := make([]byte, len(detailsPrefix))
	_, err = io.ReadFull(f, prefix)
	if err != nil || string(prefix) != detailsPrefix || json.NewDecoder(f).Decode(&h) != nil {
		return heading{}
	}
	return h
}
