package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// Fit returns val as the variable stores it, or false if it would lose its meaning.
func (v *Var) Fit(val value.Value) (value.Value, bool) {
	if v.Kind == value.Any || v.Kind == val.Kind() && v.Kind < value.List && v.Choices == nil {
		return value.Written(val), true
	}
	if v.Strict {
		return v.fitStrictly(val)
	}
	if v.Kind == value.Map && (val.Kind() == value.List || val.Kind() == value.Object) {
		val = entries(val)
	}
	if !value.Fits(val, v.Kind) {
		return val, false
	}
	if v.Kind == value.String && val.Kind() != value.String {
		val = value.OfString(val.String())
	}
	val = value.Convert(val, v.Kind)
	if v.Kind == value.String && v.Choices != nil && val.Bool() && !slices.Contains(v.Choices, val.String()) {
		return val, false
	}
	if v.Kind >= value.List {
		return v.fitItems(val)
	}
	return value.Written(val), true
}

// fitStrictly takes only a value of the variable's own type, or for a number, text that spells one, as a player's answer does.
func (v *Var) fitStrictly(val value.Value) (value.Value, bool) {
	switch {
	case val.IsNull() && v.Choices == nil:
		return value.Freeze(value.Zero(v.Kind)), true
	case v.Kind == value.Number && val.Kind() == value.String:
		number, ok := value.ParseNumber(strings.Map(text.Narrow, val.String()))
		return value.OfNumber(number), ok && val.Bool()
	case v.Kind == value.Number:
		return value.OfNumber(val.Float()), val.IsNumber()
	case v.Kind == value.Object && val.Kind() == value.Map:
		return value.AsObject(val), true
	}
	return value.Written(val), val.Kind() == v.Kind && (v.Choices == nil || slices.Contains(v.Choices, val.String()))
}

// entries reads an object, or a list of keys and values as JSON prints a map. It gives back what is neither.
func entries(val value.Value) value.Value {
	m := value.New(value.Map, val.Len())
	for k, item := range val.All() {
		if val.Kind() == value.List {
			k, item = item.Field("key"), item.Field("value")
			if k.IsNull() {
				return val
			}
		}
		m = value.Put(m, k, item)
	}
	return m
}

func (v *Var) fitItems(val value.Value) (value.Value, bool) {
	if v.Kind == value.List && value.HoldsOnly(val, v.Element) {
		return value.Freeze(val), true
	}
	exact := true
	for k, item := range val.All() {
		if !value.Fits(item, v.Element) || v.Kind == value.Map && !value.Fits(k, v.KeyKind) {
			return val, false
		}
		exact = exact && item.Kind() == v.Element && (v.Kind == value.List || k.Kind() == v.KeyKind)
	}
	if exact {
		return value.Freeze(val), true
	}
	out := value.New(v.Kind, val.Len())
	for k, item := range val.All() {
		item = value.Convert(item, v.Element)
		if v.Kind == value.List {
			out = value.Append(out, item)
		} else {
			out = value.Put(out, value.Convert(k, v.KeyKind), item)
		}
	}
	return value.Freeze(out), true
}

// Misfit says why [Var.Fit] refused a value.
func (v *Var) Misfit(val value.Value) string {
	what := v.Type
	if v.Kind == value.List && !v.Strict {
		what = "list of " + v.Type
	}
	return fmt.Sprintf("%q is declared as %s and cannot hold %s", v.Name, what, Describe(val))
}

// Describe names a value in a message.
func Describe(v value.Value) string {
	switch k := v.Kind(); k {
	case value.String:
		return fmt.Sprintf("the text %q", text.Prefix(v.String(), 40))
	case value.Number, value.Int:
		return "the number " + v.String()
	case value.Bool:
		return v.String()
	case value.Null:
		return "nothing"
	case value.Object:
		return "a map"
	default:
		return "a " + k.String()
	}
}

// Say returns a phrase that is a value, in a language.
func (p *Program) Say(phrase, language int) value.Value {
	phrases := p.Phrases
	if later := p.LaterIn(language); later != nil {
		phrases = later.Phrases
	}
	return value.Authored(phrases[phrase].In(language).Plain, phrase)
}

// Translate returns v with each authored string in it put into a language. A map is changed in place.
func (p *Program) Translate(v value.Value, language int) value.Value {
	if phrase, ok := value.Phrase(v); ok {
		return p.Say(phrase, language)
	}
	for _, item := range v.All() {
		if _, ok := value.Phrase(item); ok {
			return value.Transform(v, func(item value.Value) value.Value { return p.Translate(item, language) })
		}
	}
	return v
}
