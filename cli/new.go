package cli

import (
	"fmt"

	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/tool/starter"
)

type newCommand struct {
	Name string `arg:"" help:"The folder to make. Its name is the story's title."`
}

func (c *newCommand) Run(e *env) error {
	if err := starter.Write(c.Name); err != nil {
		return err
	}
	_, err := fmt.Fprintf(e.stdout, "Made a story in %s. It starts in script.txt.\nIn that folder, run: weft play --watch\n", report.OneLine(c.Name))
	return err
}
