package weft_test

import (
	"io/fs"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

func TestNilAndZeroAreErrors(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", "Hello.")
	_, load := weft.Load(nil, nil)
	_, reload := h.Reload(nil)
	_, start := h.StartScript(weft.Script{})
	for name, err := range map[string]error{"Load": load, "Reload": reload, "StartScript": start, "Restore": h.Restore(nil)} {
		if err == nil {
			t.Errorf("%s gave no error", name)
		}
	}
}

func TestAProjectBelowTheRootIsNotHalfLoaded(t *testing.T) {
	folder := sketch.Folder("game/story/weft.json", `{"title": "Inner"}`, "game/story/talk.txt", "Hello.")
	if _, err := weft.Load(folder, nil); err == nil || !strings.Contains(err.Error(), `fs.Sub(folder, "game/story")`) {
		t.Errorf("the error is %v", err)
	}
	inner, _ := fs.Sub(folder, "game/story")
	if project, err := weft.Load(inner, nil); err != nil || project.Title() != "Inner" {
		t.Errorf("the folder itself gives %v", err)
	}
}

func TestVerbsAndTheirPortsNeedNames(t *testing.T) {
	for _, names := range [][]string{{"", "a", "b"}, {"add", "a", "a"}, {"add", "a", ""}} {
		var verbs weft.Registry
		verbs.Action(names[0], func(int, int) {}, names[1:]...)
		if _, err := weft.Load(sketch.Folder(), &verbs); err == nil {
			t.Errorf("%q was accepted", names)
		}
	}
}

func TestACallStillTellsOfItsScriptInLater(t *testing.T) {
	var verbs weft.Registry
	verbs.Action("leave", func(c *weft.Call) {
		c.Later(nil)
		c.Later(func() {
			c.Game().World().Despawn(c.Entity())
			if c.Story() != nil {
				c.Story().Stop()
			}
		})
	})
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "[leave]\n[wait 1]\nNever.", "g.esgraph", "start = event.start then>go\ngo = leave")
	h.expect("end")
	h.spawn("a", "g.esgraph")
	h.spawn("b", "g.esgraph")
	h.after(16)
	same(t, "the number of entities", len(h.World().Entities()), 0)
}

func TestUpdateInsideAVerbPassesNoTime(t *testing.T) {
	var verbs weft.Registry
	verbs.Action("hurry", func(c *weft.Call) { c.Game().Update(time.Hour) })
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "[hurry]\n[wait 1]\nAfter.")
	h.expect()
	h.after(1000, "After.")
}

func TestHostDataComesBackWhole(t *testing.T) {
	type data struct {
		When   time.Time
		Nanos  int64
		Seed   uint64
		Best   *int
		Corner [2]int
	}
	want := data{time.Unix(5, 0).UTC(), math.MinInt64 + 1, math.MaxUint64 - 1, new(7), [2]int{1, 2}}
	h := newHost(t, nil, weft.Options{})
	h.ok(h.SetHostData(want))
	h.World().SetPointer(math.NaN(), math.Inf(1))
	save, err := h.Save()
	h.ok(err)
	h.ok(h.Load(save))
	if got, err := weft.As[data](h.HostData()); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the data is %+v (%v), want %+v", got, err, want)
	}
}

func TestAWaitPrintsAsAWord(t *testing.T) {
	if got := weft.WaitText.String() + " " + weft.Ended.String() + " " + weft.Wait(99).String(); got != "text ended unknown" {
		t.Error(got)
	}
}
