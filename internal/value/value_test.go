package value_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/internal/value"
)

func TestNumbersPrintForPortsAndForStories(t *testing.T) {
	tenth := 0.1
	for _, c := range []struct {
		f           float64
		port, story string
	}{
		{tenth + 0.2, "0.30000000000000004", "0.3"}, {math.Copysign(0, -1), "0", "0"}, {-1e-7, "-1e-7", "0"}, {1e21, "1e+21", "1e+21"},
		{2.5, "2.5", "2.5"}, {99.9999999, "99.9999999", "100"}, {math.Inf(-1), "-Infinity", "-Infinity"}, {math.NaN(), "NaN", "NaN"},
	} {
		if v := value.OfNumber(c.f); value.Convert(v, value.String).String() != c.port || v.String() != c.story {
			t.Errorf("%v prints as %v and %v, want %s and %s", c.f, value.Convert(v, value.String), v, c.port, c.story)
		}
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]float64{"": 0, "5.": 5, "\u00a07": 7, "-.5e1": -5, "0x1F": 31, "0b11": 3, "0o7": 7} {
		if got, ok := value.ParseNumber(text); got != want || !ok {
			t.Errorf("%q is %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"1_0", "-0x1", "0x1p2", "5px", "Infinity", "1e999", "."} {
		if got, ok := value.ParseNumber(text); got != 0 || ok {
			t.Errorf("%q is %v, %v", text, got, ok)
		}
	}
}

func TestChangingAFrozenListLeavesItsOtherHoldersAlone(t *testing.T) {
	one := value.OfInt(1)
	shared := value.Freeze(value.OfList(one, one))
	changed := []value.Value{value.Append(shared, one), value.SetAt(shared, 0, value.OfInt(2)), value.RemoveAt(shared, 0), value.Clear(shared), shared}
	if got := fmt.Sprint(changed); got != "[[1,1,1] [2,1] [1] [] [1,1]]" {
		t.Error(got)
	}
}

func TestAMapKeepsItsOrderAtEverySize(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	m, order := value.New(value.Map, 0), []string{}
	for step := range 5000 {
		name := fmt.Sprint("k", r.IntN(1+step/50))
		if r.IntN(2) == 0 {
			m, order = value.Remove(m, value.OfString(name)), slices.DeleteFunc(order, func(k string) bool { return k == name })
		} else {
			m = value.Put(m, value.OfString(name), value.OfString(name))
			if !slices.Contains(order, name) {
				order = append(order, name)
			}
		}
		var got []string
		for key := range m.All() {
			got = append(got, m.Field(key.String()).String())
		}
		if !slices.Equal(got, order) || m.Len() != len(order) {
			t.Fatalf("step %d: the map has %v, want %v", step, got, order)
		}
	}
}
