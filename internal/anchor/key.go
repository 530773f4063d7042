package anchor

import (
	"strconv"
	"strings"
)

// Key returns what a writer calls a line, step or option when settling a doubt: its script, # and its
// fingerprint. One that is not unique also has a fingerprint of where it stands, after a dot.
func (o *Outline) Key(part int32) string {
	p := &o.Parts[part]
	key := KeyOf(o.Parts[o.Around(part, Script)].Text, p.Fingerprint())
	if p.Unique || p.ID != 0 {
		return key
	}
	where := p.Speaker
	for ; o.Parts[part].Kind != Passage && o.Parts[part].Kind != Script; part = o.Parts[part].Parent {
		where = Mix(where, uint32(o.Parts[part].Nth))
	}
	return key + "." + hex(Mix(where, o.Parts[part].Words))[:4]
}

// KeyOf returns the key of a node that has no twin.
func KeyOf(script string, fingerprint uint32) string { return script + "#" + hex(fingerprint) }

func hex(fingerprint uint32) string { return string(AppendHex(nil, fingerprint)) }

// AppendHex appends a fingerprint as eight hexadecimal digits.
func AppendHex(buf []byte, fingerprint uint32) []byte {
	digit := func(shift int) byte { return "0123456789abcdef"[fingerprint>>shift&15] }
	return append(buf, digit(28), digit(24), digit(20), digit(16), digit(12), digit(8), digit(4), digit(0))
}

// CutKey parts a key from the words that may follow it, which are there for the writer.
func CutKey(written string) (script, key, words string) {
	for at := 0; ; {
		hash := strings.IndexByte(written[at:], '#')
		if hash < 0 {
			return "", written, ""
		}
		at += hash + 1
		code, words, _ := strings.Cut(written[at:], " ")
		if _, err := strconv.ParseUint(code[:min(len(code), 8)], 16, 32); err == nil && (len(code) == 8 || len(code) == 13 && code[8] == '.') {
			return written[:at-1], written[:at+len(code)], words
		}
	}
}

// Keyed returns the part that a key names, or None. If the line has been corrected or
// has a new place among its twins since, the words after the key find it.
func (o *Outline) Keyed(written string) int32 {
	name, key, words := CutKey(written)
	script := o.Script(name)
	if script == None {
		return None
	}
	fingerprint, _ := strconv.ParseUint(key[len(name)+1:len(name)+9], 16, 32)
	for kind := range Step + 2 {
		same := o.withFingerprint(kind, kind > Step, uint32(fingerprint), script+1, o.end[script])
		for i := range same {
			if n := same.part(i); o.Parts[n].Kind <= Step && (len(same) == 1 || o.Key(n) == key) {
				return n
			}
		}
	}
	found := int32(None)
	for n := script; n < o.end[script] && words != ""; n++ {
		if p := &o.Parts[n]; p.Kind <= Option && len(p.Text) < 2*len(words) && len(words) < 2*len(p.Text) && editOf(words, p.Text) == touchedUp {
			if found != None {
				return None
			}
			found = n
		}
	}
	return found
}
