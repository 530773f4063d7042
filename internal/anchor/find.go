package anchor

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Match says how an item was found.
type Match uint8

// The ways to find an item.
const (
	Gone     Match = iota
	Exact          // the same text, or the same id
	Reworded       // other text in the same place
)

// Find returns the item that r refers to. It answers Gone rather than guess.
func (x *Index) Find(r *Ref) (int, Match) {
	if i := x.Same(r); i >= 0 {
		return i, Exact
	}
	if r.ID != "" && x.byPrint[Hash(r.Text)+uint32(r.Kind)] == nil {
		return -1, Gone // an id that is gone is a node that is gone, unless it only lost its id
	}
	if i := x.reworded(r); i >= 0 {
		return i, Reworded
	}
	return -1, Gone
}

// Moved returns the item that r refers to if it was cut from another script
// and pasted into this one with a neighbour, or -1.
func (x *Index) Moved(r *Ref) int {
	if same := x.byPrint[r.Print]; len(same) == 1 && r.Twins == 0 && x.Items[same[0]].Text == r.Text && x.support(r, int(same[0])) > 0 {
		return int(same[0])
	}
	return -1
}

// bounds returns the items between the nearest, and between the farthest,
// neighbours of r that can be placed, and on how many sides there is one.
func (x *Index) bounds(r *Ref) (inner, outer [2]int, sides int) {
	var found [2]bool
	for side, known := range [2][]uint32{r.Before, r.After} {
		for _, fingerprint := range known {
			if same := x.byPrint[fingerprint]; len(same) == 1 {
				outer[side] = int(same[0]) + 1 - side
				if !found[side] {
					inner[side], found[side] = outer[side], true
				}
			}
		}
	}
	for side, known := range [2][]uint32{r.Before, r.After} {
		edge := side * len(x.prints)
		switch {
		case found[side]:
			sides++
			if len(known) < Reach {
				outer[side] = edge
			}
		case len(known) < Reach: // it stood this near the edge of the script
			sides++
			inner[side], outer[side] = edge, edge
		default:
			inner[side] = min(max(inner[1-side]+(side*2-1)*2*Reach, 0), len(x.prints))
			outer[side] = inner[side]
		}
	}
	if sides == 0 || inner[0] > inner[1] {
		return x.byLabel[r.Label], x.byLabel[r.Label], 0
	}
	return inner, [2]int{min(outer[0], inner[0]), max(outer[1], inner[1])}, sides
}

// reworded looks among the items around r's place that r does not know as neighbours.
func (x *Index) reworded(r *Ref) int {
	const widest = 512 // items to compare
	inner, outer, sides := x.bounds(r)
	_, labelled := x.byLabel[r.Label]
	best, top, only, strangers := -1, 0.0, -1, 0
	for i := outer[0]; i < min(outer[1], outer[0]+widest); i++ {
		it := &x.Items[i]
		if it.Kind != r.Kind || r.knows(x.prints[i]) {
			continue
		}
		between := i >= inner[0] && i < inner[1]
		needed := 0.75
		if between && sides == 2 {
			only, strangers, needed = i, strangers+1, 0.5
		}
		if labelled && it.Label != r.Label && !between {
			continue
		}
		likeness := Likeness(r.Text, it.Text)
		if r.Hint != 0 && r.Hint == it.Hint {
			likeness += 0.5
		}
		if likeness >= needed && likeness > top {
			best, top = i, likeness
		}
	}
	if best < 0 && strangers == 1 && r.Kind != Option && x.alone(r, only) {
		return only
	}
	return best
}

// knows reports whether a fingerprint is that of r or a neighbour. No such item is r with new words.
func (r *Ref) knows(fingerprint uint32) bool {
	return fingerprint == r.Print || slices.Contains(r.Before, fingerprint) || slices.Contains(r.After, fingerprint)
}

// alone reports whether item i stands directly between the two nearest neighbours of r.
func (x *Index) alone(r *Ref, i int) bool {
	before := len(r.Before) == 0 && i == 0 || len(r.Before) > 0 && i > 0 && x.prints[i-1] == r.Before[0]
	after := len(r.After) == 0 && i+1 == len(x.prints) || len(r.After) > 0 && i+1 < len(x.prints) && x.prints[i+1] == r.After[0]
	return before && after
}

// Following returns the item, from the one at from to a few after it, that is r
// with a correction, or -1. It is for a caller that knows where the item before
// r went, and still works when every neighbour of r was corrected too.
func (x *Index) Following(r *Ref, from int, free func(int) bool) int {
	best, top := -1, 0.7
	for i := from; i < min(from+2*Reach, len(x.Items)) && r.ID == ""; i++ {
		if x.Items[i].Kind == r.Kind && !r.knows(x.prints[i]) && free(i) {
			if likeness := Likeness(r.Text, x.Items[i].Text); likeness > top {
				best, top = i, likeness
			}
		}
	}
	return best
}

// Alike reports whether one text is the other with at most a correction, and not a new text in its place.
func Alike(a, b string) bool { return a == b || Likeness(a, b) >= 0.6 }

// Likeness returns how alike two texts are, from 0 to 1.
func Likeness(a, b string) float64 {
	const longest = 300 // characters; the distance is quadratic
	x, y := []rune(strings.ToLower(a)), []rune(strings.ToLower(b))
	x, y = x[:min(len(x), longest)], y[:min(len(y), longest)]
	if len(x) == 0 || len(y) == 0 {
		return 0
	}
	distance := levenshtein.ComputeDistance(string(x), string(y))
	shorter, longer := min(len(x), len(y)), max(len(x), len(y))
	likeness := 1 - float64(distance)/float64(longer)
	if shorter >= 3 && distance == longer-shorter && (strings.Contains(string(x), string(y)) || strings.Contains(string(y), string(x))) {
		return max(likeness, 0.6) // words were only added or only cut
	}
	return likeness
}
