package save

import (
	"encoding/base64"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/value"
)

const marksFormat = "weft-read"

// WriteMarks returns the lines whose bits are set, as an excerpt with no texts and a bit for each part, and the records of lasting variables.
func WriteMarks(p *project.Project, read []uint64, lasting value.Value) []byte {
	e := newEncoder(p.Program)
	e.excerpt.Terse = true
	var bits []byte
	for line := range min(len(p.Lines), 64*len(read)) {
		if read[line/64]>>(line%64)&1 != 0 {
			part := e.outline.Parts[p.Lines[line].Node]
			e.excerpt.AddAround(part, aroundState)
			bits = append(bits, make([]byte, max(0, int(part/8)+1-len(bits)))...)
			bits[part/8] |= 1 << (part % 8)
		}
	}
	e.object("", func() {
		e.text("format", marksFormat)
		e.count("version", Version)
		e.plain("lasting", lasting)
		e.bits("edition", e.outline.Edition)
		e.text("read", base64.RawURLEncoding.EncodeToString(bits))
		e.finish()
	})
	return e.document()
}

// ReadMarks sets the bit of each line that was read and is still worded as it was, and returns the records of lasting variables.
func ReadMarks(p *project.Project, data []byte, read []uint64) (lasting value.Value, problem *diag.Diagnostic) {
	doc, problem := parse(data, marksFormat, nil)
	if problem != nil {
		return lasting, problem
	}
	mark := func(node int32) {
		if line := p.Nodes[node].Line; line != ir.None {
			read[line/64] |= 1 << (line % 64)
		}
	}
	readFirstMarks(p, doc, mark)
	f, whole := newFinder(p, doc)
	bits, err := base64.RawURLEncoding.DecodeString(doc.Get("read").Str())
	if !whole || err != nil {
		return lasting, bad("", "the read marks are damaged")
	}
	for number := range int32(8 * min(len(bits), 1<<24)) {
		if bits[number/8]>>(number%8)&1 == 0 {
			continue
		}
		if at := f.numbered(number); at.node != ir.None && at.Wording == anchor.Same {
			mark(at.node)
		}
	}
	if doc.Get("lasting").Is(value.Object) {
		lasting = doc.Get("lasting").Value()
	}
	return lasting, nil
}
