package syntax

import (
	"fmt"
	"slices"

	"github.com/weft/weft/internal/expr"
)

// Declaration is the parts of a [var], [lasting], [define], [enum] or [function].
type Declaration struct {
	Name   Token
	Type   Token   // of a variable, if it is written
	Value  Token   // the expression after the =
	Words  []Token // of an enum
	Params []Param
}

// Param is a parameter of a function.
type Param struct {
	Token
	Ref bool // the function changes the variable that it is given
}

// examples gives the form of each declaration.
var examples = map[string]string{
	"var": "[var gold = 5]", "lasting": "[lasting endings = []]", "define": "[define rich = gold > 100]",
	"enum": "[enum Mood calm, wary, angry]", "function": "[function double(x) = x * 2]",
}

// Declares reports whether b, which may be nil, declares a name for the whole project.
func (b *Bracket) Declares() bool { return b != nil && b.Kind == Keyword && examples[b.Word] != "" }

// ParseDeclaration reads a bracket that [Bracket.Declares]. With a mistake, it returns the parts before it.
func ParseDeclaration(b *Bracket) (*Declaration, *Mistake) {
	d := new(Declaration)
	wrong := func(at Token, format string, args ...any) (*Declaration, *Mistake) {
		if at.Text == "" {
			at = b.Inner
		}
		return d, &Mistake{Token: at, Message: fmt.Sprintf(format, args...), Mend: "write it like " + examples[b.Word]}
	}
	name, rest := b.Rest.firstName()
	if !isName(name) {
		return wrong(b.Rest, "this [%s] needs a name", b.Word)
	}
	d.Name = name
	switch b.Word {
	case "enum":
		d.Words, rest = enumWords(rest)
		if rest.Text != "" || d.Words == nil {
			return wrong(rest, "the values of an enum are words, with commas between them")
		}
		return d, nil
	case "function":
		var closed bool
		d.Params, rest, closed = params(rest)
		if !closed {
			return wrong(rest, "a function's parameters are names in round brackets, with commas between them")
		}
		if rest.Text == "" {
			return d, nil
		}
	case "var", "lasting":
		if typed, ok := rest.after(':'); ok {
			d.Type, rest = typed.trimLeft().firstName()
		}
	}
	given, equals := rest.after('=')
	if !equals || given.trim().Text == "" {
		return wrong(rest, "this [%s] needs an = and a value", b.Word)
	}
	d.Value = given.trim()
	return d, nil
}

// isName reports whether an expression would read t as a name.
func isName(t Token) bool {
	e, err := expr.Parse(t.Text)
	return err == nil && e.Kind == expr.Variable
}

// enumWords reads names with commas between them, perhaps after a colon or an =. It returns what it could not read.
func enumWords(t Token) ([]Token, Token) {
	t, _ = t.after(':')
	t, _ = t.after('=')
	var words []Token
	for {
		word, rest := t.trimLeft().firstName()
		if word.Text == "" {
			return words, t.trimLeft()
		}
		words = append(words, word)
		t = afterComma(rest)
	}
}

func afterComma(t Token) Token {
	t, _ = t.after(',')
	t, _ = t.after('、')
	return t.trimLeft()
}

// params reads `(a, ref b)`, and returns what follows. If it is false, that is where the mistake is.
func params(t Token) ([]Param, Token, bool) {
	t, opened := t.after('(')
	var list []Param
	for t = t.trimLeft(); opened; {
		if rest, closed := t.after(')'); closed {
			return list, rest.trimLeft(), true
		}
		name, rest := t.firstName()
		p := Param{Token: name}
		if second, beyond := rest.firstName(); name.Text == "ref" && second.Text != "" {
			p, rest = Param{second, true}, beyond
		}
		_, last := rest.after(')')
		repeated := slices.ContainsFunc(list, func(other Param) bool { return other.Text == p.Text })
		if !isName(p.Token) || repeated || !last && afterComma(rest) == rest {
			break
		}
		list, t = append(list, p), afterComma(rest)
	}
	return list, t, false
}

// Loop returns the parts of `item in list`, which follows the word of a [for]. It is false if t is something else.
func Loop(t Token) (item, list Token, ok bool) {
	item, rest := t.firstName()
	word, list := rest.firstName()
	return item, list, isName(item) && word.Text == "in" && list.Text != ""
}
