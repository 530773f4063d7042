package weft_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// host is a game with a fake clock, whose events come as short strings.
type host struct {
	*weft.Game
	t     *testing.T
	story *weft.Story
}

// newHost loads files, given as a name and then its contents, and starts script.txt if that is one of them.
func newHost(t *testing.T, verbs *weft.Registry, o weft.Options, files ...string) *host {
	t.Helper()
	project, err := weft.Load(sketch.Folder(files...), verbs)
	if err != nil {
		t.Fatal(err)
	}
	h := &host{Game: project.NewGame(o), t: t}
	if slices.Contains(files, "script.txt") {
		h.story, err = h.Start("")
		h.ok(err)
	}
	return h
}

func (h *host) ok(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func brief(e *weft.Event) string {
	switch e.Kind {
	case weft.EventLine:
		return strings.TrimPrefix(e.Speaker+": "+e.Text, ": ")
	case weft.EventCommand, weft.EventAction:
		return strings.TrimSpace(e.Name + " " + e.Args.Field("value").String())
	case weft.EventChoices:
		var texts []string
		for _, o := range e.Options {
			texts = append(texts, o.Text)
		}
		return "[" + strings.Join(texts, " | ") + "]"
	case weft.EventLog:
		return e.Entity + " logs " + e.Text
	case weft.EventChange:
		return fmt.Sprintf("%s %s = %v", e.Scope, e.Name, e.Args)
	case weft.EventWarning, weft.EventError:
		return strings.TrimSpace(fmt.Sprint(e.Kind, " ", e.Problem.Code, " ", e.Entity))
	case weft.EventTimeout, weft.EventScene, weft.EventHurry, weft.EventCancel:
		return fmt.Sprint(e.Kind, " ", e.Name)
	case weft.EventStoryEnd:
		return "end"
	default:
		return ""
	}
}

func (h *host) pull() []string {
	var got []string
	for e := range h.Events() {
		if text := brief(e); text != "" {
			got = append(got, text)
		}
	}
	return got
}

// expect pulls the events that are due.
func (h *host) expect(want ...string) {
	h.t.Helper()
	if got := h.pull(); !slices.Equal(got, want) {
		h.t.Fatalf("the events are\n     %q\nwant %q", got, want)
	}
}

// after lets so many milliseconds pass, in one update.
func (h *host) after(ms int, want ...string) {
	h.t.Helper()
	h.Update(time.Duration(ms) * time.Millisecond)
	h.expect(want...)
}

func (h *host) advance(want ...string) {
	h.t.Helper()
	h.story.Advance()
	h.expect(want...)
}

func (h *host) pick(index int, want ...string) {
	h.t.Helper()
	h.ok(h.story.Pick(index))
	h.expect(want...)
}

// spawn makes an entity with a Transform that runs a graph.
func (h *host) spawn(name, graph string) weft.Entity {
	h.t.Helper()
	e, err := h.World().Spawn(name, weft.Components{"Transform": nil, "ScriptGraphAgent": map[string]string{"graph": graph}})
	h.ok(err)
	return e
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
