package view

import (
	"fmt"
	"strconv"
	"unicode/utf16"

	"github.com/weft/weft/internal/value"
)

// Replies are built from these, since a reflective encoder would add a third to the WebAssembly file.
type (
	object []any // keys and values, in turn
	list   []any
	raw    []byte // JSON already
)

func listOf[T any](items []T, f func(T) any) list {
	out := make(list, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func appendJSON(buf []byte, v any) []byte {
	switch v := v.(type) {
	case nil:
		return append(buf, "null"...)
	case raw:
		return append(buf, v...)
	case string:
		return value.AppendQuoted(buf, v)
	case bool:
		return strconv.AppendBool(buf, v)
	case int:
		return strconv.AppendInt(buf, int64(v), 10)
	case float64:
		return value.AppendJSON(buf, value.OfNumber(v))
	case value.Value:
		return value.AppendJSON(buf, v)
	case []string:
		return appendJSON(buf, listOf(v, func(s string) any { return s }))
	case list:
		buf = append(buf, '[')
		for i, item := range v {
			if i > 0 {
				buf = append(buf, ',')
			}
			buf = appendJSON(buf, item)
		}
		return append(buf, ']')
	case object:
		buf = append(buf, '{')
		for i, item := range v {
			if i > 0 {
				buf = append(buf, ",:"[i%2])
			}
			buf = appendJSON(buf, item)
		}
		return append(buf, '}')
	}
	panic(fmt.Sprintf("view: a reply holds a %T", v))
}

// utf16Length returns the length that JavaScript gives a string.
func utf16Length(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}
