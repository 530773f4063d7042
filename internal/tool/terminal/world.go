package terminal

import (
	"fmt"
	"strings"

	"github.com/weft/weft/internal/tool/play"
)

// holdSeconds is how long a key counts as down. A terminal tells of presses and repeats, and never of a release.
const holdSeconds = 0.15

var keyCodes = map[string]string{
	"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	"space": "Space", "enter": "Enter", "tab": "Tab", "backspace": "Backspace",
}

// keyCode returns the name that graphs know a key by, or "".
func keyCode(key string) string {
	switch upper := strings.ToUpper(key); {
	case len(key) != 1:
	case upper >= "A" && upper <= "Z":
		return "Key" + upper
	case key >= "0" && key <= "9":
		return "Digit" + key
	}
	return keyCodes[key]
}

func (p *player) hold(key string) {
	if code := keyCode(key); code != "" {
		p.held[code] = holdSeconds
		p.SetKey(code, true)
	}
}

func (p *player) releaseKeys() {
	for code := range p.held {
		p.held[code] -= play.Step
		if p.held[code] <= 0 {
			delete(p.held, code)
			p.SetKey(code, false)
		}
	}
}

// worldRows lists the first entities, and where they are.
func (p *player) worldRows(most int) []string {
	w := p.Game().World()
	entities := w.Entities()
	var rows []string
	for i, entity := range entities {
		if i >= most-1 && len(entities) > most {
			return append(rows, dim.Render(fmt.Sprintf("and %d more", len(entities)-i)))
		}
		place := ""
		if at := w.Get(entity, "Transform.position"); !at.IsNull() {
			place = fmt.Sprintf("%6.0f %6.0f", at.Field("x").Float(), at.Field("y").Float())
		}
		rows = append(rows, dim.Render(fmt.Sprintf("%13s  ", place))+clip(w.Name(entity), normal, p.textWidth()-15))
	}
	return rows
}
