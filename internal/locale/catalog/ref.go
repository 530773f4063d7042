package catalog

import (
	"encoding/base64"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
)

// refVersion starts a stored reference. It is a letter, so that a spreadsheet takes the cell for text.
const refVersion = "w1"

// EncodeRef writes a reference, but for its text, as one word and then its label.
// The word is base64 of four bytes (kind, whether it has an id, and the neighbours
// before and after), two varints (twins, nth) and the fingerprints: own, hint, before, after.
func EncodeRef(r anchor.Ref) string {
	raw := []byte{byte(r.Kind), byte(min(len(r.ID), 1)), byte(len(r.Before)), byte(len(r.After))}
	raw = binary.AppendUvarint(binary.AppendUvarint(raw, uint64(r.Twins)), uint64(r.Nth))
	for _, fingerprint := range slices.Concat([]uint32{r.Print, r.Hint}, r.Before, r.After) {
		raw = binary.BigEndian.AppendUint32(raw, fingerprint)
	}
	return strings.TrimSpace(refVersion + base64.RawURLEncoding.EncodeToString(raw) + " " + r.Label)
}

// DecodeRef reads what [EncodeRef] wrote. Of an id, it knows only that there was one.
func DecodeRef(s string) (r anchor.Ref, ok bool) {
	word, label, _ := strings.Cut(s, " ")
	word, ok = strings.CutPrefix(word, refVersion)
	raw, err := base64.RawURLEncoding.DecodeString(word)
	if !ok || err != nil || len(raw) < 4 || raw[2] > anchor.Reach || raw[3] > anchor.Reach {
		return r, false
	}
	r.Kind, r.Label = anchor.Kind(raw[0]), label
	if raw[1] != 0 {
		r.ID = "?"
	}
	before, prints, raw := int(raw[2]), make([]uint32, 2+raw[2]+raw[3]), raw[4:]
	for _, count := range [...]*int{&r.Twins, &r.Nth} {
		n, size := binary.Uvarint(raw)
		if size <= 0 || n >= math.MaxInt32 {
			return r, false
		}
		*count, raw = int(n), raw[size:]
	}
	if len(raw) != 4*len(prints) {
		return r, false
	}
	for i := range prints {
		prints[i] = binary.BigEndian.Uint32(raw[4*i:])
	}
	r.Print, r.Hint, r.Before, r.After = prints[0], prints[1], prints[2:2+before], prints[2+before:]
	return r, true
}
