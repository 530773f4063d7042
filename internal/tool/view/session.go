// Package view is the engine's side of the browser player. A [Session] takes
// small JSON requests and answers with what the page must draw and play.
//
// It knows no transport: an export calls it inside WebAssembly, and the studio
// over a socket. web/player/src/protocol.ts describes requests and replies.
package view

import (
	"bytes"
	"unicode/utf8"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/open"
)

// Options connects a session to whoever owns its game.
type Options struct {
	// Start returns a new game that has begun, for the player's "New game". The session then shows that one.
	Start func(seed uint64) (*engine.Game, error)
	// Event, if set, sees each event. The session pulls them all, so the owner must not call Next.
	Event func(*engine.Event)
}

// Session shows one game. Like the game, it is not safe for use by several goroutines at once.
type Session struct {
	options Options
	game    *engine.Game
	media   *assets.Index
	scene   *scene
	ahead   *lookahead

	paused    bool
	failed    bool    // the last story ended in an error
	textSpeed float64 // the player's settings, which outlast a game
	autoDelay float64
	turn      int    // counts the waits, so that an answer that comes late is not taken for the next
	voiced    bool   // a clip has begun for the line that comes next
	sent      []byte // the view that the page has
	cues      list
	problems  list
}

// GameOptions returns the options that a game needs to be shown in the player.
func GameOptions(seed uint64) engine.Options {
	return engine.Options{Seed: seed, Audio: true, SwitchScenes: true}
}

// New returns a session that shows g, which may or may not have begun.
func New(g *engine.Game, o Options) *Session {
	s := &Session{options: o}
	s.SetGame(g)
	return s
}

// ForTarget returns a session that makes its own games. None has begun yet.
func ForTarget(t *open.Target) *Session {
	return New(engine.New(t.Project, GameOptions(0)), Options{Start: func(seed uint64) (*engine.Game, error) {
		g := engine.New(t.Project, GameOptions(seed))
		return g, t.Begin(g)
	}})
}

// Game returns the game on show.
func (s *Session) Game() *engine.Game { return s.game }

// SetGame shows another game, of any project.
func (s *Session) SetGame(g *engine.Game) {
	if p := g.Project(); s.game == nil || s.game.Project() != p {
		s.media = assets.New(p.Files)
		s.scene, s.ahead = newScene(p, s.media), newLookahead(p, s.media)
	}
	s.game = g
	g.SetTextSpeed(s.textSpeed)
	s.Redraw()
}

// Redraw makes the next reply draw everything afresh, with no transition.
// The owner calls it after restoring a snapshot, loading a save or changing an entity.
func (s *Session) Redraw() {
	s.sent, s.scene.tick, s.failed, s.voiced = nil, -1, false, false
	s.turn++
	s.cues = list{object{"kind", "cut"}}
}

// SetPaused stops or restarts time. The player can still advance and pick, and the owner can tick the game itself.
func (s *Session) SetPaused(paused bool) { s.paused = paused }

// Handle carries out a request and returns the reply: JSON, then for a scene
// that has changed a zero byte and its shapes. A request that fails changes
// nothing, and the reply says why.
func (s *Session) Handle(request []byte) []byte {
	var reply object
	r, problem := (&source.File{Name: "request", Text: string(request)}).JSON()
	if problem != nil {
		reply = object{"error", problem.Message}
	} else if result, err := s.do(r); err != nil {
		reply = object{"error", explain(err)}
	} else if result != nil {
		reply = object{"result", result}
	}
	s.Pull()
	return s.reply(reply)
}

// Pull runs the stories until all of them wait, and keeps what happened for the next reply. Handle does this itself.
func (s *Session) Pull() {
	for e := s.game.Next(); e != nil; e = s.game.Next() {
		s.note(e)
		if s.options.Event != nil {
			s.options.Event(e)
		}
	}
}

// story returns the story that has the screen, or nil. Of several, that is the oldest with something to show.
func (s *Session) story() *engine.Story {
	stories := s.game.Stories()
	for _, story := range stories {
		if _, speaks := story.Line(); speaks || story.Waiting() == state.AtMenu || story.Waiting() == state.AtInput {
			return story
		}
	}
	if len(stories) > 0 {
		return stories[0]
	}
	return nil
}

func (s *Session) update(seconds float64) {
	if s.paused {
		return
	}
	const readingLength = 60 // characters, at which a line stays for twice the delay
	delay := s.autoDelay
	if story := s.story(); story != nil && delay > 0 {
		delay *= 1 + float64(utf8.RuneCountInString(story.Shown()))/readingLength
	}
	s.game.SetAuto(delay)
	s.game.Update(seconds)
}

func (s *Session) reply(reply object) []byte {
	story, drawn := s.story(), s.scene.draw(s.game.ReadWorld())
	if view := appendJSON(nil, s.view(story)); !bytes.Equal(view, s.sent) {
		s.sent, reply = view, append(reply, "view", raw(view), "ahead", s.ahead.files(story))
	}
	reply = append(reply, "cues", s.cues, "problems", s.problems, "idle", s.idle(story))
	s.cues, s.problems = nil, nil
	if story != nil {
		reply = append(reply, "typed", utf16Length(story.Shown()))
		if left, running := story.TimeLeft(); running {
			reply = append(reply, "timeLeft", left)
		}
	}
	if !drawn {
		return appendJSON(nil, reply)
	}
	head := append(appendJSON(nil, append(reply, "scene", s.scene.header())), 0)
	return s.scene.appendShapes(head)
}

// idle reports whether nothing can happen until the player acts, so that the page need not run every frame.
func (s *Session) idle(story *engine.Story) bool {
	g := s.game
	if s.paused || story == nil && g.ReadWorld().Living == 0 {
		return true
	}
	if g.ReadWorld().Living > 0 || len(g.Stories()) > 1 || g.Skipping() != engine.SkipOff {
		return false
	}
	if _, running := story.TimeLeft(); running {
		return false
	}
	if story.Waiting() == state.AtLine {
		return s.autoDelay == 0 && g.Project().Lines[story.State().Top().Line].Auto < 0
	}
	return story.Waiting() == state.AtMenu || story.Waiting() == state.AtInput
}
