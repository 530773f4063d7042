package terminal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/play"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/value"
)

const plainHelp = `Type an option's number, N=VALUE for one that asks for a value, or wait to let a timer run out.
At any prompt: /back, /save NAME, /load NAME, /lang CODE, /restart, /quit. In a scene: /key KEY [TICKS].`

var errQuit = errors.New("quit")

// Plain plays in lines of text, for pipes, logs and screen readers.
type Plain struct {
	*play.Session
	In       io.Reader
	Out, Err io.Writer
	// Interactive says that a person is typing: they get a prompt, and a second try after a wrong answer.
	Interactive bool
	Ticks       int // that a world runs for before the next prompt, unless a story asks first
	Edits       <-chan play.Edit

	failure error // of writing
	open    bool  // a line of the story is not ended yet, in case the next is joined to it
}

// Run begins the session with start, and plays until the game or the input ends, or ctx does.
func (p *Plain) Run(ctx context.Context, start func() error) error {
	p.Show, p.Replaying = p.show, p.ask
	defer p.endLine()
	if err := start(); err != nil {
		return err
	}
	err := p.converse(ctx)
	p.endLine()
	if errors.Is(err, errQuit) {
		err = nil
	}
	return cmp.Or(err, p.failure)
}

func (p *Plain) converse(ctx context.Context) error {
	answers := sync.OnceValue(func() <-chan answer { return readAnswers(ctx, p.In) }) // a story that asks nothing reads nothing
	unanswered := new(picks.Queue)
	for ticks := p.Ticks; p.failure == nil; {
		if err := p.tick(ticks); err != nil || p.Over() && p.Edits == nil {
			return err
		}
		p.ask()
		if p.Interactive {
			fmt.Fprint(p.Err, "? ")
		}
		var err error
		select {
		case <-ctx.Done():
			return nil
		case edit := <-p.Edits:
			fmt.Fprintln(p.Err, report.OneLine(p.Apply(edit)))
			report.Write(p.Err, p.Problems)
			ticks = 0
		case a, more := <-answers():
			ticks = p.Ticks
			if strings.HasPrefix(a.text, "/") {
				ticks = 0
			}
			if more {
				err = p.hear(a)
			} else {
				err = p.takeDefault(unanswered)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// hear acts on a line of input. After a wrong one from a pipe, the rest would answer the wrong questions, so that is the end.
func (p *Plain) hear(a answer) error {
	if a.err != nil {
		return fmt.Errorf("cannot read an answer: %w", a.err)
	}
	err := p.obey(a.text)
	if err != nil && p.Interactive && !errors.Is(err, errQuit) {
		fmt.Fprintln(p.Err, report.OneLine(brief(err)))
		return nil
	}
	return err
}

// takeDefault goes on after the last line of input, as far as a trace with no picks would.
func (p *Plain) takeDefault(none *picks.Queue) error {
	if p.Asks() && !p.Interactive {
		if pick, ok := none.Next(p.Story()); ok {
			return p.Answer(pick)
		}
	}
	return errQuit
}

type answer struct {
	text string
	err  error
}

func readAnswers(ctx context.Context, in io.Reader) <-chan answer {
	answers := make(chan answer)
	go func() {
		defer close(answers)
		lines := bufio.NewScanner(in)
		lines.Buffer(nil, value.MaxString)
		for lines.Scan() || lines.Err() != nil {
			select {
			case answers <- answer{strings.TrimPrefix(lines.Text(), "\uFEFF"), lines.Err()}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return answers
}

// tick runs the world until a story asks something.
func (p *Plain) tick(ticks int) error {
	for ; ticks > 0 && p.Game().World().InUse() && !p.Asks() && !p.Over(); ticks-- {
		if err := p.Tick(); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plain) write(text string) {
	_, err := io.WriteString(p.Out, text)
	if p.failure == nil {
		p.failure = err
	}
}

func (p *Plain) endLine() {
	if p.open {
		p.open = false
		p.write("\n")
	}
}

func (p *Plain) print(line string) {
	p.endLine()
	p.write(report.Safe(line) + "\n")
}

func (p *Plain) show(e play.Entry) {
	text := plainText(e.Text, e.Spans)
	switch {
	case e.Joined && p.open:
		p.write(report.Safe(text))
	case e.Kind == play.Trouble:
		p.endLine()
		report.Write(p.Err, diag.List{e.Problem})
	case e.Kind == play.Note:
		p.print("[" + text + "]")
	case e.Picked:
		p.print("> " + text)
	default:
		if e.Title != "" {
			p.print("== " + e.Title + " ==")
		}
		if e.Joined { // a stage direction has come between
			text = strings.TrimPrefix(text, " ")
		}
		if e.Speaker != "" {
			text = e.Speaker + ": " + text
		}
		if text != "" {
			p.endLine()
			p.write(report.Safe(text))
			p.open = true
		}
		for _, block := range e.Blocks {
			p.print(block)
		}
	}
}

// ask prints the menu or the input that the story waits at.
func (p *Plain) ask() {
	p.endLine()
	story := p.Story()
	if p.Asks() {
		for i, o := range story.Options() {
			p.print(fmt.Sprintf("  %d. %s%s", i+1, plainText(o.Text, o.Spans), optionSuffix(o)))
		}
		if p.Waiting() == weft.WaitText {
			p.print("  " + question(story))
		}
		if left, running := story.TimeLeft(); running {
			p.print(fmt.Sprintf("  (wait: a timer has %s s left)", value.OfNumber(left.Seconds())))
		}
	}
}

func (p *Plain) obey(line string) error {
	if command, ok := strings.CutPrefix(line, "/"); ok && !strings.HasPrefix(command, "/") {
		return p.command(strings.Fields(command))
	} else if p.Waiting() == weft.WaitText {
		return p.Type(command)
	}
	if number, words, ok := strings.Cut(line, "="); ok {
		if n, err := strconv.Atoi(strings.TrimSpace(number)); err == nil {
			return p.Fill(n-1, words)
		} else if number == "text" {
			return p.Answer(picks.Pick{Kind: picks.Text, Words: words})
		}
	}
	word := strings.TrimSpace(strings.Map(text.Narrow, line))
	if word == "" {
		return nil
	}
	if queue, err := picks.Parse(word); err == nil {
		pick, _ := queue.Take()
		if _, more := queue.Peek(); !more {
			return p.Answer(pick)
		}
	}
	return fmt.Errorf("%q is not an answer: type an option's number, or /help", word)
}

func (p *Plain) command(words []string) error {
	words = append(words, "", "", "")
	switch name, arg := words[0], words[1]; {
	case name == "quit":
		return errQuit
	case name == "help":
		p.print(plainHelp)
		return nil
	case name == "back":
		return p.Answer(picks.Pick{Kind: picks.Back})
	case name == "restart":
		return p.Begin()
	case name == "save":
		return p.Save(cmp.Or(arg, "1"))
	case name == "load":
		return p.Load(cmp.Or(arg, "1"))
	case name == "lang" && arg != "":
		return p.SetLanguage(arg)
	case name == "key" && arg != "":
		ticks, err := strconv.Atoi(cmp.Or(words[2], "1"))
		if err != nil || ticks < 1 {
			return fmt.Errorf("%q is not a number of ticks", words[2])
		}
		p.SetKey(arg, true)
		defer p.SetKey(arg, false)
		return p.tick(ticks)
	}
	return fmt.Errorf("there is no command /%s: /help lists them", strings.TrimSpace(strings.Join(words, " ")))
}
