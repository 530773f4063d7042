package main

import (
	"fmt"
	"log"
	"os"
	"strconv"
	"sync"

	"github.com/weft/weft"
)

const novelMenus = 20_000

// bare is a game with neither backlog nor rollback, as the peers have neither.
var bare = weft.Options{History: weft.Off, Backlog: weft.Off}

func storyRows() []row {
	n := sync.OnceValue(func() *novel { return newNovel(200) })
	project := sync.OnceValue(func() *weft.Project { return must(weft.Load(n().folder(), nil)) })
	ink := sync.OnceValue(func() inkTimes { return timeInk(n()) })
	inkLine := func() float64 { return ink().Line }
	line := func(o weft.Options) func() float64 {
		return func() float64 {
			return best(5, func() float64 { return playNovel(n(), project().NewGame(o), novelMenus) })
		}
	}
	played := sync.OnceValue(func() *weft.Game {
		g := project().NewGame(bare)
		playNovel(n(), g, inkMenus)
		return g
	})
	return append([]row{
		{"novel", "line", line(bare), "inkjs", inkLine, 80},
		{"novel, backlog and rollback on", "line", line(weft.Options{}), "inkjs", inkLine, 30},
		{"novel, source to first line", "story", func() float64 { return coldStart(n()) }, "inkjs compile", func() float64 { return ink().Compile }, 60},
		{"novel, save", "save", func() float64 { return each(200, func() { must(played().Save()) }) }, "inkjs", func() float64 { return ink().Save }, 2},
		{"novel, load", "load", func() float64 { return timeLoad(played()) }, "inkjs", func() float64 { return ink().Load }, 2},
		{"StoryFlow dialogue", "unit", flowDialogue.time, "inkjs line", inkLine, 12},
		{"StoryFlow logic", "unit", flowLogic.time, "inkjs line", inkLine, 5},
	}, hostRows(n, inkLine)...)
}

// reader plays a story as a host does, and takes each line's speaker and text.
type reader struct {
	game         *weft.Game
	story        *weft.Story
	lines, bytes int
	last         string
}

func start(g *weft.Game) *reader { return &reader{game: g, story: must(g.Start(""))} }

func (r *reader) toMenu() {
	for e := range r.game.Events() {
		switch e.Kind {
		case weft.EventLine:
			r.lines, r.bytes, r.last = r.lines+1, r.bytes+len(e.Speaker)+len(e.Text), e.Text
			r.story.Advance()
		case weft.EventError, weft.EventWarning:
			log.Fatal(e.Problem)
		}
	}
}

func (r *reader) pick(index int) {
	check(r.story.Pick(index))
	r.toMenu()
}

// playNovel returns the time for one line.
func playNovel(n *novel, g *weft.Game, menus int) float64 {
	picks, checksum := n.route(menus)
	r := start(g)
	spent := timed(func() {
		r.toMenu()
		for _, pick := range picks {
			r.pick(pick)
		}
	})
	sum := 0
	for i := range variables {
		sum += (i + 1) * int(g.Get("v"+strconv.Itoa(i)).Int())
	}
	expect("Weft's checksum of the novel", sum, checksum)
	expect("Weft's count of lines", r.lines, (menus+1)*(sceneLines+2))
	return spent / float64(r.lines)
}

func coldStart(n *novel) float64 {
	folder := n.folder()
	return each(5, func() {
		g := must(weft.Load(folder, nil)).NewGame(weft.Options{})
		must(g.Start(""))
		for g.Next().Kind != weft.EventLine {
		}
	})
}

func timeLoad(g *weft.Game) float64 {
	save := must(g.Save())
	return each(200, func() {
		check(g.Load(save))
		for g.Next() != nil {
		}
	})
}

// flowWorkload is an export that runs for ever on option 1. A unit is that pick and every line up to the next menu.
type flowWorkload struct {
	name    string
	globals string // after 20,000 units
	last    string
	names   []string
}

var (
	flowDialogue = flowWorkload{"dialogue", "[20000 20100]", "Day 20000. Ada, you have 20100 gold. Where to?", []string{"visits", "gold"}}
	flowLogic    = flowWorkload{"logic", "[20000 3031 320515]", "Round 20000: 3031", []string{"rounds", "acc", "evens"}}
)

func (w flowWorkload) time() float64 {
	const units = 20_000
	project := must(weft.Load(os.DirFS("workloads/storyflow/"+w.name), nil))
	return best(10, func() float64 {
		r := start(project.NewGame(bare))
		r.toMenu()
		spent := timed(func() {
			for range units {
				r.pick(0)
			}
		})
		var globals []int64
		for _, name := range w.names {
			globals = append(globals, r.game.Get(name).Int())
		}
		expect("the globals of "+w.name, fmt.Sprint(globals), w.globals)
		expect("the last line of "+w.name, r.last, w.last)
		return spent / units
	})
}
