package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/weft/weft/internal/format/dialogue/syntax" // the server serves that format's text
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/tool/tidy"
)

// parsed returns an open script and its lines, or nil.
func (s *server) parsed(id protocol.TextDocumentIdentifier) (*document, []syntax.Line) {
	d, l := s.script(id)
	if d == nil {
		return nil, nil
	}
	return d, syntax.Parse(d.Text, refs.Syntax(l.Project)).Lines
}

// end returns the offset past a line and all that belongs to it.
func end(line *syntax.Line) int {
	for _, inner := range [...][]syntax.Line{line.Arms, line.Body} {
		if len(inner) > 0 {
			return end(&inner[len(inner)-1])
		}
	}
	return int(line.End())
}

// passageEnd returns the offset past the last line before the next label, given the lines from a label on.
func passageEnd(lines []syntax.Line) int {
	last := &lines[0]
	for i := 1; i < len(lines) && lines[i].Kind != syntax.Label; i++ {
		last = &lines[i]
	}
	return end(last)
}

func (s *server) DocumentSymbol(_ context.Context, p *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	d, lines := s.parsed(p.TextDocument)
	return append(protocol.DocumentSymbolSlice{}, d.symbols(lines)...), nil
}

// symbols returns the labels of some lines, each with the options and declarations of its passage.
func (d *document) symbols(lines []syntax.Line) []protocol.DocumentSymbol {
	var all []protocol.DocumentSymbol
	into := &all
	for i := range lines {
		line := &lines[i]
		symbol := protocol.DocumentSymbol{Name: line.Text, Range: d.span(int(line.At), end(line)), SelectionRange: d.token(line.Token)}
		switch {
		case line.Kind == syntax.Label && line.Name.Text != "":
			symbol.Name, symbol.Kind, symbol.Range = line.Name.Text, protocol.SymbolKindNamespace, d.span(int(line.At), passageEnd(lines[i:]))
			all = append(all, symbol)
			into = &all[len(all)-1].Children
		case line.Kind == syntax.Option:
			symbol.Kind, symbol.Children = protocol.SymbolKindEvent, d.symbols(line.Body)
			*into = append(*into, symbol)
		default:
			*into = append(append(append(*into, d.declarations(line, symbol)...), d.symbols(line.Body)...), d.symbols(line.Arms)...)
		}
	}
	return all
}

func (d *document) declarations(line *syntax.Line, symbol protocol.DocumentSymbol) []protocol.DocumentSymbol {
	kinds := map[string]protocol.SymbolKind{
		"var": protocol.SymbolKindVariable, "lasting": protocol.SymbolKindVariable, "define": protocol.SymbolKindConstant,
		"enum": protocol.SymbolKindEnum, "function": protocol.SymbolKindFunction,
	}
	var all []protocol.DocumentSymbol
	for _, piece := range line.Pieces {
		if !piece.Bracket.Declares() {
			continue
		}
		if declared, _ := syntax.ParseDeclaration(piece.Bracket); declared.Name.Text != "" {
			symbol.Name, symbol.Kind, symbol.SelectionRange = declared.Name.Text, kinds[piece.Bracket.Word], d.token(declared.Name)
			all = append(all, symbol)
		}
	}
	return all
}

func (s *server) FoldingRanges(_ context.Context, p *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	d, lines := s.parsed(p.TextDocument)
	folds := []protocol.FoldingRange{}
	fold := func(line *syntax.Line, to int) {
		if span := d.span(int(line.At), to); span.End.Line > span.Start.Line {
			folds = append(folds, protocol.FoldingRange{StartLine: span.Start.Line, EndLine: span.End.Line})
		}
	}
	for i := range lines {
		if lines[i].Kind == syntax.Label {
			fold(&lines[i], passageEnd(lines[i:]))
		}
	}
	for line := range syntax.Walk(lines) {
		if last := len(line.Body) - 1; last >= 0 {
			fold(line, end(&line.Body[last]))
		}
	}
	return folds, nil
}

// Formatting replaces only the lines from the first that changes to the last, so that the cursor stays where it is.
func (s *server) Formatting(_ context.Context, p *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	edits := []protocol.TextEdit{}
	d, l := s.script(p.TextDocument)
	if d == nil {
		return edits, nil
	}
	tidied, _ := tidy.Script(d.File, refs.Syntax(l.Project)) // a script that it refuses comes back as it is, and has a finding that says why
	if tidied == d.Text {
		return edits, nil
	}
	old, now := strings.SplitAfter(d.Text, "\n"), strings.SplitAfter(tidied, "\n")
	start, stop := 0, len(d.Text)
	for len(old) > 0 && len(now) > 0 && old[0] == now[0] {
		start, old, now = start+len(old[0]), old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1] == now[len(now)-1] {
		stop, old, now = stop-len(old[len(old)-1]), old[:len(old)-1], now[:len(now)-1]
	}
	return append(edits, protocol.TextEdit{Range: d.span(start, stop), NewText: strings.Join(now, "")}), nil
}
