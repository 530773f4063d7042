package vm

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// library applies an operator on lists, maps and text. If it cannot, it says why.
func library(op ir.Operator, a, b value.Value) (value.Value, string) {
	switch op {
	case ir.Pair:
		return value.OfList(kept(a), kept(b)), ""
	case ir.Member:
		return member(a, b)
	case ir.Replaced:
		return replaced(a, b.At(0), b.At(1))
	case ir.HasParts:
		return value.OfBool(isMap(a) && b.IsNull()), ""
	case ir.Keys, ir.Values:
		return column(a, op == ir.Keys)
	case ir.Items:
		if isMap(a) {
			return column(a, true)
		}
		if !isList(a) {
			return needs("a list or a map to go through", a)
		}
		return value.Freeze(value.Convert(a, value.List)), ""
	case ir.Range:
		return wholeNumbers(a, b)
	case ir.Within, ir.Length, ir.IndexOf, ir.Slice:
		return onSequence(op, a, b)
	case ir.Extended, ir.Reverse, ir.Unique, ir.Common, ir.Sum, ir.Least, ir.Greatest, ir.Sort:
		return onList(op, a, b)
	case ir.ToNumber:
		return toNumber(a)
	case ir.ToText:
		return joined(value.OfList(a), "")
	case ir.Join:
		return joined(a, b.String())
	}
	if a.Kind() >= value.List {
		return needs("text", a)
	}
	return onText(op, a.String(), b)
}

// onSequence applies an operator that takes a text as well as a list. A text's items are its grapheme clusters.
func onSequence(op ir.Operator, whole, other value.Value) (value.Value, string) {
	if op == ir.Within {
		whole, other = other, whole
	}
	isText := whole.Kind() == value.String
	if !isText && !isList(whole) && (!isMap(whole) || op == ir.IndexOf || op == ir.Slice) {
		return needs("a list or text", whole)
	}
	switch {
	case op == ir.Within && isText:
		return value.OfBool(strings.Contains(whole.String(), other.String())), ""
	case op == ir.Within:
		return value.OfBool(has(whole, other)), ""
	case op == ir.IndexOf && isText:
		before, _, found := strings.Cut(whole.String(), other.String())
		if !found {
			return value.OfNumber(-1), ""
		}
		return value.OfNumber(float64(text.Count(before))), ""
	case op == ir.IndexOf:
		return value.OfNumber(float64(value.Index(whole, other))), ""
	}
	size := whole.Len()
	if isText {
		size = text.Count(whole.String())
	}
	if op == ir.Length {
		return value.OfNumber(float64(size)), ""
	}
	from, to := bound(other.At(0), 0, size), bound(other.At(1), size, size)
	if isText {
		return value.OfString(text.Prefix(whole.String()[len(text.Prefix(whole.String(), from)):], to-from)), ""
	}
	return sliced(whole, from, max(from, to))
}

// bound returns an end of a slice of so many items, counting a negative one from the end.
func bound(v value.Value, absent, size int) int {
	if v.IsNull() {
		return absent
	}
	i := v.Int()
	if i < 0 {
		i += int64(size)
	}
	return int(min(max(i, 0), int64(size)))
}

// toNumber reads a number as a player types it. Text that is none gives 0, since a player may type anything.
func toNumber(v value.Value) (value.Value, string) {
	if v.Kind() >= value.List {
		return needs("text or a number", v)
	}
	if v.Kind() == value.String {
		v = value.OfString(strings.Map(text.Narrow, v.String()))
	}
	return value.OfNumber(v.Float()), ""
}

func joined(list value.Value, between string) (value.Value, string) {
	if !isList(list) {
		return needs("a list", list)
	}
	var out []byte
	for i, item := range value.Elements(list) {
		if i > 0 {
			out = append(out, between...)
		}
		out = value.AppendText(out, item)
		if len(out) > value.MaxString {
			return list, tooLong
		}
	}
	return value.OfString(string(out)), ""
}

func onText(op ir.Operator, s string, other value.Value) (value.Value, string) {
	switch op {
	case ir.StartsWith:
		return value.OfBool(strings.HasPrefix(s, other.String())), ""
	case ir.EndsWith:
		return value.OfBool(strings.HasSuffix(s, other.String())), ""
	case ir.Split:
		return split(s, other)
	case ir.Upper:
		s = strings.ToUpper(s)
	case ir.Lower:
		s = strings.ToLower(s)
	case ir.Trim:
		s = strings.TrimSpace(s)
	case ir.Capitalize:
		if first, size := utf8.DecodeRuneInString(s); size > 0 {
			s = string(unicode.ToTitle(first)) + s[size:]
		}
	case ir.Replace:
		old, replacement := other.At(0).String(), other.At(1).String()
		if old == "" {
			break
		}
		if int64(len(s))+int64(strings.Count(s, old))*int64(len(replacement)-len(old)) > value.MaxString {
			return other, tooLong
		}
		s = strings.ReplaceAll(s, old, replacement)
	}
	if len(s) > value.MaxString {
		return other, tooLong
	}
	return value.OfString(s), ""
}

// split cuts a text at each separator: with none given at spaces, and with an empty one into grapheme clusters.
func split(s string, separator value.Value) (value.Value, string) {
	var parts []string
	switch {
	case s == "":
	case separator.IsNull():
		parts = strings.Fields(s)
	case separator.String() == "":
		for s != "" {
			cluster := text.Prefix(s, 1)
			parts, s = append(parts, cluster), s[len(cluster):]
		}
	default:
		parts = strings.Split(s, separator.String())
	}
	items := make([]value.Value, len(parts))
	for i, part := range parts {
		items[i] = value.OfString(part)
	}
	return listOf(items...)
}
