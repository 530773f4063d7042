package terminal

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/tool/play"
)

const (
	framesPerSecond = 30
	longestFrame    = 0.25 // seconds; a machine that slept does not run out the player's timers
	statusSeconds   = 4
)

// player is the full-screen player. The game's clock stands still while a panel or the backlog is open.
type player struct {
	*play.Session
	edits         <-chan play.Edit
	width, height int

	last  time.Time
	spare float64 // seconds that do not make a whole tick yet
	held  map[string]float64

	asked   int // the session's count of questions when the cursor was last reset
	cursor  int // among the options
	number  int // typed so far, in a menu of ten or more
	field   textinput.Model
	filling bool // the field is for the input option under the cursor

	panel      *panel
	backlog    bool
	scroll     int // rows of the backlog that are below the window
	status     string
	statusLeft float64
}

type frameMsg time.Time

// Play runs the full-screen player on a session, until the player quits or ctx ends.
// A session that has not begun opens on a choice between its autosave and a new game.
func Play(ctx context.Context, s *play.Session, edits <-chan play.Edit, in io.Reader, out io.Writer) error {
	environment := os.Environ()
	if os.Getenv("NO_COLOR") != "" {
		environment = append(environment, "NO_COLOR=1") // any value counts, but Bubble Tea wants a boolean
	}
	_, err := tea.NewProgram(newPlayer(s, edits), tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithInput(in), tea.WithOutput(out),
		tea.WithEnvironment(environment), tea.WithFPS(framesPerSecond)).Run()
	if ctx.Err() != nil && errors.Is(err, tea.ErrProgramKilled) {
		return nil
	}
	return err
}

func newPlayer(s *play.Session, edits <-chan play.Edit) *player {
	p := &player{Session: s, edits: edits, width: 80, height: 24, held: map[string]float64{}, field: textinput.New(), asked: -1}
	p.field.CharLimit = 1000
	p.field.KeyMap.Paste.SetEnabled(false) // the terminal pastes; this would run a clipboard program
	p.field.Focus()
	if !s.Begun() {
		p.panel = p.titlePanel()
	}
	p.settle()
	return p
}

func nextFrame() tea.Cmd {
	return tea.Tick(time.Second/framesPerSecond, func(t time.Time) tea.Msg { return frameMsg(t) })
}

func (p *player) nextEdit() tea.Cmd {
	if p.edits == nil {
		return nil
	}
	return func() tea.Msg { return <-p.edits }
}

func (p *player) Init() tea.Cmd { return tea.Batch(nextFrame(), p.nextEdit()) }

func (p *player) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 {
			p.width, p.height = msg.Width, msg.Height
		}
	case frameMsg:
		if !p.last.IsZero() {
			p.pass(min(time.Time(msg).Sub(p.last).Seconds(), longestFrame))
		}
		p.last, cmd = time.Time(msg), nextFrame()
	case play.Edit:
		p.tell(p.Apply(msg))
		cmd = p.nextEdit()
	case tea.KeyPressMsg:
		cmd = p.press(msg)
	case tea.PasteMsg:
		if p.typing() {
			p.field, _ = p.field.Update(msg)
		}
	}
	p.settle()
	return p, cmd
}

// pass gives the game the time that has gone by, in whole ticks.
func (p *player) pass(seconds float64) {
	p.statusLeft -= seconds
	if p.statusLeft <= 0 {
		p.status = ""
	}
	if p.panel != nil || p.backlog {
		return
	}
	for p.spare += seconds; p.spare >= play.Step; p.spare -= play.Step {
		p.Report(p.Tick())
		p.releaseKeys()
	}
}

// settle readies the cursor and the field for a question that is new.
func (p *player) settle() {
	if p.asked == p.Questions() {
		return
	}
	p.asked, p.cursor, p.number, p.filling = p.Questions(), 0, 0, false
	p.field.Reset()
	for options := p.options(); p.cursor < len(options)-1 && !options[p.cursor].Enabled; {
		p.cursor++
	}
}

func (p *player) options() []weft.Option {
	if story := p.Story(); story != nil {
		return story.Options()
	}
	return nil
}

// typing reports whether keys go to the text field.
func (p *player) typing() bool {
	return p.panel == nil && !p.backlog && (p.Waiting() == weft.WaitText || p.filling && p.Waiting() == weft.WaitPick)
}

// roaming reports whether keys go to the world.
func (p *player) roaming() bool { return p.Story() == nil && !p.Over() }

// tell puts a message in the bottom row for a while.
func (p *player) tell(message string) { p.status, p.statusLeft = message, statusSeconds }

// try tells why something that the player asked for failed, and reports whether it worked.
func (p *player) try(err error) bool {
	if err != nil {
		p.tell(brief(err))
	}
	return err == nil
}
