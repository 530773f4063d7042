// Package patch rewrites a JSON file to hold an edited value, and changes only the bytes that must change.
//
// Key order, white space and the spelling of numbers and strings survive. What
// is added is laid out like its neighbours.
package patch

import (
	"bytes"
	"errors"
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
)

// Apply returns original, changed to hold the value that edited holds.
func Apply(original, edited []byte) ([]byte, error) {
	for _, text := range [...][]byte{original, edited} { // hujson would take comments too, and nest until the stack is gone
		if !jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) {
			return nil, errors.New("this is not valid JSON")
		}
	}
	old, err := hujson.Parse(original)
	if err != nil {
		return nil, err
	}
	want, err := hujson.Parse(edited)
	if err != nil {
		return nil, err
	}
	merge(&old, &want, rootStyle(&old))
	return old.Pack(), nil
}

// item is a member of an object, or an element of an array, which has no name.
type item = hujson.ObjectMember

func itemsOf(v *hujson.Value) []item {
	switch c := v.Value.(type) {
	case *hujson.Object:
		return c.Members
	case *hujson.Array:
		items := make([]item, len(c.Elements))
		for i := range items {
			items[i].Value = c.Elements[i]
		}
		return items
	}
	return nil
}

// setItems fills a container. Closing, unless it is nil, replaces the space before its bracket.
func setItems(v *hujson.Value, items []item, closing hujson.Extra) {
	if len(items) > 0 {
		items[len(items)-1].Value.AfterExtra = nil // or hujson writes a comma after it
	}
	var after *hujson.Extra
	switch c := v.Value.(type) {
	case *hujson.Object:
		c.Members, after = items, &c.AfterExtra
	case *hujson.Array:
		c.Elements, after = make([]hujson.Value, len(items)), &c.AfterExtra
		for i := range items {
			c.Elements[i] = items[i].Value
		}
	}
	if closing != nil {
		*after = closing
	}
}

// lead returns the space before an item.
func lead(it *item) *hujson.Extra {
	if it.Name.Value != nil {
		return &it.Name.BeforeExtra
	}
	return &it.Value.BeforeExtra
}

func merge(old, want *hujson.Value, s style) {
	before, isScalar := old.Value.(hujson.Literal)
	after, _ := want.Value.(hujson.Literal)
	switch {
	case isScalar && after != nil && sameScalar(before, after):
	case isScalar || old.Value.Kind() != want.Value.Kind():
		s.layOut(want)
		old.Value = want.Value
	default:
		mergeItems(old, want, s)
	}
}

// sameScalar compares as the browser does, which reads every number as a float64 and writes an infinite one as null.
func sameScalar(a, b hujson.Literal) bool {
	if a.Kind() == '0' {
		x, _ := strconv.ParseFloat(string(a), 64)
		return b.Kind() == '0' && x == b.Float() || b.Kind() == 'n' && math.IsInf(x, 0)
	}
	return bytes.Equal(a, b) || a.Kind() == '"' && b.Kind() == '"' && a.String() == b.String()
}

func mergeItems(old, want *hujson.Value, outer style) {
	had, wanted := itemsOf(old), itemsOf(want)
	if len(had) == 0 {
		if len(wanted) > 0 {
			outer.layOut(want)
			old.Value = want.Value
		}
		return
	}
	s := outer.of(old)
	first, between := *lead(&had[0]), s.between(had)
	fresh := s.likeLast(had)
	pairs := pairElements
	if old.Value.Kind() == '{' {
		pairs = pairMembers
	}
	var items []item
	for _, p := range pairs(had, wanted) {
		var it item
		space := between
		if p.had > 0 {
			space = *lead(&had[p.had])
		}
		if len(items) == 0 {
			space = first
		}
		switch {
		case p.wanted < 0:
			it = had[p.had]
		case p.had >= 0:
			it = had[p.had]
			merge(&it.Value, &wanted[p.wanted].Value, s.after(space))
		default:
			it = wanted[p.wanted]
			it.Value.BeforeExtra, it.Value.AfterExtra = hujson.Extra(s.colon), nil
			fresh.after(space).layOut(&it.Value)
		}
		*lead(&it) = space
		items = append(items, it)
	}
	setItems(old, items, nil)
	if len(items) == 0 {
		setItems(old, nil, hujson.Extra{})
	}
}

// pair is an item of the result: its position in the file and in the edited value, or -1 where it has none.
type pair struct{ had, wanted int }

func name(it *item) string { return it.Name.Value.(hujson.Literal).String() }

// pairMembers keeps the file's order of keys, and puts new ones last.
// Of a repeated key the browser has seen only the last value, so the others stay as they are.
func pairMembers(had, wanted []item) []pair {
	left := make(map[string]int, len(wanted))
	for i := range wanted {
		left[name(&wanted[i])] = i
	}
	last := make(map[string]int, len(had))
	for i := range had {
		last[name(&had[i])] = i
	}
	var pairs []pair
	for i := range had {
		if at, ok := left[name(&had[i])]; ok && last[name(&had[i])] != i {
			pairs = append(pairs, pair{i, -1})
		} else if ok {
			pairs = append(pairs, pair{i, at})
			delete(left, name(&had[i]))
		}
	}
	for i := range wanted {
		if _, ok := left[name(&wanted[i])]; ok {
			pairs = append(pairs, pair{-1, i})
		}
	}
	return pairs
}

// pairElements finds each element again by its identity, or else, as after a rename, by its position.
func pairElements(had, wanted []item) []pair {
	byIdentity := make(map[string][]int, len(had))
	for i := range had {
		key := identity(&had[i].Value)
		byIdentity[key] = append(byIdentity[key], i)
	}
	pairs, taken := make([]pair, len(wanted)), make([]bool, len(had))
	for i := range wanted {
		key := identity(&wanted[i].Value)
		pairs[i] = (pair{-1, i})
		if len(byIdentity[key]) > 0 {
			pairs[i].had, byIdentity[key] = byIdentity[key][0], byIdentity[key][1:]
			taken[pairs[i].had] = true
		}
	}
	for i := range min(len(had), len(wanted)) {
		if pairs[i].had < 0 && !taken[i] {
			pairs[i].had = i
		}
	}
	return pairs
}

func identity(v *hujson.Value) string {
	switch c := v.Value.(type) {
	case hujson.Literal:
		return c.String()
	case *hujson.Object:
		for _, key := range [...]string{"id", "prefabEntityId", "name", "type"} {
			for i := range c.Members {
				if scalar, ok := c.Members[i].Value.Value.(hujson.Literal); ok && name(&c.Members[i]) == key {
					return scalar.String()
				}
			}
		}
	}
	return ""
}
