package storyflow_test

import (
	"fmt"
	"log"
	"os"

	"github.com/weft/weft"
)

// This is the program of docs/storyflow.md.
func Example() {
	project, err := weft.Load(os.DirFS("../../../testdata/cases/storyflow/start-by-path/build"), nil)
	if err != nil {
		log.Fatal(err)
	}
	game := project.NewGame(weft.Options{})
	story, err := game.Start("npcs/merchant") // "" for the startup script
	if err != nil {
		log.Fatal(err)
	}
	for event := range game.Events() {
		switch event.Kind {
		case weft.EventLine:
			fmt.Println(event.Text)
			story.Advance()
		case weft.EventChoices:
			_ = story.Pick(0)
		case weft.EventError:
			log.Fatal(event.Problem)
		}
	}
	// Output:
	// I have 3 left.
}
