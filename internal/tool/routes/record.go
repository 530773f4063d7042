package routes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/trace"
)

// Setup is how a recorded game began.
type Setup struct {
	Target   *open.Target
	Seed     uint64
	Language string
	Set      []trace.Setting
}

// Recorder writes down a game as it is played. What the player rolls back is left out.
// Every method of a nil Recorder does nothing.
type Recorder struct {
	game    *weft.Game
	entries []entry
	stopped bool

	line    string    // the one shown last
	unsaid  bool      // no step expects it yet
	at      weft.Wait // what the story heard from last is doing
	options []weft.Option
	typed   *string // for the input option that is about to be reported as picked

	dt    float64
	ticks int // not written yet
}

// entry is a step, and the wait of a story that it answers.
type entry struct {
	text           string
	story, answers int
}

// NewRecorder starts a recording.
func NewRecorder(s Setup) *Recorder {
	r := &Recorder{dt: DefaultDt}
	if t := s.Target; t.HasWorld() && (t.File != "" || t.Script != "") {
		r.write(nil, "start "+cmp.Or(t.Scene, t.Graph))
	}
	if s.Target.Script != "" {
		r.write(nil, "start "+s.Target.Script)
	}
	if s.Seed != 0 {
		r.write(nil, fmt.Sprint("seed ", s.Seed))
	}
	if s.Language != "" {
		r.write(nil, "language "+s.Language)
	}
	for _, setting := range s.Set {
		if _, known := s.Target.Globals[setting.Name]; known {
			r.write(nil, assignment(setting.Name, setting.Value))
		}
	}
	return r
}

func assignment(name string, v weft.Value) string {
	return "set " + name + " = " + asJSON(v)
}

func (r *Recorder) off() bool { return r == nil || r.stopped }

// write adds a step. If it belongs to a story, rolling that story back removes it.
func (r *Recorder) write(s *weft.Story, text string) {
	r.flushTicks()
	e := entry{text: text}
	if s != nil {
		e.story, e.answers = s.ID(), s.Answered()
	}
	r.entries = append(r.entries, e)
}

func (r *Recorder) flushTicks() {
	if r.ticks > 0 {
		r.entries, r.ticks = append(r.entries, entry{text: "tick " + strconv.Itoa(r.ticks)}), 0
	}
}

// answer adds a step of the player's, after the line that it answers.
func (r *Recorder) answer(s *weft.Story, text string) {
	if r.unsaid {
		r.write(s, "expect line "+quote(r.line))
	}
	r.unsaid = false
	r.write(s, text)
}

// Event notes an event. The host calls it with each one that it pulls, before it acts on it.
func (r *Recorder) Event(g *weft.Game, e *weft.Event) {
	if r.off() {
		return
	}
	s := g.Story(e.Story)
	r.follow(g, s)
	if s == nil {
		return
	}
	switch e.Kind {
	case weft.EventStoryStart:
		r.line, r.unsaid = "", false
	case weft.EventLine:
		r.line, r.unsaid, r.at = lineTexts(&e.Line)[0], true, weft.WaitAdvance
	case weft.EventChoices:
		r.options, r.at = append(r.options[:0], e.Options...), weft.WaitPick
	case weft.EventWait:
		r.at = weft.WaitTime
	case weft.EventCommand:
		if s.Waiting() == weft.WaitText {
			r.at = weft.WaitText
		}
	case weft.EventChose:
		r.chose(s, e.Index)
	case weft.EventTimeout:
		r.timeout(s)
	case weft.EventError:
		r.answer(nil, "expect error "+string(e.Problem.Code))
	case weft.EventStoryEnd:
		r.ended(s)
	}
}

// follow drops the steps that a story has been rolled back over.
func (r *Recorder) follow(g *weft.Game, s *weft.Story) {
	if r.game != g { // reloaded after an edit: its history starts here
		for i := range r.entries {
			r.entries[i].story = 0
		}
		r.game = g
	}
	if s == nil || s.Waiting() == weft.Ended {
		return
	}
	undone := func(e entry) bool { return e.story == s.ID() && e.answers > s.Answered() }
	for _, e := range slices.Backward(r.entries) {
		if undone(e) {
			r.entries, r.line, r.unsaid = slices.DeleteFunc(r.entries, undone), "", false
		}
		if e.story == s.ID() {
			return
		}
	}
}

func (r *Recorder) chose(s *weft.Story, index int) {
	if index >= len(r.options) {
		return
	}
	text := r.options[index].Text
	name := quote(text)
	if len(slices.DeleteFunc(slices.Clone(r.options), func(o weft.Option) bool { return plain(o.Text) != plain(text) })) > 1 {
		name = "#" + strconv.Itoa(index+1)
	}
	if r.typed != nil {
		r.answer(s, "fill #"+strconv.Itoa(index+1)+" = "+quote(*r.typed))
	} else {
		r.answer(s, "pick "+name)
	}
	r.typed, r.at = nil, weft.WaitTime
}

func (r *Recorder) timeout(s *weft.Story) {
	switch r.at {
	case weft.WaitPick, weft.WaitText:
		r.answer(s, "wait")
	case weft.WaitAdvance:
		r.answer(s, "wait here")
	}
}

func (r *Recorder) ended(s *weft.Story) {
	switch {
	case s.Failed() || len(s.Game().Stories()) > 0:
	case r.line == "":
		r.write(nil, "expect end")
	default:
		r.write(nil, "expect ending "+quote(r.line))
	}
	r.unsaid = false
}

// Typed notes the text that a story's Answer or SetOption has just accepted.
func (r *Recorder) Typed(s *weft.Story, text string) {
	switch {
	case r.off():
	case r.at == weft.WaitPick:
		r.typed = &text
	default:
		r.answer(s, "type "+quote(text))
		r.at = weft.WaitTime
	}
}

// Set notes that the player has written a variable.
func (r *Recorder) Set(name string, v weft.Value) {
	if !r.off() {
		r.write(nil, assignment(name, v))
	}
}

// Key notes that a key of the world went down or up.
func (r *Recorder) Key(name string, down bool) {
	if !r.off() {
		r.write(nil, map[bool]string{true: "hold ", false: "release "}[down]+name)
	}
}

// Tick notes that the world is about to tick. A game with no scene needs no such note.
func (r *Recorder) Tick(dt float64) {
	if r.off() || dt <= 0 {
		return
	}
	if dt != r.dt {
		r.write(nil, "dt "+strconv.FormatFloat(dt, 'f', -1, 64))
	}
	r.dt = dt
	r.ticks++
}

// Stop ends the recording at something that a route cannot do, such as loading a save.
func (r *Recorder) Stop(why string) {
	if !r.off() {
		r.close()
		r.write(nil, "// The recording stops here: "+plain(why))
		r.stopped = true
	}
}

func (r *Recorder) close() {
	r.flushTicks()
	if r.unsaid {
		r.write(nil, "expect line "+quote(r.line))
	}
	r.unsaid = false
}

// Bytes returns the route file so far. Recording may go on.
func (r *Recorder) Bytes() []byte {
	if r == nil {
		return nil
	}
	final := *r
	final.entries = slices.Clip(r.entries)
	final.close()
	var out strings.Builder
	out.WriteString("// Recorded by weft play. Run it with weft test, and add what else you expect.\n")
	for _, e := range final.entries {
		out.WriteString(e.text + "\n")
	}
	if !slices.ContainsFunc(final.entries, func(e entry) bool { return !strings.HasPrefix(e.text, "//") }) {
		out.WriteString("expect no error\n")
	}
	return []byte(out.String())
}
