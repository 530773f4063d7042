package catalog

import (
	"encoding/base64"
	"encoding/binary"
	"math"
	"strings"

	"github.com/weft/weft/internal/anchor"
)

// A stored anchor starts with its version. That starts with a letter, so that a spreadsheet takes the cell for text.
const (
	firstVersion = "w1"
	version      = "w2"
)

// Verdict is what Weft found when it marked an entry for review.
type Verdict uint8

// The verdicts.
const (
	Unjudged Verdict = iota // something else has marked it
	Own                     // the translation was made for this line, and can be shown meanwhile
	Withheld                // it may be another line's
)

// Anchor is how an entry finds its line. It has a trail, or if an earlier release wrote it, a reference of the first format.
type Anchor struct {
	Verdict Verdict
	Trail   []anchor.Part
	First   *anchor.First // without its script and its text
}

// EncodeAnchor writes the anchor of a part as one word, and then its passage's label. The word is base64 of the verdict and the trail.
func EncodeAnchor(outline *anchor.Outline, part int32, verdict Verdict) string {
	raw := outline.AppendTrail([]byte{byte(verdict)}, part)
	label := outline.Parts[outline.Around(part, anchor.Passage)].Text
	return strings.TrimSpace(version + base64.RawURLEncoding.EncodeToString(raw) + " " + label)
}

// DecodeAnchor reads an anchor of either version. What it cannot read is the zero Anchor.
func DecodeAnchor(s string) Anchor {
	word, label, _ := strings.Cut(s, " ")
	raw, err := base64.RawURLEncoding.DecodeString(word[min(len(word), len(version)):])
	switch {
	case err != nil || len(raw) == 0:
	case strings.HasPrefix(word, version):
		return Anchor{Verdict: Verdict(raw[0]), Trail: anchor.ReadTrail(raw[1:], label)}
	case strings.HasPrefix(word, firstVersion):
		return Anchor{First: decodeFirst(raw, label)}
	}
	return Anchor{}
}

// decodeFirst reads four bytes (kind, whether it has an id, and the neighbours before
// and after), two varints (twins, nth) and the fingerprints: own, hint, before, after.
func decodeFirst(raw []byte, label string) *anchor.First {
	if len(raw) < 4 || anchor.Kind(raw[0]) > anchor.Step || raw[2] > anchor.FirstReach || raw[3] > anchor.FirstReach {
		return nil
	}
	r := &anchor.First{Kind: anchor.Kind(raw[0]), Label: label, Pinned: raw[1] != 0}
	before, fingerprints, raw := int(raw[2]), make([]uint32, 2+raw[2]+raw[3]), raw[4:]
	for _, count := range [...]*int{&r.Twins, &r.Nth} {
		n, size := binary.Uvarint(raw)
		if size <= 0 || n >= math.MaxInt32 {
			return nil
		}
		*count, raw = int(n), raw[size:]
	}
	if len(raw) != 4*len(fingerprints) {
		return nil
	}
	for i := range fingerprints {
		fingerprints[i] = binary.BigEndian.Uint32(raw[4*i:])
	}
	r.Fingerprint, r.Hint, r.Before, r.After = fingerprints[0], fingerprints[1], fingerprints[2:2+before], fingerprints[2+before:]
	return r
}
