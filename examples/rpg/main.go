// Command rpg is a small game on Weft, with no window: a bot plays it, and each change to the screen is printed.
//
// game.go is its state and its update, verbs.go what scripts can ask of it, draw.go
// its screen, and save.go its saves. docs/embedding.md walks through them.
package main

import (
	"embed"
	"io"
	"io/fs"
	"log"
	"os"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/slots"
)

//go:embed all:story
var files embed.FS

const frame = time.Second / 20

func main() {
	saves, err := os.MkdirTemp("", "rpg") // a real game calls slots.Open
	if err != nil {
		log.Fatal(err)
	}
	err = run(os.Stdout, slots.At(saves))
	_ = os.RemoveAll(saves) // the system clears its temporary folder in the end
	if err != nil {
		log.Fatal(err)
	}
}

func load() (*weft.Project, error) {
	story, err := fs.Sub(files, "story")
	if err != nil {
		return nil, err
	}
	return weft.Load(story, verbs())
}

// playthrough is what the bot presses, and how many frames it then lets pass.
var playthrough = []struct {
	input
	frames int
}{
	{input{}, 2},
	{input{talk: "Smith"}, 20},
	{input{save: true}, 10}, // in mid-walk
	{input{load: true}, 45},
	{input{click: true}, 25},
	{input{back: true}, 2}, // which takes the ore out of the bag again
	{input{click: true}, 25},
	{input{click: true}, 50}, // the thief strikes while the menu is open
	{input{pick: 1}, 1},
	{input{pick: 2}, 4},
	{input{skip: true}, 4},
}

func run(out io.Writer, store *slots.Store) error {
	project, err := load()
	if err != nil {
		return err
	}
	g, err := newGame(project, store)
	if err != nil {
		return err
	}
	display := screen{out: out}
	for _, step := range playthrough {
		pressed := step.input
		for range step.frames {
			if err := g.update(frame, pressed); err != nil {
				return err
			}
			pressed = input{}
			display.show(g.draw())
		}
	}
	display.show(g.backlog())
	return nil
}
