package save_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/trace"
)

// subject is a conformance case or an example, with what the case makes happen to its world.
type subject struct {
	name string
	*open.Target
	happenings []trace.Happening
}

func subjects(t testing.TB) []subject {
	cases, _ := filepath.Glob("../../testdata/cases/*/*/case.json")
	var all []subject
	for _, file := range cases {
		var c struct{ Args []string }
		data, err := os.ReadFile(file)
		must(t, err)
		must(t, json.Unmarshal(data, &c))
		s := subject{name: filepath.ToSlash(filepath.Dir(file))[len("../../testdata/cases/"):]}
		s.Target, err = open.Path(filepath.Join(filepath.Dir(file), c.Args[0]), project.Options{})
		if err != nil {
			continue // a case about a project that does not load
		}
		for _, arg := range c.Args {
			if h, err := trace.ParseHappening(arg); err == nil {
				s.happenings = append(s.happenings, h)
			}
		}
		all = append(all, s)
	}
	for _, dir := range examples(t) {
		target, err := open.Path(dir, project.Options{})
		must(t, err)
		all = append(all, subject{name: "examples/" + filepath.Base(dir), Target: target})
	}
	if len(all) < 200 {
		t.Fatalf("only %d cases were found", len(all))
	}
	return all
}

// player makes moves that depend only on its seed, their number and what the game waits for.
type player struct {
	subject
	*weft.Game
	seed uint64
}

func (s subject) player(seed uint64) *player {
	o := weft.Options{Seed: seed, TextSpeed: float64(seed % 2 * 12), History: 50, Changes: true, Limits: weft.Limits{StorySteps: 5000}}
	return &player{s, inside.PublicProject(s.Project).NewGame(o), seed}
}

func (p *player) core() *engine.Game { return inside.Game(p.Game) }

func (p *player) begin() bool { return p.Target.Begin(p.core()) == nil }

func (p *player) move(n int) {
	random := rand.New(rand.NewPCG(p.seed, uint64(n)))
	for _, h := range p.happenings {
		if h.Tick == n+1 {
			h.Apply(inside.PublicGame(p.core()))
		}
	}
	if stories := p.Stories(); len(stories) > 0 && random.IntN(4) > 0 {
		switch s := stories[random.IntN(len(stories))]; s.Waiting() {
		case weft.WaitPick:
			_ = s.Pick(random.IntN(len(s.Options()))) // a disabled option changes nothing
		case weft.WaitText:
			_ = s.Answer("Ada")
		default:
			s.Advance()
		}
		if !p.HasWorld() {
			return
		}
	}
	p.Update(time.Second / 4)
}

func (p *player) events() []string {
	var all []string
	for e := range p.Events() {
		if e.Kind != weft.EventChange || !p.lasts(e.Name) {
			all = append(all, describe(e))
		}
	}
	return all
}

// lasts reports whether a variable is the player's, which no load, restore or rollback takes back.
func (p *player) lasts(name string) bool {
	slot, ok := p.Program.Globals[name]
	return ok && p.Shared[slot].Lasting
}

func describe(e *weft.Event) string {
	if e.Problem != nil {
		return fmt.Sprint(e.Kind, e.Story, e.Tick, e.Entity, e.Problem)
	}
	return fmt.Sprint(e.Kind, e.Story, e.Tick, e.Entity, e.Again, e.Line, e.Script, e.Node, describeOptions(e.Options),
		e.Name, e.Args.String(), e.Phase, e.Index, e.At, e.Seconds, e.Scope)
}

func describeOptions(options []weft.Option) (all []string) {
	for _, o := range options {
		all = append(all, fmt.Sprint(o.Text, o.Enabled, o.Value.String()))
	}
	return all
}

// screen is all that a host would draw.
func (p *player) screen() string {
	s := fmt.Sprint(*p.Stage(), p.Backlog())
	for name, v := range p.Globals() {
		if !p.lasts(name) {
			s += fmt.Sprint(name, v.String())
		}
	}
	for _, story := range p.Stories() {
		line, _ := story.Line()
		left, _ := story.TimeLeft()
		s += fmt.Sprint(story.ID(), story.Waiting(), line, story.Typed(), describeOptions(story.Options()), left)
	}
	return s
}

func (p *player) inExitDelay() bool {
	return slices.ContainsFunc(p.core().Stories(), func(s *engine.Story) bool {
		if len(s.State().Frames) == 0 {
			return false
		}
		in := p.Code[s.State().Top().PC]
		return in.Op == ir.Sleep && ir.Phase(in.X) == ir.Delaying
	})
}

// moves is how long each run is.
const moves = 24

// unbroken returns the events and the screen after each move, or nil if the subject cannot begin.
func (s subject) unbroken(seed uint64) (log []string) {
	p := s.player(seed)
	for n := 0; n < moves && (n > 0 || p.begin()); n++ {
		log = append(log, strings.Join(p.events(), "\n")+"\n"+p.screen())
		p.move(n)
	}
	return log
}

// eachRun plays every subject with several seeds, and calls interrupt at each wait. The run must go as an unbroken one does.
func eachRun(t *testing.T, interrupt func(*testing.T, *player) *player) {
	for _, s := range subjects(t) {
		t.Run(s.name, func(t *testing.T) {
			for seed := range uint64(4) {
				want, p := s.unbroken(seed), s.player(seed)
				for n := 0; n < len(want) && (n > 0 || p.begin()); n++ {
					events := strings.Join(p.events(), "\n")
					p = interrupt(t, p)
					if events+"\n"+p.screen() != want[n] {
						t.Fatalf("seed %d, move %d:\n%s\n%s\nwant\n%s", seed, n, events, p.screen(), want[n])
					}
					p.move(n)
				}
			}
		})
	}
}

func TestEveryWaitIsAtASiteOfItsKind(t *testing.T) {
	eachRun(t, func(t *testing.T, p *player) *player {
		for _, s := range p.core().Stories() {
			wait, program := s.Waiting(), p.core().Project()
			if !wait.Begun() || wait == state.Ready {
				continue
			}
			f := s.State().Top()
			site := program.SiteAt(f.PC)
			switch {
			case site == nil:
				t.Fatalf("wait %d is at no site", wait)
			case wait != site.Kind.Wait() && (site.Kind != ir.SiteAnswer || wait != state.Typing && wait != state.AtMenu):
				t.Fatalf("wait %d is at a site of kind %d", wait, site.Kind)
			case f.OnShow() != site.InLine(program.Owner(site.Node)):
				t.Fatalf("at a site of kind %d in phase %s, the line's life is %d", site.Kind, site.Phase, f.Life)
			}
		}
		return p
	})
}

func TestLoadingAtEveryWaitChangesNothing(t *testing.T) {
	eachRun(t, func(t *testing.T, p *player) *player {
		data, err := p.Save()
		must(t, err)
		if p.inExitDelay() {
			return p // the one exception, though saving must still leave this game alone
		}
		next := p.player(p.seed + 100)
		next.seed = p.seed
		must(t, next.Load(data))
		for e := range next.Events() {
			if !e.Again && e.Kind != weft.EventChoices {
				t.Fatalf("loading gives %s", describe(e))
			}
		}
		again, err := next.Save()
		must(t, err)
		if string(again) != string(data) {
			t.Fatalf("the save\n%s\nis saved again as\n%s", data, again)
		}
		return next
	})
}

func TestRestoringAtEveryWaitChangesNothing(t *testing.T) {
	eachRun(t, func(t *testing.T, p *player) *player {
		snapshot, err := p.Snapshot()
		must(t, err)
		for n := range 3 {
			p.move(1000 + n)
			p.events()
		}
		must(t, p.Restore(snapshot))
		return p
	})
}

// At each wait the story goes down another road for a few answers, and rolls back.
func TestRollingBackAndReplayingChangesNothing(t *testing.T) {
	rolled := 0
	for _, s := range subjects(t) {
		for seed := range uint64(4) {
			plain, p := s.player(2*seed), s.player(2*seed)
			if !plain.begin() || !p.begin() {
				break
			}
			for n := range moves {
				if got, want := fmt.Sprint(p.settle(), p.screen()), fmt.Sprint(plain.settle(), plain.screen()); got != want {
					t.Fatalf("%s, seed %d, move %d:\n%s\nwant\n%s", s.name, seed, n, got, want)
				}
				if p.wander(t, 1+n%3) {
					rolled++
				}
				p.answer(n)
				plain.answer(n)
			}
		}
	}
	if rolled < 500 {
		t.Errorf("only %d waits were rolled back to", rolled)
	}
}

// settle returns the events until a story waits for the player. It leaves out warnings, which are given only once in a game.
func (p *player) settle() []string {
	events := p.events()
	for range 50 {
		stories := p.core().Stories()
		if len(stories) > 0 && (*weft.Story)(stories[0]).Waiting() != weft.WaitTime || len(stories) == 0 && !p.HasWorld() {
			break
		}
		seconds := 0.25
		if len(stories) > 0 && stories[0].State().Left > 0 {
			seconds = stories[0].State().Left
		}
		p.core().Update(seconds)
		events = append(events, p.events()...)
	}
	return slices.DeleteFunc(events, func(e string) bool { return strings.HasPrefix(e, "warning") })
}

func (p *player) answer(n int) {
	if stories := p.Stories(); len(stories) > 0 {
		stories[0].Advance()
		_ = stories[0].Answer("Ada") // whichever of the three it waits for
		if options := stories[0].Options(); options != nil {
			_ = stories[0].Pick(rand.New(rand.NewPCG(p.seed, uint64(n))).IntN(len(options)))
		}
	}
}

// wander makes other answers and rolls them back, and reports whether it did. It first tries whether they can be.
func (p *player) wander(t *testing.T, answers int) bool {
	if len(p.Stories()) != 1 {
		return false
	}
	snapshot, err := p.Snapshot()
	must(t, err)
	scout := p.player(p.seed)
	must(t, scout.Restore(snapshot))
	for _, q := range []*player{scout, p} {
		s := q.core().Stories()[0]
		before, tick := s.Answered(), q.core().ReadWorld().Tick
		for i := range answers {
			q.answer(500 + i)
			q.settle()
		}
		for s.Answered() > before && s.Back() == nil {
			q.events()
		}
		if s.Answered() != before || len(q.Stories()) != 1 || q.HasWorld() && q.core().ReadWorld().Tick != tick {
			return false
		}
		q.core().EditWorld().Tick = tick // the world's clock is not the story's to turn back
	}
	return true
}
