package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format/dialogue/syntax" // the server serves that format's text
	"github.com/weft/weft/internal/value"
)

// colour is the kind of a token, as its place in the legend.
type colour uint32

const (
	comment colour = iota
	label
	speaker
	keyword
	function
	variableName
	field
	quoted
	number
	tag
	sign
)

func legend() protocol.SemanticTokensLegend {
	return protocol.SemanticTokensLegend{
		TokenTypes:     []string{"comment", "namespace", "class", "keyword", "function", "variable", "parameter", "string", "number", "macro", "operator"},
		TokenModifiers: []string{},
	}
}

type coloured struct {
	syntax.Token
	colour
}

// painter gathers the coloured tokens of a script. Prose has no colour.
type painter []coloured

func (p *painter) add(t syntax.Token, c colour) {
	for row := range strings.Lines(t.Text) { // no token may reach over a line's end
		if text := strings.TrimRight(row, " \t\n"); text != "" {
			*p = append(*p, coloured{syntax.Token{Text: text, At: t.At}, c})
		}
		t.At += int32(len(row))
	}
}

func (s *server) SemanticTokensFull(_ context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	d, lines := s.parsed(params.TextDocument)
	var p painter
	for line := range syntax.Walk(lines) {
		p.line(line)
	}
	slices.SortStableFunc(p, func(a, b coloured) int { return cmp.Compare(a.At, b.At) })
	data, last, done := []uint32{}, protocol.Position{}, int32(0)
	for _, t := range p {
		if t.At < done {
			continue
		}
		at := d.position(int(t.At))
		if at.Line != last.Line {
			last.Character = 0
		}
		data = append(data, at.Line-last.Line, at.Character-last.Character, units(t.Text), uint32(t.colour), 0)
		last, done = at, t.End()
	}
	return &protocol.SemanticTokens{Data: data}, nil
}

func (p *painter) line(line *syntax.Line) {
	switch line.Kind {
	case syntax.Comment:
		p.add(line.Token, comment)
		return
	case syntax.Label:
		p.add(line.Token, label)
		return
	case syntax.Option:
		p.add(syntax.Token{Text: string([]rune(line.Text)[:1]), At: line.At}, keyword)
	default:
	}
	if strings.HasPrefix(line.Text[min(max(line.Name.At-line.At, 0), int32(len(line.Text))):], line.Name.Text) {
		p.add(line.Name, speaker)
	}
	for _, piece := range line.Pieces {
		if piece.Bracket == nil {
			p.text(piece.Token)
			continue
		}
		inner := piece.Bracket.Inner
		p.add(part(piece.Token, piece.At, inner.At), sign)
		p.bracket(piece.Bracket)
		p.add(part(piece.Token, inner.End(), piece.End()), sign)
	}
	if a := line.Arrow; a != nil {
		p.add(a.Sign, keyword)
		p.value(a.Target.Token, a.Target.Form, label)
		p.expression(a.Condition)
	}
}

// part returns what a token has between two offsets of the file.
func part(t syntax.Token, from, to int32) syntax.Token {
	from = min(max(from, t.At), t.End())
	return syntax.Token{Text: t.Text[from-t.At : min(max(to, from), t.End())-t.At], At: from}
}

func (p *painter) text(t syntax.Token) {
	for _, b := range syntax.Braces(t) {
		if b.Expression.Text == "" {
			p.add(b.Token, tag)
			continue
		}
		p.add(part(b.Token, b.At, b.Expression.At), tag)
		p.expression(b.Expression)
		if strings.HasSuffix(b.Text, "}") {
			p.add(part(b.Token, b.End()-1, b.End()), tag)
		}
	}
}

func (p *painter) value(t syntax.Token, form syntax.Form, c colour) {
	if form == syntax.Braced {
		p.expression(t)
	} else {
		p.add(t, c)
	}
}

func (p *painter) bracket(b *syntax.Bracket) {
	switch b.Kind {
	case syntax.Keyword:
		p.add(b.Name, keyword)
	case syntax.Command:
		p.add(b.Name, function)
	case syntax.Invocation:
		p.expression(b.Inner)
	default:
	}
	switch item, list, loops := syntax.Loop(b.Rest); {
	case b.Exit != nil:
		p.bracket(b.Exit)
	case b.Assign != nil:
		p.expression(b.Assign.Place)
		p.expression(b.Assign.Value)
	case b.Declares():
		d, _ := syntax.ParseDeclaration(b) // with a mistake, it has the parts before that
		p.add(d.Name, variableName)
		p.expression(d.Value)
	case b.Is("for") && loops:
		p.add(item, variableName)
		p.expression(list)
	case b.Is("note"):
		p.add(b.Rest, comment)
	case b.Is("reason") || b.Is("tag"):
		p.text(b.Rest)
	case b.Is("id"):
		p.add(b.Rest, label)
	case b.Is("priority") || b.Word == "return" && b.Target.Text == "":
		p.expression(b.Rest)
	default:
		p.expression(b.Condition)
		p.value(b.Target.Token, b.Target.Form, label)
		for _, f := range b.Fields {
			p.add(f.Key, field)
			p.value(f.Value, f.Form, quoted)
		}
	}
}

func (p *painter) expression(t syntax.Token) {
	if t.Text == "" {
		return
	}
	whole, _ := expr.Parse(t.Text) // with a mistake, as much as could be read
	expr.Walk(whole, func(e *expr.Expr) {
		written := part(t, t.At+e.At, t.At+e.End)
		switch {
		case e.Kind == expr.Variable:
			p.add(written, variableName)
		case e.Kind == expr.Target:
			p.add(written, label)
		case e.Kind == expr.Call:
			p.add(part(written, written.At, written.At+int32(len(e.Name))), function)
		case e.Kind == expr.Literal && e.Value.Kind() == value.String:
			p.add(written, quoted)
		case e.Kind == expr.Literal:
			p.add(written, number)
		}
	})
}
