package value

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
)

// Convert returns v as a port of kind k reads it. It never fails: what does not fit becomes the zero.
func Convert(v Value, k Kind) Value {
	if k == Any || v.Kind() == k {
		return v
	}
	switch k {
	case Bool:
		return OfBool(v.Bool())
	case Number:
		return OfNumber(v.Float())
	case Int:
		return OfInt(v.Int())
	case String:
		return OfString(string(AppendPort(make([]byte, 0, 32), v)))
	default:
		return Zero(k)
	}
}

// Fits reports whether converting v to kind k keeps its meaning.
func Fits(v Value, k Kind) bool {
	switch have := v.Kind(); {
	case k == Any || have == k || have == Null:
		return true
	case have >= List || k >= List:
		return false
	case have == String && (k == Number || k == Int):
		_, ok := ParseNumber(v.box.str)
		return ok
	}
	return true
}

// ParseNumber reads text as JavaScript's Number does. What is not a finite number gives 0 and false.
func ParseNumber(s string) (float64, bool) {
	s = strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
	if s == "" {
		return 0, true
	}
	if len(s) > 2 && s[0] == '0' {
		if i := strings.IndexByte("box", s[1]|0x20); i >= 0 {
			return parseRadix(s[2:], [...]int{2, 8, 16}[i])
		}
	}
	if strings.Trim(s, "0123456789+-.eE") != "" || strings.ContainsAny(s, "_xX") {
		return 0, false
	}
	f, err := strconv.ParseFloat(s, 64)
	if err != nil {
		return 0, false
	}
	return f, true
}

func parseRadix(digits string, base int) (float64, bool) {
	f := 0.0
	for _, c := range digits {
		d := strings.IndexRune("0123456789abcdef"[:base], unicode.ToLower(c))
		if d < 0 {
			return 0, false
		}
		f = float64(f*float64(base)) + float64(d)
	}
	if math.IsInf(f, 0) {
		return 0, false
	}
	return f, true
}

// AppendNumber appends f as JavaScript prints it.
func AppendNumber(dst []byte, f float64) []byte {
	switch {
	case math.IsNaN(f):
		return append(dst, "NaN"...)
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case math.Abs(f) < 1e15 && f == float64(int64(f)):
		return strconv.AppendInt(dst, int64(f), 10)
	}
	return jsontext.AppendFloat(dst, f, 64)
}

// AppendPort appends v as a string port reads it: as a story shows it, but with every digit of a number.
func AppendPort(dst []byte, v Value) []byte {
	if v.Kind() == Number {
		return AppendNumber(dst, v.Float())
	}
	return AppendText(dst, v)
}

// AppendText appends v as a story shows it: numbers have at most six decimals, and null is nothing.
func AppendText(dst []byte, v Value) []byte {
	switch v.Kind() {
	case Null:
		return dst
	case String:
		return append(dst, v.box.str...)
	case Int:
		return strconv.AppendInt(dst, int64(v.bits), 10)
	case Number:
		f := v.Float()
		if f == math.Trunc(f) || math.IsNaN(f) {
			return AppendNumber(dst, f)
		}
		start := len(dst)
		dst = strconv.AppendFloat(dst, f, 'f', 6, 64)
		dst = bytes.TrimSuffix(bytes.TrimRight(dst, "0"), []byte("."))
		if string(dst[start:]) == "-0" {
			return append(dst[:start], '0')
		}
		return dst
	default:
		return append(dst, AppendJSON(nil, v)...) // handing dst on would move every caller's buffer to the heap
	}
}

// AppendQuoted appends s as a JSON string.
func AppendQuoted(dst []byte, s string) []byte {
	if isSimple(s) { // as most keys and names are
		return append(append(append(dst, '"'), s...), '"')
	}
	dst, _ = jsontext.AppendQuote(dst, s) // the only error is invalid UTF-8, which is replaced
	return dst
}

// simple is 1 for each byte that is printable ASCII and needs no escape in JSON.
var simple = func() (table [256]uint8) {
	for c := ' '; c <= '~'; c++ {
		table[c] = 1
	}
	table['"'], table['\\'] = 0, 0
	return table
}()

// isSimple reports whether every byte of a text is simple.
func isSimple(s string) bool {
	t, all := &simple, uint8(1)
	for ; len(s) >= 8 && all == 1; s = s[8:] {
		all = t[s[0]] & t[s[1]] & t[s[2]] & t[s[3]] & t[s[4]] & t[s[5]] & t[s[6]] & t[s[7]]
	}
	for i := range min(len(s), 8) {
		all &= t[s[i]]
	}
	return all == 1
}

// AppendJSON appends v as JSON. A map is a list of keys and values, and a number that is not finite is null.
func AppendJSON(dst []byte, v Value) []byte {
	switch v.Kind() {
	case Bool:
		return strconv.AppendBool(dst, v.bits != 0)
	case Int:
		return strconv.AppendInt(dst, int64(v.bits), 10)
	case Number:
		if f := v.Float(); !math.IsNaN(f) && !math.IsInf(f, 0) {
			return AppendNumber(dst, f)
		}
	case String:
		return AppendQuoted(dst, v.box.str)
	case List, Map, Object:
		return appendItems(dst, v)
	case Null:
	}
	return append(dst, "null"...)
}

func appendItems(dst []byte, v Value) []byte {
	ends := "[]"
	if v.Kind() == Object {
		ends = "{}"
	}
	dst = append(dst, ends[0])
	start := len(dst)
	for k, val := range v.All() {
		if len(dst) > start {
			dst = append(dst, ',')
		}
		switch v.Kind() {
		case Object:
			dst = AppendJSON(append(AppendQuoted(dst, k.String()), ':'), val)
		case Map:
			dst = AppendJSON(append(dst, `{"key":`...), k)
			dst = append(AppendJSON(append(dst, `,"value":`...), val), '}')
		default:
			dst = AppendJSON(dst, val)
		}
	}
	return append(dst, ends[1])
}

// MarshalJSON writes v as `weft trace` prints it.
func (v Value) MarshalJSON() ([]byte, error) { return AppendJSON(nil, v), nil }
