package syntax

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/text"
)

// keywords is the words that open a bracket and are no command. Those marked true give way to a project's command of that name.
var keywords = map[string]bool{
	"if": false, "elif": false, "else": false, "endif": false, "local": false, "exit": false, "exit_delay": false, "auto": false,
	"id": false, "once": false, "show_if": false, "disable_if": false, "when": false,

	"vary": true, "endvary": true, "pick": true, "endpick": true, "or": true, "priority": true, "storylet": true,
	"options": true, "say": true, "fallback": true, "reason": true, "join": true, "no_join": true, "tag": true, "note": true, "no_rollback": true,

	"var": true, "lasting": true, "define": true, "enum": true, "function": true, "endfunction": true, "for": true, "endfor": true,
}

// Keywords returns the words that open a bracket and are no command, sorted.
func Keywords() []string { return slices.Sorted(maps.Keys(keywords)) }

func (p *Parser) isKeyword(word string) bool {
	yields, known := keywords[word]
	return known && (!yields || !p.project.IsCommand(word))
}

// respelled is other spellings of keywords, of one word or two. As unknown commands they would let the story run on wrongly.
var respelled = map[string]string{
	"elseif": "elif", "elsif": "elif", "endif": "endif", "showif": "show_if", "disableif": "disable_if",
	"endvary": "endvary", "endpick": "endpick", "endfor": "endfor", "endfunction": "endfunction",
}

// keyword returns the first name in a bracket as it is written, the same as a keyword would be spelt, and the rest.
func (p *Parser) keyword(inner Token) (name Token, word string, rest Token) {
	name, rest = inner.firstName()
	word = strings.ToLower(name.Text)
	if word == "end" || word == "else" || word == "els" || word == "show" || word == "disable" {
		second, beyond := rest.firstName()
		both := respelled[word+strings.ToLower(second.Text)]
		if both != "" && (!keywords[both] || !p.project.IsCommand(word)) {
			return inner.upTo(int(second.End() - inner.At)), both, beyond
		}
	}
	return name, cmp.Or(respelled[word], word), rest
}

// bracket reads what stands between a pair of brackets.
func (p *Parser) bracket(between Token) *Bracket {
	b := p.newBracket()
	b.Inner = between.trim()
	b.Assign = p.assign(b.Inner)
	if b.Assign != nil {
		b.Kind = Assignment
		return b
	}
	b.Name, b.Word, b.Rest = p.keyword(b.Inner)
	_, parenthesis := b.Rest.after('(')
	switch {
	case b.Inner.Text == "":
		b.Kind = Empty
		p.fail(Token{"[", between.At - 1}, `put a command in them, or write \[\]`, "these brackets are empty")
	case p.isKeyword(b.Word):
		b.Kind = Keyword
		p.keywordParts(b)
	case parenthesis && b.Name.Text != "" && b.Rest.At == b.Name.End():
		b.Kind = Invocation
	default:
		p.command(b)
	}
	return b
}

func (p *Parser) keywordParts(b *Bracket) {
	switch b.Word {
	case "if", "elif", "show_if", "disable_if":
		b.Condition = b.Rest
		if b.Rest.Text == "" {
			p.fail(b.Inner, "write it like ["+b.Word+" gold > 5]", "this [%s] has no condition", b.Word)
		}
	case "local":
		b.Assign = p.assign(b.Rest)
	case "exit":
		inner, colon := b.Rest.after(':')
		if !colon || inner.trim().Text == "" {
			p.fail(b.Inner, "write it like [exit: sfx door]", "exit needs a colon and a command")
		} else if _, word, _ := p.keyword(inner.trim()); word == "exit" && !isAssign(inner.trim()) {
			p.fail(b.Inner, "write it like [exit: sfx door]", "an exit cannot hold another")
		} else {
			b.Exit = p.bracket(inner)
		}
	case "options":
		p.callParts(b, b.Rest)
	case "pick", "storylet":
		b.Fields = p.fields(b.Rest)
	}
}

func (p *Parser) command(b *Bracket) {
	b.Name, b.Rest = b.Inner.firstWord()
	b.Word = strings.ToLower(b.Name.Text)
	rest := b.Rest
	switch b.Word {
	case "set_flag":
		b.Assign = p.assign(rest)
		if b.Assign == nil {
			p.fail(b.Inner, "write it like [set_flag gold += 5]", "set_flag needs an assignment")
		}
	case "jump_if":
		at, size := lastArrow(rest.Text)
		b.Condition = rest
		if at <= 0 {
			p.fail(b.Inner, "write it like [jump_if gold > 5 -> shop]", "jump_if needs a condition, an arrow and a target")
			return
		}
		b.Condition = rest.upTo(at).trim()
		p.jumpParts(b, rest.from(at+size).trim())
	case "jump":
		p.jumpParts(b, rest.from(arrowAt(rest.Text)).trimLeft())
	case "call":
		p.callParts(b, b.Rest)
	case "return":
		if size := arrowAt(rest.Text); size > 0 {
			p.jumpParts(b, rest.from(size).trim())
			if b.Target.Text == "" {
				p.fail(b.Inner, "name a label after it, or write [return]", "this arrow has no target")
			}
			return
		}
		b.Fields = p.fields(rest)
	default:
		b.Fields = p.fields(rest)
	}
}

// jumpParts reads a target, and any arguments for it.
func (p *Parser) jumpParts(b *Bracket, t Token) {
	to, condition := cutIf(t)
	if condition.Text != "" && !strings.Contains(to.Text, "=") {
		p.fail(condition, "write it like [jump_if gold > 5 -> shop]", "%s takes no condition here", b.Word)
		t = to
	}
	if strings.ContainsAny(t.Text, "=＝") {
		p.callParts(b, t)
	} else {
		b.Target = target(t)
	}
}

// callParts reads `target name=value ... into name=result ...`.
func (p *Parser) callParts(b *Bracket, t Token) {
	to, into := &b.Target, false
	to.At = t.At
	for _, f := range p.fields(t) {
		key := f.Key.Text
		switch {
		case key == "" && f.Value.Text == "into" && to.Text != "" && !into:
			into = true
		case to.Text == "" && (key == "" && b.Fields == nil || key == "target"):
			*to = Target{f.Value, f.Form}
		case key != "":
			f.Into = into
			b.Fields = append(b.Fields, f)
		case into || b.Fields != nil || f.Form != Bare || to.Form != Bare:
			p.fail(f.Value, "write it like [call shop price=5 into paid=total]", "%q needs a name and an = before it", f.Value.Text)
		default: // a label of several words
			to.Token = t.upTo(int(f.Value.End() - t.At)).from(int(to.At - t.At))
		}
	}
}

// fields reads words, "quoted words" and {expressions}, each perhaps after `key=`.
func (p *Parser) fields(t Token) []Field {
	var fields []Field
	for t = t.trimLeft(); t.Text != ""; t = t.trimLeft() {
		f := Field{Key: t.upTo(0)}
		key, rest := t.firstName()
		if rest, keyed := rest.after('='); keyed && key.Text != "" {
			f.Key, t = key, rest.trimLeft()
		}
		inner, size := quotedPart(t)
		first, _ := utf8.DecodeRuneInString(t.Text)
		switch {
		case size > 0:
			f.Value, f.Form = inner, Quoted
		case first == '{' && text.Closing(t.Text) > 1:
			size = text.Closing(t.Text) + 1
			f.Value, f.Form = t.upTo(size-1).from(1), Braced
		default:
			f.Value, _ = t.firstWord()
			size = len(f.Value.Text)
			if first == '"' || first == '“' || first == '{' {
				p.fail(f.Value, "close it before the ]", "this %c is never closed", first)
				f.Form, size = Quoted, len(t.Text) // so that nothing more is said of it
			}
		}
		fields, t = p.fieldLists.Append(fields, f), t.from(size)
	}
	return fields
}

// quotedPart returns what stands between the quotes at the start of t, and the size with the quotes, or 0.
func quotedPart(t Token) (Token, int) {
	inner, size := text.Quoted(t.Text)
	_, quote := utf8.DecodeRuneInString(t.Text)
	return Token{inner, t.At + int32(quote)}, size
}

// assign returns the assignment that t is, or nil. It reports one that has no value.
func (p *Parser) assign(t Token) *Assign {
	read, ok := cutAssign(t)
	if !ok {
		return nil
	}
	if read.Value.Text == "" {
		p.fail(t, "put a value after the =", "this assignment has no value")
	}
	a := p.assigns.New()
	*a = read
	return a
}

func isAssign(t Token) bool {
	_, ok := cutAssign(t)
	return ok
}

// cutAssign reads `place = expression`, or += and the like, and reports whether t is that.
func cutAssign(t Token) (Assign, bool) {
	size := expr.PlaceLength(t.Text)
	if size == 0 {
		return Assign{}, false
	}
	op, rest := byte('='), t.from(size).trimLeft()
	first, width := utf8.DecodeRuneInString(rest.Text)
	switch sign := text.Narrow(first); sign {
	case '+', '-', '*', '/':
		op, rest = byte(sign), rest.from(width)
	}
	rest, equals := rest.after('=')
	_, twice := rest.after('=')
	if !equals || twice {
		return Assign{}, false
	}
	return Assign{t.upTo(size), op, rest.trim()}, true
}
