// Package plural says which form of a word goes with a number, by the rules of the Unicode CLDR.
package plural

import (
	"bytes"

	"golang.org/x/text/language"
)

// number is the operands of a rule, under CLDR's names: the whole part, how many decimals there are, and those as a whole number.
type number struct{ i, v, f int64 }

// Rules is those of one language.
type Rules struct{ base, locale string }

// For returns the rules of a language.
func For(tag language.Tag) Rules {
	base, _, region := tag.Raw()
	code := base.String()
	if code == "pt" && region.String() == "PT" { // the one region with rules of its own
		return Rules{code, "pt-PT"}
	}
	return Rules{code, code}
}

// Cardinal returns the category of a count: "zero", "one", "two", "few", "many" or "other".
// Shown is the number as it is printed, with no sign and no zero at the end of its decimals.
func (r Rules) Cardinal(shown []byte) string { return cardinal(r.locale, read(shown)) }

// Ordinal is [Rules.Cardinal] for a place in an order, as in 1st and 2nd.
func (r Rules) Ordinal(shown []byte) string { return ordinal(r.base, read(shown)) }

func read(shown []byte) number {
	whole, fraction, _ := bytes.Cut(shown, []byte("."))
	return number{digits(whole), int64(len(fraction)), digits(fraction)}
}

// digits reads a whole number. The rules look only at the last digits of a long one, and at its being long.
func digits(text []byte) int64 {
	const most = 15
	var n int64
	if len(text) > most {
		n, text = 1, text[len(text)-most:]
	}
	for _, c := range text {
		n = n*10 + int64(c-'0')
	}
	return n
}
