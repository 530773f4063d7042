package lsp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/value"
)

// signature is what a command or function takes. Its name is empty if there is no such thing.
type signature struct {
	name, doc string
	params    []string
}

func (s signature) String() string { return s.name + "(" + strings.Join(s.params, ", ") + ")" }

func (l *loaded) signature(name string) signature {
	s := signature{name: name}
	if d := l.Definitions[name]; d != nil && d.Function != nil {
		for _, p := range d.Function.Params {
			s.params = append(s.params, map[bool]string{true: "ref "}[p.Out]+p.Name)
		}
		return s
	}
	if v := l.command(name); v != nil {
		for _, p := range v.Params {
			s.params = append(s.params, fmt.Sprintf("%s: %s", p.Name, p.Type))
		}
		s.doc = v.Doc
		return s
	}
	if params := expr.Parameters(name); params != "" {
		s.params = strings.Split(params, ", ")
		return s
	}
	return signature{}
}

func (s *server) SignatureHelp(_ context.Context, p *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	d, l := s.script(p.TextDocument)
	if d == nil {
		return nil, nil
	}
	var found signature
	active := -1
	switch at := l.placeAt(d, d.offset(p.Position)); at.expects {
	case aField:
		if v := l.command(at.bracket.Name.Text); v != nil {
			found, active = l.signature(at.bracket.Name.Text), parameter(v, at.bracket.Fields)
		}
	case anExpression:
		e, _ := expr.Parse(at.typed + cursor) // it is not finished
		if call := openCall(e, len(at.typed+cursor)); call != nil {
			found, active = l.signature(call.Name), len(call.Args)-1
		}
	default:
	}
	if found.name == "" {
		return nil, nil
	}
	info := protocol.SignatureInformation{Label: found.String(), Documentation: protocol.String(found.doc)}
	for _, param := range found.params {
		info.Parameters = append(info.Parameters, protocol.ParameterInformation{Label: protocol.String(param)})
	}
	if active < 0 {
		active = len(found.params)
	}
	return &protocol.SignatureHelp{Signatures: []protocol.SignatureInformation{info}, ActiveParameter: protocol.NewNullable(uint32(active))}, nil
}

func (s *server) Hover(_ context.Context, p *protocol.HoverParams) (*protocol.Hover, error) {
	say := func(text string, where protocol.Range) (*protocol.Hover, error) {
		return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.TrimSpace(text)}, Range: &where}, nil
	}
	if d, l, ref, ok := s.refAt(p.TextDocumentPositionParams); ok {
		return say(l.describe(ref.Symbol), d.span(ref.Start, ref.End))
	}
	d, l := s.script(p.TextDocument)
	if d == nil {
		return nil, nil
	}
	offset := d.offset(p.Position)
	offset += expr.NameLength("a"+d.Text[offset:min(offset+256, len(d.Text))]) - 1
	at := l.placeAt(d, offset)
	name := lastName(at.typed)
	if found := l.signature(name); found.name != "" && (at.expects == aCommand || at.expects == anExpression) {
		return say(found.String()+"\n"+found.doc, d.span(offset-len(name), offset))
	}
	return nil, nil
}

func (l *loaded) describe(s refs.Symbol) string {
	u := l.Script(s.File)
	switch {
	case s.Kind == refs.Label && u != nil:
		if node, ok := u.Labels.Find(s.Name); ok {
			return fmt.Sprintf("label %s#%s\n%s", u.Name, s.Name, l.firstLine(node))
		}
	case s.Kind == refs.Local && u != nil && s.Function == "" && u.Var(s.Name) != nil:
		return variable("local", u.Var(s.Name))
	case s.Kind == refs.Character && l.Character(s.Name) != nil:
		return fmt.Sprintf("character %s, shown as %s", l.Character(s.Name).ID, l.Character(s.Name).Name)
	case s.Kind == refs.Global:
		return l.global(s.Name)
	}
	return fmt.Sprintf("%s %s", s.Kind, s.Name)
}

// firstLine returns the text of the first line at or soon after a node, or "".
func (l *loaded) firstLine(node int32) string {
	for range 20 {
		if node < 0 {
			break
		}
		if l.Nodes[node].Line != ir.None {
			return l.Nodes[node].Text
		}
		node = l.Nodes[node].Next
	}
	return ""
}

func (l *loaded) global(name string) string {
	slot, known := l.Globals[name]
	switch d := l.Definitions[name]; {
	case d != nil && d.Function == nil:
		return fmt.Sprintf("constant %s = %s", name, value.AppendJSON(nil, d.Value))
	case d != nil && d.Function.Derived:
		return "derived variable " + name
	case d != nil:
		return "function " + l.signature(name).String()
	case known && l.Shared[slot].Lasting:
		return variable("lasting variable", &l.Shared[slot])
	case known && l.Shared[slot].Declared:
		return variable("global", &l.Shared[slot])
	}
	return "global " + name + ", not declared"
}

func variable(what string, v *ir.Var) string {
	return fmt.Sprintf("%s %s: %s, at first %s", what, v.Name, cmp.Or(v.Type, expr.TypeName(v.Default.Kind())), value.AppendJSON(nil, v.Default))
}
