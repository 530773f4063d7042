package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft"
)

// verbs is shared by every game of the project, so each function finds its own game through the call.
func verbs() *weft.Registry {
	verbs := new(weft.Registry)
	verbs.Query("carried", func(c *weft.Call, item string) int { return host(c).Bag[item] }, "item")
	verbs.Action("give", give, "item", "count").Undo(func(c *weft.Call, item string, count int) { give(c, item, -count) })
	verbs.Action("walk_to", walkTo, "name").Holds()

	// A verb needs no Go signature, so a mod or another language can add one while the game runs.
	verbs.Declare(weft.Declaration{
		Name:   "pose",
		Params: []weft.Port{{Name: "name", Type: "string"}},
		Run: func(c *weft.Call) error {
			host(c).Poses[c.Game().World().Name(c.Entity())] = c.Arg(0).String()
			return nil
		},
	})
	return verbs
}

func host(c *weft.Call) *game { return c.Host().(*game) }

func give(c *weft.Call, item string, count int) { host(c).Bag[item] += count }

// walkTo only begins the walk. After a load it is called again, and the hero goes on from where the save has them.
func walkTo(c *weft.Call, name string) error {
	g := host(c)
	hero, goal := g.actors["Hero"], g.actors[name]
	if goal == nil {
		return fmt.Errorf("there is nobody called %q to walk to", name)
	}
	g.jobs = append(g.jobs, job{hold: c.Hold(), step: func(seconds float64, hurried bool) (bool, any) {
		left := goal.Position.X - tileSize - hero.Position.X
		arrived := hurried || math.Abs(left) <= walkSpeed*seconds
		if !arrived {
			left = math.Copysign(walkSpeed*seconds, left)
		}
		hero.Position.X += left
		return arrived, nil
	}})
	return nil
}

// forge begins a cutscene whose result goes back to the script.
func (g *game) forge(hold int, length float64) {
	g.notice = "Sparks fly."
	g.jobs = append(g.jobs, job{hold: hold, step: func(seconds float64, hurried bool) (bool, any) {
		length -= seconds
		if hurried {
			return true, "crooked"
		}
		return length <= 0, "splendid"
	}})
}

func (g *game) hurry(hold int) {
	for i := range g.jobs {
		if g.jobs[i].hold == hold {
			g.jobs[i].hurried = true
		}
	}
}

func (g *game) cancel(hold int) {
	g.jobs = slices.DeleteFunc(g.jobs, func(j job) bool { return j.hold == hold })
}
