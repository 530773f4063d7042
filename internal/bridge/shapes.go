package bridge

import (
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// For each number of parameters, one function here matches those that have no result, and one those that have.
// Each may take a C first, and return an error last.

// takes converts an argument, and gives stores a result.
type (
	takes[X any] = func(value.Value) X
	gives[R any] = func(*verb.Call, R)
)

func acts0[C any](fn any, wrap func(*verb.Call) C) run {
	switch f := fn.(type) {
	case func():
		return func(_ *verb.Call) error { f(); return nil }
	case func(C):
		return func(c *verb.Call) error { f(wrap(c)); return nil }
	case func() error:
		return func(_ *verb.Call) error { return f() }
	case func(C) error:
		return func(c *verb.Call) error { return f(wrap(c)) }
	}
	return nil
}

func answers0[C, R any](fn any, wrap func(*verb.Call) C, give gives[R]) run {
	switch f := fn.(type) {
	case func() R:
		return func(c *verb.Call) error { give(c, f()); return nil }
	case func(C) R:
		return func(c *verb.Call) error { give(c, f(wrap(c))); return nil }
	case func() (R, error):
		return func(c *verb.Call) error { r, err := f(); give(c, r); return err }
	case func(C) (R, error):
		return func(c *verb.Call) error { r, err := f(wrap(c)); give(c, r); return err }
	}
	return nil
}

func acts1[C, X any](fn any, wrap func(*verb.Call) C, x takes[X]) run {
	switch f := fn.(type) {
	case func(X):
		return func(c *verb.Call) error { f(x(c.Args[0])); return nil }
	case func(C, X):
		return func(c *verb.Call) error { f(wrap(c), x(c.Args[0])); return nil }
	case func(X) error:
		return func(c *verb.Call) error { return f(x(c.Args[0])) }
	case func(C, X) error:
		return func(c *verb.Call) error { return f(wrap(c), x(c.Args[0])) }
	}
	return nil
}

func answers1[C, R, X any](fn any, wrap func(*verb.Call) C, give gives[R], x takes[X]) run {
	switch f := fn.(type) {
	case func(X) R:
		return func(c *verb.Call) error { give(c, f(x(c.Args[0]))); return nil }
	case func(C, X) R:
		return func(c *verb.Call) error { give(c, f(wrap(c), x(c.Args[0]))); return nil }
	case func(X) (R, error):
		return func(c *verb.Call) error { r, err := f(x(c.Args[0])); give(c, r); return err }
	case func(C, X) (R, error):
		return func(c *verb.Call) error { r, err := f(wrap(c), x(c.Args[0])); give(c, r); return err }
	}
	return nil
}

func acts2[C, X, Y any](fn any, wrap func(*verb.Call) C, x takes[X], y takes[Y]) run {
	switch f := fn.(type) {
	case func(X, Y):
		return func(c *verb.Call) error { f(x(c.Args[0]), y(c.Args[1])); return nil }
	case func(C, X, Y):
		return func(c *verb.Call) error { f(wrap(c), x(c.Args[0]), y(c.Args[1])); return nil }
	case func(X, Y) error:
		return func(c *verb.Call) error { return f(x(c.Args[0]), y(c.Args[1])) }
	case func(C, X, Y) error:
		return func(c *verb.Call) error { return f(wrap(c), x(c.Args[0]), y(c.Args[1])) }
	}
	return nil
}

func answers2[C, R, X, Y any](fn any, wrap func(*verb.Call) C, give gives[R], x takes[X], y takes[Y]) run {
	switch f := fn.(type) {
	case func(X, Y) R:
		return func(c *verb.Call) error { give(c, f(x(c.Args[0]), y(c.Args[1]))); return nil }
	case func(C, X, Y) R:
		return func(c *verb.Call) error { give(c, f(wrap(c), x(c.Args[0]), y(c.Args[1]))); return nil }
	case func(X, Y) (R, error):
		return func(c *verb.Call) error { r, err := f(x(c.Args[0]), y(c.Args[1])); give(c, r); return err }
	case func(C, X, Y) (R, error):
		return func(c *verb.Call) error { r, err := f(wrap(c), x(c.Args[0]), y(c.Args[1])); give(c, r); return err }
	}
	return nil
}

func acts3[C, X, Y, Z any](fn any, wrap func(*verb.Call) C, x takes[X], y takes[Y], z takes[Z]) run {
	switch f := fn.(type) {
	case func(X, Y, Z):
		return func(c *verb.Call) error { f(x(c.Args[0]), y(c.Args[1]), z(c.Args[2])); return nil }
	case func(C, X, Y, Z):
		return func(c *verb.Call) error { f(wrap(c), x(c.Args[0]), y(c.Args[1]), z(c.Args[2])); return nil }
	case func(X, Y, Z) error:
		return func(c *verb.Call) error { return f(x(c.Args[0]), y(c.Args[1]), z(c.Args[2])) }
	case func(C, X, Y, Z) error:
		return func(c *verb.Call) error { return f(wrap(c), x(c.Args[0]), y(c.Args[1]), z(c.Args[2])) }
	}
	return nil
}

func answers3[C, R, X, Y, Z any](fn any, wrap func(*verb.Call) C, give gives[R], x takes[X], y takes[Y], z takes[Z]) run {
	switch f := fn.(type) {
	case func(X, Y, Z) R:
		return func(c *verb.Call) error { give(c, f(x(c.Args[0]), y(c.Args[1]), z(c.Args[2]))); return nil }
	case func(C, X, Y, Z) R:
		return func(c *verb.Call) error { give(c, f(wrap(c), x(c.Args[0]), y(c.Args[1]), z(c.Args[2]))); return nil }
	case func(X, Y, Z) (R, error):
		return func(c *verb.Call) error {
			r, err := f(x(c.Args[0]), y(c.Args[1]), z(c.Args[2]))
			give(c, r)
			return err
		}
	case func(C, X, Y, Z) (R, error):
		return func(c *verb.Call) error {
			r, err := f(wrap(c), x(c.Args[0]), y(c.Args[1]), z(c.Args[2]))
			give(c, r)
			return err
		}
	}
	return nil
}
