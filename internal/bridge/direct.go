package bridge

import (
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Direct returns the Run of a function with one of the commonest signatures, which it calls
// several times quicker than reflection does, and with no allocation. For any other it returns nil.
// C is the type of the optional first parameter, and E that of an entity.
func Direct[C any, E ~uint64](fn any, wrap func(*verb.Call) C) func(*verb.Call) error {
	for _, run := range [...]func(*verb.Call) error{
		returning[C, E](fn, wrap, value.OfNumber),
		returning[C, E](fn, wrap, func(i int) value.Value { return ofInt(int64(i)) }),
		returning[C, E](fn, wrap, value.OfBool),
		returning[C, E](fn, wrap, value.OfString),
	} {
		if run != nil {
			return run
		}
	}
	return nil
}

// shape is a function whose parameters have been matched. It returns zero if the function returns nothing.
type shape[C, R any] = func(C, []value.Value) R

func returning[C any, E ~uint64, R any](fn any, wrap func(*verb.Call) C, result func(R) value.Value) func(*verb.Call) error {
	number, text := value.Value.Float, value.Value.String
	whole, entity := func(v value.Value) int { return int(v.Int()) }, func(v value.Value) E { return E(max(0, v.Int())) }
	for _, call := range [...]shape[C, R]{
		none[C, R](fn), one[C, R](fn, number), one[C, R](fn, whole), one[C, R](fn, text), one[C, R](fn, value.Value.Bool), one[C, R](fn, entity),
		two[C, R](fn, number, number), two[C, R](fn, whole, whole), two[C, R](fn, text, text), two[C, R](fn, text, number), two[C, R](fn, text, whole),
		two[C, R](fn, entity, number), two[C, R](fn, entity, whole),
	} {
		if call != nil {
			return func(c *verb.Call) error {
				if r := call(wrap(c), c.Args); len(c.Out) > 0 {
					c.Out[0] = result(r)
				}
				return nil
			}
		}
	}
	return nil
}

func none[C, R any](fn any) shape[C, R] {
	switch f := fn.(type) {
	case func():
		return func(C, []value.Value) (_ R) { f(); return }
	case func(C):
		return func(c C, _ []value.Value) (_ R) { f(c); return }
	case func() R:
		return func(C, []value.Value) R { return f() }
	case func(C) R:
		return func(c C, _ []value.Value) R { return f(c) }
	}
	return nil
}

func one[C, R, A any](fn any, a func(value.Value) A) shape[C, R] {
	switch f := fn.(type) {
	case func(A):
		return func(_ C, in []value.Value) (_ R) { f(a(in[0])); return }
	case func(C, A):
		return func(c C, in []value.Value) (_ R) { f(c, a(in[0])); return }
	case func(A) R:
		return func(_ C, in []value.Value) R { return f(a(in[0])) }
	case func(C, A) R:
		return func(c C, in []value.Value) R { return f(c, a(in[0])) }
	}
	return nil
}

func two[C, R, A, B any](fn any, a func(value.Value) A, b func(value.Value) B) shape[C, R] {
	switch f := fn.(type) {
	case func(A, B):
		return func(_ C, in []value.Value) (_ R) { f(a(in[0]), b(in[1])); return }
	case func(C, A, B):
		return func(c C, in []value.Value) (_ R) { f(c, a(in[0]), b(in[1])); return }
	case func(A, B) R:
		return func(_ C, in []value.Value) R { return f(a(in[0]), b(in[1])) }
	case func(C, A, B) R:
		return func(c C, in []value.Value) R { return f(c, a(in[0]), b(in[1])) }
	}
	return nil
}
