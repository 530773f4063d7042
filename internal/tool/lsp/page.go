package lsp

import (
	"sort"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format/dialogue/syntax" // the server serves that format's text
	"github.com/weft/weft/internal/source"
)

// page is a file's text as Weft reads it. It turns byte offsets into the protocol's positions, which count UTF-16 units, and back.
type page struct {
	*source.File
	starts []int // of its lines
}

// document is a file as the editor has it. An edit makes a new one.
type document struct {
	*page
	workspace *workspace
	uri       uri.URI
	version   int32
}

func newPage(name, text string) *page {
	f, _ := source.Decode(name, []byte(text)) // loading reports what is wrong with it
	return pageOf(f)
}

func pageOf(f *source.File) *page {
	p := &page{File: f, starts: []int{0}}
	for i := range len(f.Text) {
		if f.Text[i] == '\n' {
			p.starts = append(p.starts, i+1)
		}
	}
	return p
}

// row returns a line, counted from 0, and where it starts.
func (p *page) row(line int) (string, int) {
	if line >= len(p.starts) {
		return "", len(p.Text)
	}
	start := p.starts[max(line, 0)]
	text, _, _ := strings.Cut(p.Text[start:], "\n")
	return text, start
}

func units(s string) (n uint32) {
	for _, r := range s {
		n += uint32(utf16.RuneLen(r))
	}
	return n
}

func (p *page) position(offset int) protocol.Position {
	offset = min(max(offset, 0), len(p.Text))
	line := sort.SearchInts(p.starts, offset+1) - 1
	return protocol.Position{Line: uint32(line), Character: units(p.Text[p.starts[line]:offset])}
}

func (p *page) offset(at protocol.Position) int {
	text, start := p.row(int(at.Line))
	passed := uint32(0)
	for i, r := range text {
		if passed >= at.Character {
			return start + i
		}
		passed += uint32(utf16.RuneLen(r))
	}
	return start + len(text)
}

func (p *page) span(start, end int) protocol.Range {
	return protocol.Range{Start: p.position(start), End: p.position(end)}
}

func (p *page) token(t syntax.Token) protocol.Range { return p.span(int(t.At), int(t.End())) }

// bytesOf returns the offsets of a finding. One that has no length reaches to the end of its word.
func (p *page) bytesOf(d *diag.Diagnostic) (start, end int) {
	text, lineStart := p.row(d.Line - 1)
	runes := []rune(text)
	from := min(max(d.Column-1, 0), len(runes))
	start = lineStart + len(string(runes[:from]))
	marked := string(runes[from:min(from+d.Length, len(runes))])
	if d.Length == 0 {
		marked, _, _ = strings.Cut(string(runes[from:]), " ")
	}
	return start, start + len(marked)
}
