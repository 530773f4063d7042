package terminal

import (
	"fmt"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/weft/weft/internal/tool/play"
)

// panel is a list of the player's own that covers the story.
type panel struct {
	title  string
	items  []item
	cursor int
	help   []string
}

type item struct {
	label, detail string
	do            func() // nil quits
}

var storyKeys = []string{
	"Enter, Space  next          a     auto",
	"↑ ↓, 1-9      pick          s, S  skip read, skip all",
	"←, Backspace  go back       l     next language",
	"h, PgUp       backlog       q     quit",
	"Ctrl+S        save",
	"Ctrl+O        load",
}

var textSpeeds = []float64{20, 45, 90, 0}

func (p *player) pressInPanel(key string) tea.Cmd {
	list := p.panel
	list.cursor = (list.cursor + stepOf(key) + len(list.items)) % len(list.items)
	switch key {
	case "esc":
		p.closePanel()
	case "q":
		return tea.Quit
	case "enter", "space":
		if list.items[list.cursor].do == nil {
			return tea.Quit
		}
		list.items[list.cursor].do()
	}
	return nil
}

func (p *player) closePanel() {
	p.panel = nil
	if !p.Begun() {
		p.panel = p.titlePanel()
	}
}

// closing returns an action that closes the panel if it works.
func (p *player) closing(do func() error) func() {
	return func() {
		if p.try(do()) {
			p.closePanel()
		}
	}
}

func (p *player) titlePanel() *panel {
	return &panel{items: []item{
		{"Continue", p.Caption(play.AutoSlot), p.closing(func() error { return p.Load(play.AutoSlot) })},
		{"New game", "", p.closing(p.Begin)},
		{"Load", "", func() { p.openSlots(false) }},
		{label: "Quit"},
	}}
}

func (p *player) mainPanel() *panel {
	setting := func(change func()) func() {
		return func() {
			change()
			p.panel.items = p.mainPanel().items
		}
	}
	speed, notes := "instant", "shown"
	if p.Settings.TextSpeed > 0 {
		speed = fmt.Sprintf("%g characters a second", p.Settings.TextSpeed)
	}
	if p.Settings.HideNotes {
		notes = "hidden"
	}
	return &panel{title: "Paused", help: storyKeys, items: slices.Concat([]item{
		{"Resume", "", p.closePanel},
		{"Go back", "", func() { p.closePanel(); p.back() }},
		{"Save", "", func() { p.openSlots(true) }},
		{"Load", "", func() { p.openSlots(false) }},
		{"Language", p.Game().Language(), setting(p.nextLanguage)},
		{"Text speed", speed, setting(func() {
			p.SetTextSpeed(textSpeeds[(slices.Index(textSpeeds, p.Settings.TextSpeed)+1)%len(textSpeeds)])
		})},
		{"Stage notes", notes, setting(func() { p.Settings.HideNotes = !p.Settings.HideNotes })},
	}, p.extraItems(), []item{
		{"Start again", "", p.confirming("Start again from the beginning?", p.closing(p.Begin))},
		{label: "Quit"},
	})}
}

// confirming returns an action that asks before it does what cannot be undone.
func (p *player) confirming(question string, do func()) func() {
	return func() {
		before := p.panel
		p.panel = &panel{title: question, items: []item{{"No", "", func() { p.panel = before }}, {"Yes", "", do}}}
	}
}

// openSlots lists the nine numbered slots to save in, or every save to load.
func (p *player) openSlots(saving bool) {
	used, err := p.Slots()
	if !p.try(err) {
		return
	}
	details := map[string]string{}
	list := &panel{title: "Load"}
	for _, slot := range used {
		details[slot.Name] = slot.Time.Format("2006-01-02 15:04") + "  " + p.Caption(slot.Name)
		list.items = append(list.items, item{slot.Name, details[slot.Name], p.closing(func() error { return p.Load(slot.Name) })})
	}
	if saving {
		list = &panel{title: "Save"}
		for n := 1; n <= 9; n++ {
			list.items = append(list.items, p.saveItem(strconv.Itoa(n), details[strconv.Itoa(n)]))
		}
	}
	if len(list.items) == 0 {
		p.tell("There are no saves yet.")
		return
	}
	p.panel = list
}

func (p *player) saveItem(slot, holds string) item {
	save := p.closing(func() error {
		p.tell("Saved in slot " + slot + ".")
		return p.Save(slot)
	})
	if holds == "" {
		return item{slot, "empty", save}
	}
	return item{slot, holds, p.confirming("Replace the save in slot "+slot+"?", save)}
}
