package lsp

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format/dialogue"        // it lists the words of that format
	"github.com/weft/weft/internal/format/dialogue/syntax" // the server serves that format's text
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/verb"
)

// offers gathers the completions that fit what has been typed.
type offers struct {
	*loaded
	d      *document
	offset int
	typed  string
	items  []protocol.CompletionItem
	seen   map[string]bool
	whole  bool // what is typed is one of them already
}

const mostOffers = 200

// add offers the names that hold what is typed, those that begin with it first.
func (o *offers) add(kind protocol.CompletionItemKind, suffix string, names ...string) {
	typed := strings.ToLower(o.typed)
	for _, name := range names {
		at := strings.Index(strings.ToLower(name), typed)
		o.whole = o.whole || name == o.typed && suffix == "" && name != ""
		if at < 0 || at > 0 && kind == protocol.CompletionItemKindClass || name == "" || o.seen[name] || len(o.items) >= mostOffers {
			continue
		}
		o.seen[name] = true
		rank := "0"
		if at > 0 {
			rank = "1"
		}
		o.items = append(o.items, protocol.CompletionItem{
			Label: name, Kind: kind, SortText: protocol.NewOptional(rank + name), Detail: protocol.NewOptional(o.signatureOf(kind, name)),
			TextEdit: &protocol.TextEdit{Range: o.d.span(o.offset-len(o.typed), o.offset), NewText: name + suffix},
		})
	}
}

func (o *offers) signatureOf(kind protocol.CompletionItemKind, name string) string {
	if kind != protocol.CompletionItemKindFunction {
		return ""
	}
	return strings.Join(o.signature(name).params, ", ")
}

// Completion offers what can stand at the cursor. After a whole word it offers nothing, so that Enter makes a new line.
func (s *server) Completion(_ context.Context, p *protocol.CompletionParams) (protocol.CompletionResult, error) {
	list := &protocol.CompletionList{IsIncomplete: true, Items: []protocol.CompletionItem{}}
	d, l := s.script(p.TextDocument)
	if d == nil {
		return list, nil
	}
	o := &offers{loaded: l, d: d, offset: d.offset(p.Position), seen: map[string]bool{}}
	at := l.placeAt(d, o.offset)
	o.typed = at.typed
	switch at.expects {
	case aSpeaker:
		o.add(protocol.CompletionItemKindClass, ": ", l.index().speakers...)
	case aCommand:
		o.commands()
	case aTag:
		o.add(protocol.CompletionItemKindKeyword, "", slices.Concat(text.Tags(), l.Styles)...)
	case aTarget:
		o.targets()
	case anExpression:
		o.expression()
	case aField:
		o.field(at.bracket)
	case anArgument:
		o.arguments(at.bracket)
	case aGroup:
		o.groupField(at.bracket)
	case aSourceOfOptions:
		o.add(protocol.CompletionItemKindModule, "", o.groups()...)
		o.targets()
	case aWayToPick:
		o.add(protocol.CompletionItemKindKeyword, "", "fresh")
	}
	if !o.whole && strings.HasSuffix(d.Text[:o.offset], o.typed) {
		list.Items = append(list.Items, o.items...)
	}
	return list, nil
}

func (o *offers) commands() {
	o.add(protocol.CompletionItemKindKeyword, "", slices.Concat(dialogue.Keywords(), dialogue.Controls())...)
	o.verbs(false)
	o.variables()
}

func (o *offers) verbs(queries bool) {
	for _, v := range o.Verbs.All() {
		if v.Pure == queries {
			o.add(protocol.CompletionItemKindFunction, "", v.Name)
		}
	}
}

// lines returns the lines of the script as it is now, which may be newer than the project.
func (o *offers) lines() []syntax.Line { return syntax.Parse(o.d.Text, refs.Syntax(o.Project)).Lines }

func (o *offers) targets() {
	for line := range syntax.Walk(o.lines()) {
		if line.Kind == syntax.Label {
			o.add(protocol.CompletionItemKindReference, "", line.Name.Text)
		}
	}
	o.add(protocol.CompletionItemKindKeyword, "", "END", "NEXT")
	own := o.scriptIn(o.d.Name).Name + "#"
	for _, name := range o.index().targets {
		if !strings.HasPrefix(name, own) && (o.typed != "" || !strings.Contains(name, "#")) {
			o.add(protocol.CompletionItemKindFile, "", name)
		}
	}
}

// groups returns the groups of storylets, with those that the script has gained since the project was loaded.
func (o *offers) groups() []string {
	names := slices.Clone(o.Groups)
	for line := range syntax.Walk(o.lines()) {
		b := line.Keyword("storylet")
		if b == nil || len(b.Fields) == 0 {
			continue
		}
		name := b.Fields[0].Value.Text
		if !slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) }) {
			names = append(names, name)
		}
	}
	return names
}

// groupField offers the first field of a [pick] or a [storylet].
func (o *offers) groupField(b *syntax.Bracket) {
	bare := b.Fields[0].Form == syntax.Bare
	for _, name := range o.groups() {
		if b.Is("storylet") && name == o.typed { // what is half typed there is itself a group
			continue
		}
		if bare && strings.Contains(name, " ") {
			name = `"` + name + `"`
		}
		o.add(protocol.CompletionItemKindModule, "", name)
	}
	if bare && b.Is("pick") {
		o.add(protocol.CompletionItemKindKeyword, "", "fresh")
	}
}

func (o *offers) variables() {
	for line := range syntax.Walk(o.lines()) {
		if line.Kind == syntax.Block && line.Head().Is("function") && int(line.At) < o.offset && o.offset <= end(line) {
			declared, _ := syntax.ParseDeclaration(line.Head()) // with a mistake, it has the parts before that
			for _, p := range declared.Params {
				o.add(protocol.CompletionItemKindVariable, "", p.Text)
			}
		}
		for _, piece := range line.Pieces {
			if b := piece.Bracket; b != nil && b.Assign != nil && int(b.Assign.Place.End()) != o.offset && expr.NameLength(b.Assign.Place.Text) == len(b.Assign.Place.Text) {
				o.add(protocol.CompletionItemKindVariable, "", b.Assign.Place.Text)
			}
		}
	}
	o.add(protocol.CompletionItemKindVariable, "", slices.Concat(ir.VarNames(o.scriptIn(o.d.Name).Vars), o.index().globals)...)
	for _, name := range slices.Sorted(maps.Keys(o.Definitions)) {
		kind := protocol.CompletionItemKindConstant
		if f := o.Definitions[name].Function; f != nil && !f.Derived {
			kind = protocol.CompletionItemKindFunction
		}
		o.add(kind, "", name)
	}
}

func (o *offers) expression() {
	whole := o.typed + cursor
	parsed, _ := expr.Parse(whole) // with a mistake, as much as could be read
	quoted, _ := expr.Parse(whole + `"`)
	if e := lastLeaf(parsed, len(whole)); e != nil && e.Kind == expr.Target {
		o.typed = strings.TrimSuffix(e.Name, cursor)
		o.targets()
		return
	}
	if e := lastLeaf(quoted, len(whole)+1); e != nil && e.Kind == expr.Literal {
		o.typed = strings.TrimSuffix(e.Value.String(), cursor)
		switch call := openCall(quoted, len(whole)+1); {
		case call == nil:
		case call.Name == "ready":
			o.add(protocol.CompletionItemKindModule, "", o.groups()...)
		case expr.Parameters(call.Name) == "target":
			o.targets()
		}
		return
	}
	o.typed = lastName(o.typed)
	o.variables()
	o.add(protocol.CompletionItemKindFunction, "", append(expr.Functions(), "ready")...)
	o.add(protocol.CompletionItemKindKeyword, "", "and", "or", "not", "in", "true", "false")
	o.verbs(true)
}

// lastLeaf returns the operand that an expression of some size ends in, or nil.
func lastLeaf(whole *expr.Expr, size int) (last *expr.Expr) {
	expr.Walk(whole, func(e *expr.Expr) {
		if int(e.End) == size && e.At < e.End && len(e.Args) == 0 {
			last = e
		}
	})
	return last
}

// openCall returns the innermost call that an expression of some size ends inside, or nil.
func openCall(whole *expr.Expr, size int) (call *expr.Expr) {
	expr.Walk(whole, func(e *expr.Expr) {
		if e.Kind == expr.Call && len(e.Args) > 0 && int(e.Args[len(e.Args)-1].End) >= size {
			call = e
		}
	})
	return call
}

func (o *offers) arguments(b *syntax.Bracket) {
	name := strings.TrimSpace(strings.TrimSuffix(b.Target.Text, o.typed+cursor))
	to, ok := o.Resolve(o.scriptIn(o.d.Name), name)
	if !ok {
		o.typed = strings.TrimSuffix(b.Target.Text, cursor) // a label of several words
		o.targets()
		return
	}
	into := len(b.Fields) > 0 && b.Fields[len(b.Fields)-1].Into
	_, result, keyed := strings.Cut(o.typed, "=")
	switch {
	case keyed && into:
		o.typed = result
		for _, v := range to.Unit.Ports(false) {
			o.add(protocol.CompletionItemKindField, "", v.Name)
		}
	case keyed:
	case strings.Contains(b.Rest.Text, " into "):
		o.variables()
	default:
		for _, v := range to.Unit.Ports(true) {
			o.add(protocol.CompletionItemKindField, "=", v.Name)
		}
		o.add(protocol.CompletionItemKindKeyword, "", "into")
	}
}

func (o *offers) field(b *syntax.Bracket) {
	v := o.command(b.Name.Text)
	if v == nil {
		return
	}
	if i := parameter(v, b.Fields); i >= 0 {
		o.values(b, v.Params[i])
	}
	if b.Fields[len(b.Fields)-1].Key.Text != "" {
		return
	}
	for _, port := range v.Params {
		if !slices.ContainsFunc(b.Fields, func(f syntax.Field) bool { return f.Key.Text == port.Name }) {
			o.add(protocol.CompletionItemKindField, "=", port.Name)
		}
	}
}

// values offers what a parameter of a command can be.
func (o *offers) values(b *syntax.Bracket, port verb.Port) {
	switch meaning := refs.Meanings[b.Word+" "+port.Name]; {
	case port.Type == verb.Bool:
		o.add(protocol.CompletionItemKindKeyword, "", "true", "false")
	case meaning == refs.Target:
		o.targets()
	case meaning == refs.Variable || meaning == refs.Shared:
		o.variables()
	case meaning == refs.Picture:
		o.add(protocol.CompletionItemKindFile, "", o.media(assets.Folder(b.Word), assets.Images)...)
	case meaning == refs.Sound:
		o.add(protocol.CompletionItemKindFile, "", o.media(assets.Folder(b.Word), assets.Sounds)...)
	case b.Word == "char" && port.Name == "name":
		for _, c := range o.Characters {
			o.add(protocol.CompletionItemKindValue, "", c.ID)
		}
		for _, picture := range o.media(assets.Folder("char"), assets.Images) {
			who, _, _ := strings.Cut(picture, "/")
			o.add(protocol.CompletionItemKindValue, "", who)
		}
	case b.Word == "char" && port.Name == "expression":
		for _, picture := range o.media(assets.Folder("char"), assets.Images) {
			for _, separator := range [...]string{"/", "_"} {
				if expression, ok := strings.CutPrefix(picture, b.Fields[0].Value.Text+separator); ok {
					o.add(protocol.CompletionItemKindValue, "", expression)
				}
			}
		}
	}
}

// media returns the names of the assets of some types: those in a folder, and those in none.
func (o *offers) media(folder string, extensions []string) []string {
	var names []string
	for _, file := range o.Files {
		name, isAsset := strings.CutPrefix(file, assets.Dir+"/")
		name, inFolder := strings.CutPrefix(name, folder+"/")
		if extension := path.Ext(name); isAsset && slices.Contains(extensions, strings.ToLower(extension)) && (inFolder || !strings.Contains(name, "/")) {
			names = append(names, strings.TrimSuffix(name, extension))
		}
	}
	return names
}
