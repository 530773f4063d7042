package weft_test

import (
	"testing"
	"time"

	"github.com/weft/weft"
)

func TestAStoryCarriesItsOwnerAndEndsWithIt(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "bark.txt", "Halt.\nWho goes there?", "guard.esgraph", "start = event.start then>say\nsay = story.start script=bark")
	guard := h.spawn("Guard", "guard.esgraph")
	h.Update(time.Millisecond)
	var story *weft.Story
	for e := range h.Events() {
		same(t, e.Kind.String()+"'s owner", e.Owner, guard)
		story = h.Story(e.Story)
	}
	same(t, "the owner", story.Owner(), guard)
	h.World().Despawn(guard)
	same(t, "whether it is active", story.Active(), false)
	h.expect("end")
}

func TestAStoryOutlivesAnOwnerThatItRemoves(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "chest.txt", "[entity.despawn] It crumbles.\nOnly dust is left.")
	chest, err := h.World().Spawn("Chest", nil)
	h.ok(err)
	h.story, err = h.StartWith("chest", weft.StoryOptions{Owner: chest})
	h.ok(err)
	h.expect("It crumbles.")
	h.after(16)
	same(t, "whether the chest is there", h.World().Alive(chest), false)
	h.advance("Only dust is left.")
	_, err = h.StartWith("chest", weft.StoryOptions{Owner: chest})
	is(t, err, weft.ErrGone)
}

func TestAnAmbientStoryIgnoresThePlayersSettings(t *testing.T) {
	h := newHost(t, nil, weft.Options{TextSpeed: 1}, "bark.txt", "[local who = \"\"]\nHello, {who}.\nBye.")
	h.SetSkip(weft.SkipRead)
	h.SetAuto(time.Millisecond)
	own := weft.StorySettings{Ambient: true, Auto: 2 * time.Second}
	story, err := h.StartWith("bark", weft.StoryOptions{Locals: map[string]any{"who": "Ann"}, StorySettings: own})
	h.ok(err)
	h.expect("Hello, Ann.")
	same(t, "the skip mode", h.Skipping(), weft.SkipRead)
	h.ok(h.Load(h.saved()))
	h.SetSkip(weft.SkipAll)
	same(t, "the settings", story.Settings(), own)
	same(t, "the typed text", story.Typed(), "Hello, Ann.")
	h.after(1999, "Hello, Ann.")
	h.after(1, "Bye.")
	same(t, "the backlog", len(h.Backlog()), 0)

	_, err = h.StartWith("bark", weft.StoryOptions{Locals: map[string]any{"who": 3}})
	is(t, err, weft.ErrWrongType)
	if _, err = h.StartWith("bark", weft.StoryOptions{Locals: map[string]any{"whom": "Ann"}}); err == nil {
		t.Error("a local that the script lacks was taken")
	}
}

func TestStoriesThatHaveEndedAreSafeToUse(t *testing.T) {
	h := newHost(t, nil, weft.Options{Headless: true}, "script.txt", "One.")
	_, err := h.Start("")
	h.ok(err)
	h.expect("One.", "end", "One.", "end")
	for _, s := range []*weft.Story{h.Story(1), h.Story(99)} {
		s.Advance()
		s.Stop()
		s.ClipEnded()
		s.ResetLocals()
		s.SetSettings(weft.StorySettings{Ambient: true})
		_, shown := s.Line()
		same(t, "its state", s.Active() || shown || s.CanGoBack() || s.RunOutTimer() || s.Options() != nil || s.Typed() != "" || !s.Get("x").IsNull(), false)
		is(t, s.Pick(0), weft.ErrNotWaiting)
		is(t, s.Answer(""), weft.ErrNotWaiting)
		is(t, s.Back(), weft.ErrNoHistory)
	}
	same(t, "the first story's ID", h.Story(1).ID(), 1)
}
