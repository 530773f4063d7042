package bridge

import (
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// run is a verb's Run.
type run = func(*verb.Call) error

// Direct returns the Run of a function with one of the commoner signatures, which it calls
// several times quicker than reflection does, and with no allocation. For any other it returns nil.
// C is the type of the optional first parameter, E that of an entity and S that of a status.
func Direct[C any, E ~uint64, S ~uint8](fn any, wrap func(*verb.Call) C) func(*verb.Call) error {
	d := direct[C, E, S]{fn, wrap}
	number, text, flag := value.Value.Float, value.Value.String, value.Value.Bool
	single := func(v value.Value) float32 { return float32(v.Float()) }
	whole := func(v value.Value) int { return int(v.Int()) }
	entity := func(v value.Value) E { return E(max(0, v.Int())) }
	return first(
		none(d),
		one(d, number), one(d, single), one(d, whole), one(d, text), one(d, flag), one(d, entity),
		two(d, single, single), after(d, number, number, whole, text, flag), after(d, whole, number, whole, text, flag),
		after(d, text, number, whole, text, flag), after(d, entity, number, whole, text, flag), two(d, entity, entity),
		three(d, number, number, number), three(d, single, single, single), three(d, whole, whole, whole), three(d, text, text, text),
		three(d, text, number, number), three(d, text, whole, whole), three(d, text, text, number), three(d, text, whole, flag),
		three(d, entity, number, number), three(d, entity, text, whole), three(d, entity, text, number),
	)
}

// direct is a function that is being matched.
type direct[C any, E ~uint64, S ~uint8] struct {
	fn   any
	wrap func(*verb.Call) C
}

// first returns the first that is not nil.
func first(runs ...run) run {
	for _, r := range runs {
		if r != nil {
			return r
		}
	}
	return nil
}

func giveNumber(c *verb.Call, f float64)      { c.Out[0] = value.OfNumber(f) }
func giveSingle(c *verb.Call, f float32)      { c.Out[0] = value.OfNumber(float64(f)) }
func giveWhole(c *verb.Call, i int)           { c.Out[0] = ofInt(int64(i)) }
func giveFlag(c *verb.Call, b bool)           { c.Out[0] = value.OfBool(b) }
func giveText(c *verb.Call, s string)         { c.Out[0] = value.OfString(s) }
func giveEntity[E ~uint64](c *verb.Call, e E) { c.Out[0] = value.OfNumber(float64(e)) }
func giveStatus[S ~uint8](c *verb.Call, s S)  { c.Status = min(verb.Status(s), verb.Running) }

// after matches two parameters, of which the first is given.
func after[C any, E ~uint64, S ~uint8, X any](d direct[C, E, S], x takes[X], number takes[float64], whole takes[int], text takes[string], flag takes[bool]) run {
	return first(two(d, x, number), two(d, x, whole), two(d, x, text), two(d, x, flag))
}

func none[C any, E ~uint64, S ~uint8](d direct[C, E, S]) run {
	fn, wrap := d.fn, d.wrap
	return first(
		acts0(fn, wrap), answers0(fn, wrap, giveNumber), answers0(fn, wrap, giveSingle),
		answers0(fn, wrap, giveWhole), answers0(fn, wrap, giveFlag), answers0(fn, wrap, giveText),
		answers0(fn, wrap, giveEntity[E]), answers0(fn, wrap, giveStatus[S]),
	)
}

func one[C any, E ~uint64, S ~uint8, X any](d direct[C, E, S], x takes[X]) run {
	fn, wrap := d.fn, d.wrap
	return first(
		acts1(fn, wrap, x), answers1(fn, wrap, giveNumber, x), answers1(fn, wrap, giveSingle, x),
		answers1(fn, wrap, giveWhole, x), answers1(fn, wrap, giveFlag, x), answers1(fn, wrap, giveText, x),
		answers1(fn, wrap, giveEntity[E], x), answers1(fn, wrap, giveStatus[S], x),
	)
}

func two[C any, E ~uint64, S ~uint8, X, Y any](d direct[C, E, S], x takes[X], y takes[Y]) run {
	fn, wrap := d.fn, d.wrap
	return first(
		acts2(fn, wrap, x, y), answers2(fn, wrap, giveNumber, x, y), answers2(fn, wrap, giveSingle, x, y),
		answers2(fn, wrap, giveWhole, x, y), answers2(fn, wrap, giveFlag, x, y), answers2(fn, wrap, giveText, x, y),
	)
}

func three[C any, E ~uint64, S ~uint8, X, Y, Z any](d direct[C, E, S], x takes[X], y takes[Y], z takes[Z]) run {
	fn, wrap := d.fn, d.wrap
	return first(
		acts3(fn, wrap, x, y, z), answers3(fn, wrap, giveNumber, x, y, z), answers3(fn, wrap, giveSingle, x, y, z),
		answers3(fn, wrap, giveWhole, x, y, z), answers3(fn, wrap, giveFlag, x, y, z), answers3(fn, wrap, giveText, x, y, z),
	)
}
