package check

import (
	"strings"
	"testing"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/open"
)

func TestSlipsInAGraphAreFoundAtTheirNode(t *testing.T) {
	for node, want := range map[string]string{
		"input.down key=Left":                         `"ArrowLeft"`,
		"input.axis negative=KeyA positive=arrowleft": `"ArrowLeft"`,
		"input.pressed key=w":                         `"KeyW"`,
		"input.pressed key=Spcae":                     `"Space"`,
		"input.pressed key=Crouch":                    "",
		"input.pressed key=Digit1":                    "",
		"property.get path=Trnsform.position.x":       `"Transform.position.x"`,
		"property.get path=Transform.poition.x":       `"Transform.position.x"`,
		"property.get path=Helth.hp":                  `"Health.hp"`,
		"property.get path=Health.max":                "",
		"property.get path=Inventory.size":            "",
		"var.get":                                     "no variable",
		"var.set":                                     "no variable",
		"graph.call graph=f.esgraph amuont=3":         `"amount"`,
		"graph.call graph=f.esgraph amount=3":         "",
	} {
		target, err := open.FS(sketch.Folder(
			"g.esgraph", "n = "+node, "f.esgraph", "inputs amount number\nin = graph.input",
			"s.esscene", `{"entities": [{"id": 1, "components": [{"type": "Health", "data": {"hp": 1}}]}]}`,
		), "", project.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, d := range Project(target.Project) {
			if d.Code == diag.BadArgument && d.Node == "n" {
				got += d.Message + d.Mend
			}
		}
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %s", node, got, want)
		}
	}
}
