package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/weft/weft"
)

// draw returns the rows of the screen. It only reads state, so it is right after a load or a rollback too.
func (g *game) draw() []string {
	rows := []string{g.status(), g.notice}
	world := g.weft.World()
	for _, story := range g.weft.Stories() {
		line, shown := story.Line()
		switch {
		case !shown || story.Typed() != line.Text: // a real screen draws what is typed so far
		case story.Settings().Ambient:
			over := world.Get(story.Owner(), "Transform.position.x")
			rows = append(rows, fmt.Sprintf("(a bubble at %v) %s", over, line.Text))
		default:
			rows = append(rows, line.Speaker+": "+line.Text, menu(story.Options()))
		}
	}
	return rows
}

func menu(options []weft.Option) string {
	var texts []string
	for i, o := range options {
		text := fmt.Sprintf("%d. %s", i+1, o.Text)
		if !o.Enabled {
			text += " (disabled)"
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "   ")
}

// backlog returns the rows of the backlog, which no bark is in.
func (g *game) backlog() []string {
	var rows []string
	for _, line := range g.weft.Backlog() {
		rows = append(rows, "| "+line.Text)
	}
	return rows
}

// status asks the game for what no event tells. An answer that fails is shown as zero.
func (g *game) status() string {
	price, _ := g.weft.CallGraph("logic/price.esgraph", 0, map[string]any{"base": 5})
	armed, _ := g.weft.Evaluate(`carried("sword") > 0`)
	talks, _ := g.weft.Visits("smith#talk")
	return fmt.Sprintf("[gold %v of %v, ore %d, armed %v, talks %d, the smith is %s]",
		g.weft.Get("gold"), price.Field("total"), g.Bag["ore"], armed.Bool(), talks, g.Poses["Smith"])
}

// street draws the tiles: an initial for an actor, a point where the hero has been, and else a question mark.
func (g *game) street() string {
	row := make([]byte, tiles)
	for i, explored := range g.Explored {
		row[i] = "?."[explored]
	}
	world := g.weft.World()
	for _, e := range world.Entities() {
		name := world.Name(e)
		row[g.actors[name].tile()] = name[0]
	}
	return string(row)
}

// screen stands in for a window: it prints each row that the frame before did not have.
type screen struct {
	out  io.Writer
	rows []string
}

func (s *screen) show(rows []string) {
	for _, row := range rows {
		if row != "" && !slices.Contains(s.rows, row) {
			fmt.Fprintln(s.out, row)
		}
	}
	s.rows = rows
}
