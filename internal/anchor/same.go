package anchor

import (
	"cmp"
	"slices"
)

// Same returns the item that r refers to if its text or id is unchanged, or -1.
// Of several with that text it is the one among r's neighbours, and none if r's own was removed.
func (x *Index) Same(r *Ref) int {
	same := x.byPrint[r.Print]
	if len(same) == 0 || r.Text != "" && r.ID == "" && x.Items[same[0]].Text != r.Text && len(same) == 1 {
		return -1 // the latter is two texts with one fingerprint
	}
	if len(same) == 1 && r.Twins == 0 {
		if i := int(same[0]); !x.impostor(r, i) {
			return i
		}
		return -1
	}
	expected := -1 // where it is if no twin was added or removed before it
	if len(same) == r.Twins+1 && r.Nth >= 0 && r.Nth < len(same) {
		expected = int(same[r.Nth])
		if x.undisturbed(r, expected) {
			return expected
		}
	}
	best, support := x.bestTwin(r, same, expected)
	switch {
	case support == 0 && (best != expected || x.Items[best].Label != r.Label):
	case support+Reach < x.supportWithout(r, best):
	case x.Items[best].Label != r.Label && x.cutOut(r):
	default:
		return best
	}
	return -1
}

// impostor reports whether item i, the only one with r's text, is a stock phrase that was written anew in another scene.
func (x *Index) impostor(r *Ref, i int) bool {
	const stock = 16 // bytes, as in "Yes." or "-> END"
	return r.ID == "" && r.Text != "" && len(r.Text) <= stock && x.Items[i].Label != r.Label && x.Displaced(r, i)
}

// Displaced reports whether item i is far from all of r's neighbours, while some of those are still somewhere.
func (x *Index) Displaced(r *Ref, i int) bool {
	return x.support(r, i) == 0 && x.supportWithout(r, i) > 0
}

// candidates returns which of r's twins are worth weighing: those near a landmark, or without one, those near its old rank.
func (x *Index) candidates(r *Ref, same []int32) []int32 {
	const most = 128
	nths := []int32{int32(min(max(r.Nth, 0), len(same)-1))}
	marks := x.landmarks(r)
	for _, mark := range marks {
		nth, _ := slices.BinarySearch(same, int32(mark-2*Reach))
		for ; nth < len(same) && int(same[nth]) <= mark+2*Reach; nth++ {
			nths = append(nths, int32(nth))
		}
	}
	if len(marks) == 0 || len(same) <= 4*Reach {
		from := max(0, min(r.Nth-most/2, len(same)-most))
		for nth := from; nth < min(len(same), from+most); nth++ {
			nths = append(nths, int32(nth))
		}
	}
	slices.SortFunc(nths, cmp.Compare)
	return slices.Compact(nths)
}

// bestTwin returns the twin that has most of r's neighbours around it, and its support.
func (x *Index) bestTwin(r *Ref, same []int32, expected int) (best, support int) {
	before, after := x.weighed(nil, r, r.Before), x.weighed(nil, r, r.After)
	var top [4]int
	for tried, twin := range x.candidates(r, same) {
		i, nth := int(same[twin]), int(twin)
		s := x.around(before, after, i)
		score := [...]int{s, 0, x.unshifted(r, i), -max(nth-r.Nth, r.Nth-nth)}
		if x.Items[i].Label == r.Label && s > 0 {
			score[0] += 2 * Reach // a scene that was copied has the neighbours too
		}
		if i == expected {
			score[1] = 1
		}
		if tried == 0 || cmp.Or(score[0]-top[0], score[1]-top[1], score[2]-top[2], score[3]-top[3]) > 0 {
			best, support, top = i, s, score
		}
	}
	return best, support
}

// neighbour is a fingerprint that a reference remembers. It weighs more the nearer it was, and much more if it is a landmark.
type neighbour struct {
	print  uint32
	weight int
}

func (x *Index) weighed(into []neighbour, r *Ref, known []uint32) []neighbour {
	for d, fingerprint := range known {
		n := neighbour{fingerprint, Reach - d}
		if x.isLandmark(r, fingerprint) {
			n.weight += 2 * Reach
		}
		into = append(into, n)
	}
	return into
}

// align returns the greatest weight of known that is found, in order, among count items from one on.
func (x *Index) align(known []neighbour, from, step, count int) int {
	var best [2*Reach + 1]int // by how many of known are used
	for at := from; count > 0; at, count = at+step, count-1 {
		if at < 0 || at >= len(x.prints) {
			continue
		}
		diagonal := 0
		for k, n := range known {
			score := max(best[k], best[k+1])
			if n.print == x.prints[at] {
				score = max(score, diagonal+n.weight)
			}
			diagonal, best[k+1] = best[k+1], score
		}
	}
	return best[len(known)]
}

// support weighs the neighbours of r that stand on their own sides of item i, whatever has come between.
func (x *Index) support(r *Ref, i int) int {
	var before, after [Reach]neighbour
	return x.around(x.weighed(before[:0], r, r.Before), x.weighed(after[:0], r, r.After), i)
}

func (x *Index) around(before, after []neighbour, i int) int {
	return x.align(before, i-1, -1, 2*Reach) + x.align(after, i+1, 1, 2*Reach)
}

// unshifted weighs those that are also at their old distance.
func (x *Index) unshifted(r *Ref, i int) int {
	score := 0
	for side, known := range [2][]uint32{r.Before, r.After} {
		for d, fingerprint := range known {
			if j := i + (side*2-1)*(d+1); j >= 0 && j < len(x.prints) && x.prints[j] == fingerprint {
				score += Reach - d
			}
		}
	}
	return score
}

// undisturbed reports whether all of r's neighbours are still around item i, in order.
func (x *Index) undisturbed(r *Ref, i int) bool {
	var room [2 * Reach]neighbour
	full := 0
	for _, n := range x.weighed(x.weighed(room[:0], r, r.Before), r, r.After) {
		full += n.weight
	}
	return x.support(r, i) == full
}

// supportWithout weighs the other explanation: that r's neighbours stand
// together somewhere, r is no longer among them, and item i is another.
func (x *Index) supportWithout(r *Ref, i int) int {
	var room [2 * Reach]neighbour
	known := x.weighed(room[:0], r, r.Before)
	slices.Reverse(known)
	known = x.weighed(known, r, r.After)
	score, places := 0, x.landmarks(r)
	if slices.Contains(r.Before, r.Print) || slices.Contains(r.After, r.Print) {
		places = append(places, i) // it may be one of those neighbours
	}
	for _, middle := range places {
		score = max(score, x.align(known, middle-2*Reach, 1, 4*Reach+1))
	}
	return score
}

// isLandmark reports whether a neighbour of r has no twins, and so shows where r was.
// One under another label may be all that is left of two, in a copy of the scene.
func (x *Index) isLandmark(r *Ref, fingerprint uint32) bool {
	same := x.byPrint[fingerprint]
	if len(same) != 1 {
		return false
	}
	if x.Items[same[0]].Label == r.Label {
		return true
	}
	_, labelled := x.byLabel[r.Label]
	return !labelled
}

// landmarks returns the items that are landmarks for r, nearest first.
func (x *Index) landmarks(r *Ref) []int {
	var found []int
	for d := range Reach {
		for _, known := range [2][]uint32{r.Before, r.After} {
			if d < len(known) && x.isLandmark(r, known[d]) {
				found = append(found, int(x.byPrint[known[d]][0]))
			}
		}
	}
	return found
}

// cutOut reports whether, under r's label, its nearest neighbours have closed up, or have another item between them.
func (x *Index) cutOut(r *Ref) bool {
	section, ok := x.byLabel[r.Label]
	if !ok || len(r.Before) == 0 || len(r.After) == 0 {
		return false
	}
	const most = 256
	above := x.byPrint[r.Before[0]]
	first, _ := slices.BinarySearch(above, int32(section[0]))
	for _, i := range above[first:min(len(above), first+most)] {
		next := x.prints[i+1 : min(int(i)+3, len(x.prints))]
		if int(i) < section[1] && slices.Contains(next, r.After[0]) && next[0] != r.Print {
			return true
		}
	}
	return false
}
