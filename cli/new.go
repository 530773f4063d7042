package cli

import (
	"path/filepath"

	"github.com/weft/weft/internal/tool/explore"
	"github.com/weft/weft/internal/tool/starter"
)

type newCommand struct {
	Name string `arg:"" help:"The folder to make. Its name is the story's title."`
}

func (c *newCommand) Run(e *env) error {
	if err := starter.Write(c.Name); err != nil {
		return err
	}
	e.say("Made a story, which starts in %s.", filepath.Join(c.Name, "script.txt"))
	e.say("To play it while you edit: weft play %s --watch", explore.Quote(c.Name))
	return nil
}
