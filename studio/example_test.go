package studio_test

import (
	"context"
	"log"

	"github.com/weft/weft"
	"github.com/weft/weft/studio"
)

func ExampleServe() {
	verbs := new(weft.Registry)
	verbs.Action("door.open", func(name string) { log.Println(name, "opens") }, "name")
	log.Fatal(studio.Serve(context.Background(), "story", verbs, studio.Options{}))
}
