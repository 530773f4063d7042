package terminal

import (
	"slices"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/tool/picks"
)

// autoDelay is how long a whole line stays in auto mode.
const autoDelay = 1500 * time.Millisecond

// keyName returns a key as Bubble Tea names it, and a full-width one from a Japanese keyboard as its plain form.
func keyName(msg tea.KeyPressMsg) string {
	if name := strings.Map(text.Narrow, msg.String()); name != " " {
		return name
	}
	return "space"
}

func (p *player) press(msg tea.KeyPressMsg) tea.Cmd {
	switch key := keyName(msg); {
	case key == "ctrl+c":
		return tea.Quit
	case key == "ctrl+z":
		return tea.Suspend
	case p.panel != nil:
		return p.pressInPanel(key)
	case p.backlog:
		p.pressInBacklog(key)
	case key == "esc" && p.filling:
		p.filling = false
	case key == "esc":
		p.panel = p.mainPanel()
	case key == "ctrl+s":
		p.openSlots(true)
	case key == "ctrl+o":
		p.openSlots(false)
	case key == "pgup":
		p.backlog, p.scroll = true, 0
	case p.typing():
		p.pressInField(msg)
	case p.roaming():
		p.hold(key)
	case !p.pressInMenu(key):
		return p.pressInStory(key)
	}
	return nil
}

func (p *player) pressInStory(key string) tea.Cmd {
	switch key {
	case "enter", "space":
		p.Game().SetSkip(weft.SkipOff)
		p.Advance()
	case "backspace", "left", "b":
		p.back()
	case "h", "up":
		p.backlog, p.scroll = true, 0
	case "a":
		p.Game().SetAuto(autoDelay - p.Game().Auto())
	case "s":
		p.toggleSkip(weft.SkipRead)
	case "S":
		p.toggleSkip(weft.SkipAll)
	case "l":
		p.nextLanguage()
	case "r":
		if p.Over() {
			p.Report(p.Begin())
		}
	case "?":
		p.panel = p.mainPanel()
	case "q":
		return tea.Quit
	}
	return nil
}

func (p *player) back() {
	p.Game().SetAuto(0) // or the line would be gone again at once
	p.try(p.Back())
}

func (p *player) toggleSkip(mode weft.Skip) {
	if p.Game().Skipping() == mode || p.Asks() || p.Over() {
		mode = weft.SkipOff
	}
	p.Game().SetSkip(mode)
}

func (p *player) nextLanguage() {
	all := p.Target.Languages
	if len(all) == 1 {
		p.tell("This story has one language.")
	}
	p.try(p.SetLanguage(all[(slices.Index(all, p.Game().Language())+1)%len(all)]))
}

// stepOf returns which way a key moves a cursor, or 0.
func stepOf(key string) int {
	switch key {
	case "up", "k", "shift+tab":
		return -1
	case "down", "j", "tab":
		return 1
	}
	return 0
}

// pressInMenu reports whether the story is at a menu and the key means something there.
func (p *player) pressInMenu(key string) bool {
	options := p.options()
	digit, notDigit := strconv.Atoi(key)
	switch step := stepOf(key); {
	case len(options) == 0:
		return false
	case step != 0:
		for range options {
			p.cursor = (p.cursor + step + len(options)) % len(options)
			if options[p.cursor].Enabled {
				break
			}
		}
		p.number = 0
	case key == "enter":
		p.choose(p.cursor)
	case notDigit != nil:
		return false
	default:
		p.number = p.number*10 + digit
		if p.number >= 1 && p.number*10 <= len(options) {
			p.cursor = p.number - 1 // another digit may follow
		} else {
			p.choose(p.number - 1)
		}
	}
	return true
}

func (p *player) choose(i int) {
	p.number = 0
	options := p.options()
	if i < 0 || i >= len(options) || options[i].Input == "" {
		p.try(p.Answer(picks.Pick{Kind: picks.Option, Number: float64(i + 1)}))
		return
	}
	p.cursor = i
	if options[i].Input == "boolean" {
		p.fill(strconv.FormatBool(!options[i].Value.Bool()))
		return
	}
	p.filling = true
	p.field.SetValue(options[i].Value.String())
	p.field.CursorEnd()
}

// fill gives the option under the cursor a value, and stays on it if the menu comes back.
func (p *player) fill(words string) {
	cursor, node := p.cursor, p.options()[p.cursor].Node
	if p.try(p.Fill(cursor, words)) {
		p.settle()
		p.cursor = max(p.cursor, slices.IndexFunc(p.options(), func(o weft.Option) bool { return o.Node == node }))
	}
}

func (p *player) pressInField(msg tea.KeyPressMsg) {
	switch {
	case msg.String() != "enter":
		p.field, _ = p.field.Update(msg)
	case p.Waiting() == weft.WaitText:
		p.try(p.Type(p.field.Value()))
	default:
		p.fill(p.field.Value())
	}
}

func (p *player) pressInBacklog(key string) {
	page := max(1, p.height-4)
	switch key {
	case "pgup":
		p.scroll += page
	case "pgdown", "space":
		p.scroll -= page
	case "home":
		p.scroll = whole / 2
	case "esc", "enter", "h", "q", "end":
		p.backlog = false
	default:
		p.scroll -= stepOf(key)
	}
	p.scroll = max(0, min(p.scroll, len(p.transcriptRows(p.scroll+p.height))-p.backlogHeight()))
}
