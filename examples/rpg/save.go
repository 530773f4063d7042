package main

import (
	"errors"
	"fmt"

	"github.com/weft/weft"
	"github.com/weft/weft/slots"
)

var _ weft.Saver = (*game)(nil)

// SaveData is called for each save, because the game is its Options.Host.
func (g *game) SaveData() (any, error) { return g.kept, nil }

// LoadData is called for each load. BindEach then gives the actors their places.
func (g *game) LoadData(_ *weft.Game, data weft.Value) error {
	loaded, err := weft.As[kept](data)
	if err != nil {
		return err
	}
	if len(loaded.Explored) != tiles {
		return errors.New("the save is of another street")
	}
	g.kept, g.jobs = loaded, nil // each held action is told again
	return nil
}

func (g *game) save(slot string) error {
	data, err := g.weft.Save()
	if err != nil {
		return err
	}
	g.notice = "Saved."
	return g.store.SaveWith(slot, data, slots.Details{Label: "The street", Picture: []byte(g.street()), PlayTime: g.weft.PlayTime()})
}

func (g *game) load(slot string) error {
	data, err := g.store.Load(slot)
	if err != nil {
		return err
	}
	if err := g.weft.Load(data); err != nil {
		return err
	}
	list, err := g.store.List()
	if err != nil {
		return err
	}
	picture, err := g.store.Picture(slot)
	g.notice = fmt.Sprintf("Loaded %q at %v: %s", list[0].Label, list[0].PlayTime, picture)
	return err
}
