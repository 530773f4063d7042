package weft_test

import (
	"fmt"
	"log"
	"os"
	"sync"
	"testing/fstest"
	"time"

	"github.com/weft/weft"
)

func Example() {
	project, err := weft.Load(os.DirFS("examples/ferry"), nil)
	if err != nil {
		log.Fatal(err)
	}
	game := project.NewGame(weft.Options{Seed: 7})
	story, err := game.Start("")
	if err != nil {
		log.Fatal(err)
	}
	for event := range game.Events() {
		switch event.Kind {
		case weft.EventLine:
			fmt.Println(event.Text)
			story.Advance()
		case weft.EventChoices:
			fmt.Println(">", event.Options[1].Text)
			_ = story.Pick(1)
		}
	}
	// Output:
	// The last ferry rocks at the pier with its lamp already lit.
	// Five coins to cross. I leave when the bell rings.
	// You have 3 coins.
	// > Offer to row instead
	// Mind the left oar. It has opinions.
	// The pier slides away into the dark.
	// You reach the far bank with two blisters and all of your coins.
}

func ExampleRegistry() {
	bag := map[string]int{}
	var verbs weft.Registry
	verbs.Action("give", func(item string, count int) { bag[item] += count }, "item", "count")
	verbs.Query("carried", func(item string) int { return bag[item] }, "item")

	script := `[give apple 3] You have {carried("apple")} apples.`
	project, err := weft.Load(fstest.MapFS{"script.txt": {Data: []byte(script)}}, &verbs)
	if err != nil {
		log.Fatal(err)
	}
	game := project.NewGame(weft.Options{Headless: true})
	if err := game.Begin(); err != nil {
		log.Fatal(err)
	}
	for event := range game.Events() {
		if event.Kind == weft.EventLine {
			fmt.Println(event.Text)
		}
	}
	// Output: You have 3 apples.
}

func ExampleGame_Update() {
	project, err := weft.Load(os.DirFS("examples/guard"), nil)
	if err != nil {
		log.Fatal(err)
	}
	game := project.NewGame(weft.Options{TextSpeed: 40})
	if err := game.Begin(); err != nil {
		log.Fatal(err)
	}
	for frame := range 600 {
		game.World().SetKey("ArrowRight", true)
		game.World().SetKey("Space", frame%2 == 0)
		game.Update(time.Second / 60)
		for event := range game.Events() {
			if event.Kind == weft.EventLine {
				fmt.Printf("%s: %s\n", event.Speaker, event.Text)
			}
		}
	}
	// Output: Guard: Nobody passes after dark.
}

func ExampleWorld_Bind() {
	project, err := weft.Load(os.DirFS("examples/guard"), nil)
	if err != nil {
		log.Fatal(err)
	}
	game := project.NewGame(weft.Options{})
	if err := game.Begin(); err != nil {
		log.Fatal(err)
	}
	var hero struct{ Position struct{ X, Y float64 } }
	world := game.World()
	if err := world.Bind(world.Find("Hero"), "Transform", &hero); err != nil {
		log.Fatal(err)
	}
	world.SetKey("ArrowLeft", true)
	game.Update(time.Second / 2)
	fmt.Println(hero.Position.X)
	// Output: -360
}

func ExampleProject_NewGame() {
	project, err := weft.Load(os.DirFS("examples/ferry"), nil)
	if err != nil {
		log.Fatal(err)
	}
	coins := make([]int64, 3)
	var players sync.WaitGroup
	for i := range coins {
		players.Go(func() {
			game := project.NewGame(weft.Options{Seed: uint64(i), Headless: true})
			_ = game.Set("coins", 10*i)
			_ = game.Begin()
			for event := range game.Events() {
				if event.Kind == weft.EventChoices {
					_ = game.Story(event.Story).Pick(0)
				}
			}
			coins[i] = game.Get("coins").Int()
		})
	}
	players.Wait()
	fmt.Println(coins)
	// Output: [2 5 15]
}
