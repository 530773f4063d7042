package anchor

import "strings"

// Item is a node or an option of a script, as it is written.
type Item struct {
	ID    string // only if the writer or an editor gave it one that stays
	Label string // the nearest label at or above it
	Text  string
	Hint  uint32 // for an option, what a [First] knew of where it leads; else 0
	Kind  Kind   // Line, Option or Step
}

// Fingerprint is that of an item's id, and else of its text and kind. Nodes are named by it.
func (it *Item) Fingerprint() uint32 { return it.FingerprintWith(Hash(it.Text)) }

// FingerprintWith is Fingerprint for a caller that has the [Hash] of the text.
func (it *Item) FingerprintWith(words uint32) uint32 {
	if it.ID != "" {
		return Hash(it.ID) + 3
	}
	return words + uint32(it.Kind)
}

// Fingerprint is that of the item which a line, option or step was made from.
func (p *Part) Fingerprint() uint32 {
	if p.ID != 0 {
		return p.ID + 3
	}
	return p.Words + uint32(p.Kind)
}

// Hash is 32-bit FNV-1a. Stored excerpts hold its results, so it never changes.
func Hash(s string) uint32 { return hashOn(basis, s) }

// The constants of FNV-1a.
const (
	basis uint32 = 2166136261
	prime uint32 = 16777619
)

// HashFour is [Hash] of four texts. It is quicker than four calls, because the processor works on them side by side.
func HashFour(a, b, c, d string) (ha, hb, hc, hd uint32) {
	ha, hb, hc, hd = basis, basis, basis, basis
	n := min(len(a), len(b), len(c), len(d))
	for i := range n {
		ha = (ha ^ uint32(a[i])) * prime
		hb = (hb ^ uint32(b[i])) * prime
		hc = (hc ^ uint32(c[i])) * prime
		hd = (hd ^ uint32(d[i])) * prime
	}
	return hashOn(ha, a[n:]), hashOn(hb, b[n:]), hashOn(hc, c[n:]), hashOn(hd, d[n:])
}

// hashOn takes the hash of a text on through more of it.
func hashOn(h uint32, s string) uint32 {
	for ; len(s) >= 4; s = s[4:] {
		h = (h ^ uint32(s[0])) * prime
		h = (h ^ uint32(s[1])) * prime
		h = (h ^ uint32(s[2])) * prime
		h = (h ^ uint32(s[3])) * prime
	}
	for i := range len(s) {
		h = (h ^ uint32(s[i])) * prime
	}
	return h
}

// Mix adds a fingerprint to one of several, in a way that depends on their order.
func Mix(sum, fingerprint uint32) uint32 {
	sum = (sum ^ fingerprint) * 0x9E3779B1
	return sum ^ sum>>15 + 1
}

// Speaker returns the fingerprint of a speaker, who is "" for narration.
func Speaker(name string) uint32 { return Hash(strings.ToLower(name)) }
