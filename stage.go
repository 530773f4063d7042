package weft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/value"
)

// This file is what a player shows around the story: pages, captions, and what lasts between playthroughs.

// The layouts, which say how a player sets lines.
const (
	LayoutBox   = "box"   // one at a time
	LayoutPage  = "page"  // gathering on a page over the stage
	LayoutProse = "prose" // in a scrolling column, with the options below
)

// Layout returns the layout that the last [layout] command chose, or else the project's.
func (g *Game) Layout() string {
	if chosen := g.core().Stage().Layout; slices.Contains(project.Layouts, chosen) {
		return chosen
	}
	return cmp.Or(g.core().Project().TextLayout, LayoutBox)
}

// Page returns the end of the backlog: the lines and picks since the page was last cleared, with the line that shows.
func (g *Game) Page() []Line {
	lines := g.Backlog()
	return lines[len(lines)-g.core().State().Backlog.Since(g.core().Stage().PageStart):]
}

// Caption returns a text that no line holds in the game's language: the title, or what a scene's Text component shows.
// One with no translation is itself.
func (g *Game) Caption(text string) string {
	return g.core().Project().Caption(text, g.languageIndex())
}

func (g *Game) languageIndex() int { return g.core().Env.Language }

// Trophy is an ending, or a picture of the gallery.
type Trophy struct {
	Name  string // its key in weft.json
	Title string // in the game's language
	Found bool   // the player has found it, in this playthrough or an earlier one
}

// Endings returns the endings that weft.json lists. One is found when the lasting list "endings" holds its name.
func (g *Game) Endings() []Trophy {
	return g.trophies(g.core().Project().Endings, project.EndingsVariable)
}

// Gallery returns the pictures that weft.json lists. One is found when the lasting list "gallery" holds its name.
func (g *Game) Gallery() []Trophy {
	return g.trophies(g.core().Project().Gallery, project.GalleryVariable)
}

func (g *Game) trophies(listed []project.Trophy, variable string) []Trophy {
	found := map[string]bool{}
	for _, name := range value.Elements(g.core().Global(variable)) {
		found[name.String()] = true
	}
	trophies := make([]Trophy, len(listed))
	for i, t := range listed {
		trophies[i] = Trophy{t.Name, g.Caption(t.Title), found[t.Name]}
	}
	return trophies
}

// Credits returns the lines of weft.json's credits in the game's language. One that starts with "# " is a heading.
func (g *Game) Credits() []string {
	lines := slices.Clone(g.core().Project().Credits)
	for i, line := range lines {
		words := strings.TrimPrefix(line, "# ")
		lines[i] = strings.TrimSuffix(line, words) + g.Caption(words)
	}
	return lines
}

// Words returns what the project has in place of the browser player's own words in the game's language, by key.
func (g *Game) Words() map[string]string {
	words := map[string]string{}
	for _, word := range g.core().Project().OwnWords(g.languageIndex()) {
		words[word.Key] = word.Text
	}
	return words
}
