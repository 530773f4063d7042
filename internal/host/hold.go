package host

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

// holds gives each held action of a game a number that is never used again.
//
// The engine's own numbers are in the save, so they come round again after a load. A task of the host's
// that was begun before the load could then finish an action that was begun after it.
type holds struct {
	tickets    []ticket
	justLoaded bool // the engine's next events repeat a load's cancellations, by numbers that may be in use once more
}

type ticket struct {
	number int
	hold   int // the engine's
	story  int
	name   string
	args   weft.Value
}

// ticket returns the host's number for a held action, or 0 for none.
func (g *game) ticket(hold, story int, name string, args weft.Value) int {
	if hold == 0 {
		return 0
	}
	if i := slices.IndexFunc(g.tickets, func(t ticket) bool { return t.hold == hold }); i >= 0 {
		return g.tickets[i].number
	}
	number := g.server.newID()
	g.tickets = append(g.tickets, ticket{number, hold, story, name, args})
	return number
}

// redeem ends the action that has a number.
func (g *game) redeem(number int, end func(hold int) error) error {
	i := slices.IndexFunc(g.tickets, func(t ticket) bool { return t.number == number })
	if i < 0 {
		return fmt.Errorf("action %d: %w", number, weft.ErrNotHeld)
	}
	if err := end(g.tickets[i].hold); err != nil {
		return err
	}
	g.tickets = slices.DeleteFunc(g.tickets, func(t ticket) bool { return t.number == number })
	return nil
}

func (g *game) Finish(number int, result weft.Value) error {
	return g.redeem(number, func(hold int) error { return g.game.Finish(hold, result) })
}

func (g *game) Fail(number int, reason string) error {
	return g.redeem(number, func(hold int) error { return g.game.Fail(hold, errors.New(reason)) })
}

func (g *game) cancelAll() {
	for _, t := range g.tickets {
		g.untold = append(g.untold, protocol.Event{Kind: protocol.EventCancel, Story: t.story, Name: t.name, Args: t.args, Hold: t.number})
	}
	g.tickets, g.justLoaded = nil, true
}

// forgetEnded drops the tickets of actions that no story waits for. It is for when every event has been pulled.
func (g *game) forgetEnded() {
	if len(g.tickets) == 0 {
		return
	}
	g.tickets = slices.DeleteFunc(g.tickets, func(t ticket) bool {
		action, _ := g.game.Story(t.story).Action()
		return action.Hold != t.hold
	})
}
