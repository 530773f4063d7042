package bridge

import (
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Direct returns the Run of a function with one of the commoner signatures, which it calls
// several times quicker than reflection does, and with no allocation. For any other it returns nil.
// C is the type of the optional first parameter, and E that of an entity.
func Direct[C any, E ~uint64](fn any, wrap func(*verb.Call) C) func(*verb.Call) error {
	for _, run := range [...]func(*verb.Call) error{
		returning[C, E](fn, wrap, value.OfNumber),
		returning[C, E](fn, wrap, func(f float32) value.Value { return value.OfNumber(float64(f)) }),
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

// shape is a function whose parameters have been matched. It returns zero for a result that the function lacks.
type shape[C, R any] = func(C, []value.Value) (R, error)

func returning[C any, E ~uint64, R any](fn any, wrap func(*verb.Call) C, result func(R) value.Value) func(*verb.Call) error {
	number, text, flag := value.Value.Float, value.Value.String, value.Value.Bool
	single := func(v value.Value) float32 { return float32(v.Float()) }
	whole := func(v value.Value) int { return int(v.Int()) }
	entity := func(v value.Value) E { return E(max(0, v.Int())) }
	for _, call := range [...]shape[C, R]{
		none[C, R](fn),
		one[C, R](fn, number), one[C, R](fn, single), one[C, R](fn, whole), one[C, R](fn, text), one[C, R](fn, flag), one[C, R](fn, entity),
		two[C, R](fn, number, number), two[C, R](fn, single, single), two[C, R](fn, whole, whole),
		two[C, R](fn, text, text), two[C, R](fn, text, number), two[C, R](fn, text, whole), two[C, R](fn, text, flag),
		two[C, R](fn, entity, entity), two[C, R](fn, entity, text), two[C, R](fn, entity, number), two[C, R](fn, entity, whole),
		three[C, R](fn, number, number, number), three[C, R](fn, single, single, single), three[C, R](fn, whole, whole, whole),
		three[C, R](fn, text, number, number), three[C, R](fn, entity, number, number), three[C, R](fn, entity, text, whole),
	} {
		if call != nil {
			return func(c *verb.Call) error {
				r, err := call(wrap(c), c.Args)
				if len(c.Out) > 0 {
					c.Out[0] = result(r)
				}
				return err
			}
		}
	}
	return nil
}

func none[C, R any](fn any) shape[C, R] {
	switch f := fn.(type) {
	case func():
		return func(_ C, _ []value.Value) (_ R, _ error) { f(); return }
	case func(C):
		return func(c C, _ []value.Value) (_ R, _ error) { f(c); return }
	case func() R:
		return func(_ C, _ []value.Value) (R, error) { return f(), nil }
	case func(C) R:
		return func(c C, _ []value.Value) (R, error) { return f(c), nil }
	case func() error:
		return func(_ C, _ []value.Value) (zero R, _ error) { return zero, f() }
	case func(C) error:
		return func(c C, _ []value.Value) (zero R, _ error) { return zero, f(c) }
	case func() (R, error):
		return func(_ C, _ []value.Value) (R, error) { return f() }
	case func(C) (R, error):
		return func(c C, _ []value.Value) (R, error) { return f(c) }
	}
	return nil
}

func one[C, R, X any](fn any, x func(value.Value) X) shape[C, R] {
	switch f := fn.(type) {
	case func(X):
		return func(_ C, in []value.Value) (_ R, _ error) { f(x(in[0])); return }
	case func(C, X):
		return func(c C, in []value.Value) (_ R, _ error) { f(c, x(in[0])); return }
	case func(X) R:
		return func(_ C, in []value.Value) (R, error) { return f(x(in[0])), nil }
	case func(C, X) R:
		return func(c C, in []value.Value) (R, error) { return f(c, x(in[0])), nil }
	case func(X) error:
		return func(_ C, in []value.Value) (zero R, _ error) { return zero, f(x(in[0])) }
	case func(C, X) error:
		return func(c C, in []value.Value) (zero R, _ error) { return zero, f(c, x(in[0])) }
	case func(X) (R, error):
		return func(_ C, in []value.Value) (R, error) { return f(x(in[0])) }
	case func(C, X) (R, error):
		return func(c C, in []value.Value) (R, error) { return f(c, x(in[0])) }
	}
	return nil
}

func two[C, R, X, Y any](fn any, x func(value.Value) X, y func(value.Value) Y) shape[C, R] {
	switch f := fn.(type) {
	case func(X, Y):
		return func(_ C, in []value.Value) (_ R, _ error) { f(x(in[0]), y(in[1])); return }
	case func(C, X, Y):
		return func(c C, in []value.Value) (_ R, _ error) { f(c, x(in[0]), y(in[1])); return }
	case func(X, Y) R:
		return func(_ C, in []value.Value) (R, error) { return f(x(in[0]), y(in[1])), nil }
	case func(C, X, Y) R:
		return func(c C, in []value.Value) (R, error) { return f(c, x(in[0]), y(in[1])), nil }
	case func(X, Y) error:
		return func(_ C, in []value.Value) (zero R, _ error) { return zero, f(x(in[0]), y(in[1])) }
	case func(C, X, Y) error:
		return func(c C, in []value.Value) (zero R, _ error) { return zero, f(c, x(in[0]), y(in[1])) }
	case func(X, Y) (R, error):
		return func(_ C, in []value.Value) (R, error) { return f(x(in[0]), y(in[1])) }
	case func(C, X, Y) (R, error):
		return func(c C, in []value.Value) (R, error) { return f(c, x(in[0]), y(in[1])) }
	}
	return nil
}

func three[C, R, X, Y, Z any](fn any, x func(value.Value) X, y func(value.Value) Y, z func(value.Value) Z) shape[C, R] {
	switch f := fn.(type) {
	case func(X, Y, Z):
		return func(_ C, in []value.Value) (_ R, _ error) { f(x(in[0]), y(in[1]), z(in[2])); return }
	case func(C, X, Y, Z):
		return func(c C, in []value.Value) (_ R, _ error) { f(c, x(in[0]), y(in[1]), z(in[2])); return }
	case func(X, Y, Z) R:
		return func(_ C, in []value.Value) (R, error) { return f(x(in[0]), y(in[1]), z(in[2])), nil }
	case func(C, X, Y, Z) R:
		return func(c C, in []value.Value) (R, error) { return f(c, x(in[0]), y(in[1]), z(in[2])), nil }
	case func(X, Y, Z) error:
		return func(_ C, in []value.Value) (zero R, _ error) { return zero, f(x(in[0]), y(in[1]), z(in[2])) }
	case func(C, X, Y, Z) error:
		return func(c C, in []value.Value) (zero R, _ error) { return zero, f(c, x(in[0]), y(in[1]), z(in[2])) }
	case func(X, Y, Z) (R, error):
		return func(_ C, in []value.Value) (R, error) { return f(x(in[0]), y(in[1]), z(in[2])) }
	case func(C, X, Y, Z) (R, error):
		return func(c C, in []value.Value) (R, error) { return f(c, x(in[0]), y(in[1]), z(in[2])) }
	}
	return nil
}
