package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft"
)

// stage names what a graphical player would be showing and playing.
func (p *player) stage() string {
	stage := p.Game().Stage()
	parts := []string{p.Game().World().Scene(), stage.Background}
	for _, a := range stage.Cast {
		parts = append(parts, strings.Join(given(a.Name, a.Expression, a.Outfit, a.Face, a.Accessory), " "))
	}
	if stage.Picture != "" { // it covers all of that
		parts = []string{"picture " + stage.Picture}
	}
	if sounds := given(stage.Music.Name, stage.Ambient.Name); len(sounds) > 0 {
		parts = append(parts, "♪ "+strings.Join(sounds, ", "))
	}
	return strings.Join(given(parts...), " · ")
}

func given(words ...string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// extraItems returns the menu's items for the endings, the gallery and the credits, as far as the project has them.
func (p *player) extraItems() []item {
	var items []item
	add := func(title, detail string, lines []string) {
		if len(lines) > 0 {
			items = append(items, item{title, detail, func() { p.openList(title, lines) }})
		}
	}
	addTrophies := func(title string, trophies []weft.Trophy) {
		lines, found := make([]string, len(trophies)), 0
		for i, t := range trophies {
			lines[i] = "(not found yet)"
			if t.Found {
				lines[i], found = t.Title, found+1
			}
		}
		add(title, fmt.Sprintf("%d of %d", found, len(trophies)), lines)
	}
	addTrophies("Endings", p.Game().Endings())
	addTrophies("Gallery", p.Game().Gallery())
	add("Credits", "", p.Game().Credits())
	return items
}

// openList shows lines to read. Each is an item, so that a long list scrolls.
func (p *player) openList(title string, lines []string) {
	before := p.panel
	p.panel = &panel{title: title}
	for _, line := range lines {
		if heading, is := strings.CutPrefix(line, "# "); is {
			line = strings.ToUpper(heading)
		}
		p.panel.items = append(p.panel.items, item{label: line, do: func() { p.panel = before }})
	}
}
