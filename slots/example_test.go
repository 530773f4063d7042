package slots_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/weft/weft"
	"github.com/weft/weft/slots"
)

func Example() {
	project, err := weft.Load(fstest.MapFS{"script.txt": {Data: []byte("Hello.")}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	dir, _ := os.MkdirTemp("", "saves")
	defer os.RemoveAll(dir)
	store := slots.At(dir) // a game calls slots.Open("its name")

	save, err := project.NewGame(weft.Options{}).Save()
	if err == nil {
		err = store.Save("quick", save)
	}
	fmt.Println("saved:", err)

	save, err = store.Load("quick")
	if err == nil {
		err = project.NewGame(weft.Options{}).Load(save)
	}
	fmt.Println("loaded:", err)
	// Output:
	// saved: <nil>
	// loaded: <nil>
}
