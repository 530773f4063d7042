package save_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// saves returns a subject's saves at some of its waits.
func (s subject) saves(t testing.TB) (all [][]byte) {
	p := s.player(1)
	for n := 0; n < 10 && (n > 0 || p.begin()); n++ {
		p.events()
		data, err := p.Save()
		must(t, err)
		if n%3 == 0 {
			all = append(all, data)
		}
		p.move(n)
	}
	return all
}

// survive loads anything. It is either refused, with the game untouched, or gives a game that can be played and saved.
func (s subject) survive(t *testing.T, data []byte) {
	defer func() {
		if r := recover(); r != nil {
			t.Logf("%s, loading %s", s.name, data)
			panic(r)
		}
	}()
	p := s.player(1)
	p.begin()
	before, _ := p.Save()
	if err := p.Load(data); err != nil {
		if after, _ := p.Save(); !isBadSave(err) || !bytes.Equal(after, before) {
			t.Fatalf("%s: %v, loading %s", s.name, err, data)
		}
		return
	}
	for n := range 6 {
		p.events()
		p.screen()
		again, err := p.Save()
		must(t, err)
		if !json.Valid(again) {
			t.Fatalf("%s: %s is saved again as %s", s.name, data, again)
		}
		p.move(n)
	}
}

func FuzzLoad(f *testing.F) {
	all := subjects(f)
	for i := 0; i < len(all); i += 5 {
		for _, data := range all[i].saves(f) {
			f.Add(uint16(i), data)
		}
	}
	f.Fuzz(func(t *testing.T, which uint16, data []byte) { all[int(which)%len(all)].survive(t, data) })
}

// Changing bytes seldom leaves valid JSON, so this changes values, and also loads each save into the next project.
func FuzzDamagedValues(f *testing.F) {
	all := subjects(f)
	saves := make([][][]byte, len(all))
	for i := range all {
		saves[i] = all[i].saves(f)
		f.Add(uint16(i), uint64(i))
	}
	f.Fuzz(func(t *testing.T, which uint16, seed uint64) {
		i, random := int(which)%len(all), rand.New(rand.NewPCG(seed, 0))
		for _, data := range saves[i] {
			all[(i+1)%len(all)].survive(t, data)
			for range 4 {
				var doc any
				must(t, json.Unmarshal(data, &doc))
				damage(doc, random)
				damaged, err := json.Marshal(doc)
				must(t, err)
				all[i].survive(t, damaged)
			}
		}
	})
}

// damage replaces a few values of a document, with odd ones or with others from it.
func damage(doc any, random *rand.Rand) {
	var setters []func(any)
	odd := []any{nil, true, -1, 0, 1, 2, 0.5, 1e300, "", "start", "done", "line", "typed", "answer", "enter", "flow", "exit", "delay", "choice", "input", "wait", []any{}, map[string]any{}}
	var walk func(any)
	walk = func(v any) {
		switch v := v.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				setters = append(setters, func(x any) { v[key] = x })
				walk(v[key])
			}
		case []any:
			for i := range v {
				setters = append(setters, func(x any) { v[i] = x })
				walk(v[i])
			}
		}
		if data, err := json.Marshal(v); err == nil && len(data) < 2000 && random.IntN(8) == 0 {
			odd = append(odd, json.RawMessage(data))
		}
	}
	walk(doc)
	for range 1 + random.IntN(3) {
		setters[random.IntN(len(setters))](odd[random.IntN(len(odd))])
	}
}
