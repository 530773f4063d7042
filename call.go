package weft

import (
	"fmt"

	"github.com/weft/weft/internal/bridge"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Call is what a verb knows of the script that runs it. It is valid until the verb returns, and in what it hands to [Call.Later].
type Call verb.Call

func (c *Call) core() *engine.Game { return engine.Calling((*verb.Call)(c)) }

// Game returns the game. Inside a verb it can read and write variables, spawn,
// emit events and start stories. Anything else goes through [Call.Later].
func (c *Call) Game() *Game { return public(c.core()) }

// Host returns Options.Host of the game that makes the call.
func (c *Call) Host() any { return c.core().Host }

// Entity returns the entity that the script runs as, or 0.
func (c *Call) Entity() Entity { return Entity(c.Self) }

// Seconds returns the length of the tick.
func (c *Call) Seconds() float64 { return c.Dt }

// Story returns the story that runs the verb, or nil if none does.
func (c *Call) Story() *Story { return (*Story)(c.core().RunningStory()) }

// Hold returns the number of the held action that the call begins, for [Game.Finish].
// It is 0 if no story waits for the call, as when a graph or a tree makes it.
func (c *Call) Hold() int { return c.Held }

// Again reports whether that action began before a save, which has now been loaded.
func (c *Call) Again() bool { return c.Resumed }

// Later runs f as soon as the script has paused, which is when a game can be saved, loaded or rolled back.
func (c *Call) Later(f func()) { c.core().Later(f) }

// Arg returns an argument by its position from 0, converted to its parameter's type, or null if there is none.
func (c *Call) Arg(i int) Value {
	if i < 0 || i >= len(c.Args) {
		return Value{}
	}
	return Value(value.Copy(c.Args[i]))
}

// Return gives the results of a [Declaration], in order.
func (c *Call) Return(results ...any) error {
	if len(results) != len(c.Out) {
		return fmt.Errorf("it has %d results, and %d were returned", len(c.Out), len(results))
	}
	for i, result := range results {
		v, err := bridge.ToValue(result)
		if err != nil {
			return err
		}
		c.Out[i] = value.Copy(v)
	}
	return nil
}

// SetStatus says how a [Declaration]'s action turned out, as a Go function does by returning a [Status].
func (c *Call) SetStatus(s Status) { c.Status = verb.Status(min(s, Running)) }
