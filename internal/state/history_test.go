package state

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/weft/weft/internal/value"
)

func TestGoingBackRestoresALargeMapInOrder(t *testing.T) {
	for seed := range uint64(20) {
		r, m := rand.New(rand.NewPCG(seed, 1)), value.New(value.Map, 0)
		for i := range 100 {
			value.Put(m, value.OfInt(int64(i)), value.OfInt(0))
		}
		g, s, h := new(Game), new(Story), &History{Limit: 1000}
		var earlier []string
		for step := range 400 {
			if len(earlier) > 0 && r.IntN(3) == 0 {
				now, want := m.String(), earlier[len(earlier)-1]
				_, redo := h.Undo(g, s)
				redo()
				redone := m.String()
				h.Back(g, s)
				earlier = earlier[:len(earlier)-1]
				if redone != now || m.String() != want {
					t.Fatalf("seed %d, step %d: the map is\n%s, want\n%s", seed, step, m, want)
				}
				continue
			}
			h.Mark(g, s)
			earlier = append(earlier, m.String())
			for range r.IntN(6) {
				key := value.OfInt(r.Int64N(200))
				h.NoteMap(m, key)
				if r.IntN(2) == 0 {
					value.Put(m, key, value.OfInt(int64(step)))
				} else {
					value.Remove(m, key)
				}
			}
		}
	}
}

// The model replays, over the stage as the checkpoint had it, every change that another story has made since.
func TestGoingBackKeepsWhatOthersHaveStaged(t *testing.T) {
	describe := func(s *Stage) string {
		text := s.Background + " " + s.Music.Name
		for _, name := range []string{"a", "b", "c"} {
			if i := indexOf(s.Cast, name); i >= 0 {
				text += fmt.Sprint(" ", name, s.Cast[i].Expression)
			}
		}
		return text
	}
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 2))
		g := &Game{Stage: new(Stage), Histories: []*History{{Limit: 100}, {Limit: 100}, {Limit: 100}}}
		models := make([][]*Stage, len(g.Histories))
		changed := func(by int, from *Stage) {
			for i := range models {
				for j := 0; i != by && j < len(models[i]); j++ {
					models[i][j] = models[i][j].with(from, g.Stage)
				}
			}
		}
		for step := range 60 {
			who, from := r.IntN(len(models)), g.Stage
			h, own := g.Histories[who], models[who]
			if len(own) > 0 && r.IntN(3) == 0 {
				h.Back(g, new(Story))
				if got, want := describe(g.Stage), describe(own[len(own)-1]); got != want {
					t.Fatalf("seed %d, step %d: the stage is %q, want %q", seed, step, got, want)
				}
				models[who] = own[:len(own)-1]
			} else {
				h.Mark(g, new(Story))
				models[who], g.Writer = append(own, from), h
				word := value.OfString(strconv.Itoa(step))
				args := value.SetField(value.SetField(value.Value{}, "value", word), "expression", word)
				args = value.SetField(value.SetField(args, "name", value.OfString("abc"[step%3:][:1])), "show", value.OfBool(r.IntN(4) > 0))
				g.SetStage(from.After([]string{"bg", "music", "char", "char", "scene"}[r.IntN(5)], args, 0))
			}
			changed(who, from)
		}
	}
}
