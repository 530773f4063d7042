package host

import (
	"bytes"
	"unicode/utf16"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/jsonout"
	"github.com/weft/weft/internal/protocol"
	"github.com/weft/weft/internal/scenery"
)

// Screen is the engine's side of the browser player. It takes the requests of [protocol.Screen], and answers with
// what the page must draw and play. An export calls it inside WebAssembly, and the studio over a socket.
type Screen struct {
	session *Session
	media   *Media
	scene   *scenery.Scene
	told    map[string]bool // the files that the page has been told to fetch ahead
	asked   asked
	extras  []string

	paused    bool
	revealed  bool    // the line is drawn whole, however far it is typed
	textSpeed float64 // the player's settings, which outlast a game
	autoDelay float64
	voiced    bool           // a clip has begun for the line that comes next
	video     protocol.Asset // what the session is suspended for
	news      protocol.News

	out       jsonout.Writer
	sent      []byte // the view that the page has
	sentPage  []byte
	sentWords string // the language of the words that it has
}

// ScreenOptions returns the options that a game needs to be shown in the browser player.
func ScreenOptions(seed uint64) weft.Options {
	return weft.Options{Seed: seed, Audio: true, SwitchScenes: true}
}

// NewScreen returns a screen that shows g, which may or may not have begun.
func NewScreen(g *weft.Game, o Options) *Screen {
	s := new(Screen)
	s.session = NewSession(g, Options{Start: o.Start, Audible: true, Event: func(e *weft.Event) {
		s.note(e)
		if o.Event != nil {
			o.Event(e)
		}
	}})
	s.SetGame(g)
	return s
}

// ScreenFor returns a screen that makes its own games. None has begun yet.
func ScreenFor(p *weft.Project, opening weft.Opening) *Screen {
	var s *Screen
	s = NewScreen(p.NewGame(ScreenOptions(0)), Options{Start: func(seed uint64) (*weft.Game, error) {
		g := s.Game().Project().NewGame(ScreenOptions(seed))
		return g, g.BeginAt(opening)
	}})
	return s
}

// Game returns the game on show.
func (s *Screen) Game() *weft.Game { return s.session.Game() }

// SetGame shows another game, of any project.
func (s *Screen) SetGame(g *weft.Game) {
	s.session.SetGame(g)
	s.adopt()
}

// Reload goes on in the project as it was loaded again.
func (s *Screen) Reload(p *weft.Project) error {
	g, err := s.Game().Reload(p)
	if err != nil {
		return err
	}
	s.SetGame(g)
	return nil
}

// adopt readies the screen for the session's game, which is new.
func (s *Screen) adopt() {
	g := s.Game()
	if s.media == nil || !s.media.of(g.Project()) {
		s.media = NewMedia(g.Project())
		s.scene, s.told = scenery.New(g, s.media.Index), map[string]bool{}
		s.asked, s.extras = asked{}, extraPages(g)
		for command, args := range g.Project().Commands() {
			s.asked.add(command, args)
		}
	}
	g.SetTextSpeed(s.textSpeed)
	s.redraw()
}

// Redraw makes the next reply draw everything afresh, with no transition.
// The owner calls it after restoring a snapshot, loading a save or changing an entity.
func (s *Screen) Redraw() {
	s.session.Cut()
	s.redraw()
}

func (s *Screen) redraw() {
	s.sent, s.sentPage, s.sentWords, s.voiced = nil, nil, "", false
	s.scene.Forget()
	s.news.Cues = []protocol.Cue{{Kind: protocol.CueCut}}
}

// SetPaused stops or restarts time. The player can still advance and pick, and the owner can tick the game itself.
func (s *Screen) SetPaused(paused bool) { s.paused, s.revealed = paused, s.revealed && paused }

// RevealLine draws lines whole until time goes on, without typing them. It is for an owner that has paused at a snapshot.
func (s *Screen) RevealLine() { s.revealed = true }

// Failed reports whether an error ended the last story.
func (s *Screen) Failed() bool { return s.session.Failed() }

// Pull runs the stories until all of them wait, and keeps what happened for the next reply. Handle does this itself.
func (s *Screen) Pull() { s.session.Pull() }

// Handle carries out a request and returns the reply: JSON, then for a scene that has changed a zero byte and its shapes.
// A request that fails changes nothing, and the reply says why. The reply is valid until the next request.
func (s *Screen) Handle(request []byte) []byte {
	w := &s.out
	if err := protocol.HandleScreen(inputs{s}, request, w); err != nil {
		protocol.Begin(w).Key("error").String(explain(err))
	}
	s.Pull()
	s.gatherNews()
	s.news.WriteFields(w)
	w.EndObject()
	if s.news.Scene != nil {
		w.Buf = s.scene.AppendShapes(append(w.Buf, 0))
	}
	s.news = protocol.News{}
	return w.Buf
}

// gatherNews adds what is read from state to the cues and problems that events have left.
func (s *Screen) gatherNews() {
	news, story := &s.news, s.session.Story()
	news.Words = s.changedWords()
	if s.scene.Draw(s.Game()) {
		news.Scene = s.scene.Header(s.Game().Caption)
	}
	if view := s.view(); s.differs(&view) {
		news.View, news.Page, news.Ahead = &view, s.changedPage(), s.filesAhead(story)
	}
	news.Idle = s.paused || s.session.Suspended() || s.Game().Idle()
	if story == nil {
		return
	}
	news.Typed = new(typed(story))
	if line, shown := story.Line(); shown && s.revealed {
		news.Typed = new(utf16Length(line.Text))
	}
	if left, running := story.TimeLeft(); running {
		news.TimeLeft = new(left.Seconds())
	}
}

// filesAhead returns the files that a story may need soon, and that the page has not been told of.
func (s *Screen) filesAhead(story *weft.Story) []string {
	var files []string
	for _, asset := range s.Game().Upcoming(story) {
		if file := s.media.Find(asset.Command, asset.Name); file != "" && !s.told[file] {
			s.told[file], files = true, append(files, file)
		}
	}
	return files
}

// differs reports whether a view is not the one that the page has, and notes that it is about to get it.
func (s *Screen) differs(view *protocol.View) bool {
	mark, start := s.out.Mark(), len(s.out.Buf)
	defer s.out.Rewind(mark)
	view.Write(&s.out)
	written := bytes.TrimPrefix(s.out.Buf[start:], []byte(","))
	if bytes.Equal(written, s.sent) {
		return false
	}
	s.sent = append(s.sent[:0], written...)
	return true
}

// utf16Length returns the length that JavaScript gives a string.
func utf16Length(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}
