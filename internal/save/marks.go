package save

import (
	"slices"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/value"
)

const marksFormat = "weft-read"

// WriteMarks returns the lines whose bits are set, and the records of lasting variables. A script's fingerprints are
// written once, in order, so each mark has its neighbours without repeating them.
func WriteMarks(p *project.Project, read []uint64, lasting value.Value) []byte {
	e := &encoder{program: p.Program}
	e.object("", func() {
		e.text("format", marksFormat)
		e.count("version", Version)
		e.plain("lasting", lasting)
		e.list("scripts", func() {
			for _, u := range p.Units {
				marks := make([]byte, u.End-u.First)
				for i := range marks {
					marks[i] = '0'
					if line := p.Nodes[int(u.First)+i].Line; line != ir.None && read != nil && read[line/64]>>(line%64)&1 != 0 {
						marks[i] = '1'
					}
				}
				if slices.Contains(marks, '1') {
					e.object("", func() {
						e.text("script", u.Name)
						e.fingerprints("nodes", p.Anchors(u).Prints()...)
						e.text("read", string(marks))
					})
				}
			}
		})
	})
	return e.buf
}

// ReadMarks sets the bit of each line that was read and is still worded as it was, and returns the records of lasting variables.
func ReadMarks(p *project.Project, data []byte, read []uint64) (lasting value.Value, problem *diag.Diagnostic) {
	doc, problem := parse(data, marksFormat)
	f := newFinder(p, nil)
	for j := range doc.Get("scripts").All {
		u := p.Script(j.Get("script").Str())
		if u == nil {
			u = f.script(j.Get("script").Str())
		}
		if u == nil {
			continue
		}
		old, marks := anchor.Outline(readFingerprints(j.Get("nodes"))), j.Get("read").Str()
		for i := range min(len(marks), len(old.Items)) {
			if marks[i] != '1' {
				continue
			}
			ref := old.Ref(i)
			if at := p.Anchors(u).Same(&ref); at >= 0 && p.Nodes[int(u.First)+at].Line != ir.None {
				line := p.Nodes[int(u.First)+at].Line
				read[line/64] |= 1 << (line % 64)
			}
		}
	}
	if doc.Get("lasting").Is(value.Object) {
		lasting = doc.Get("lasting").Value()
	}
	return lasting, problem
}
