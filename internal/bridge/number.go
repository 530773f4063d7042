package bridge

import (
	"reflect"

	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// Number returns a way to a field of the usual numeric types that needs no reflection, or nil for any other field.
func (p Place) Number() state.Number {
	switch p.x.Kind() {
	case reflect.Float64:
		return fraction[float64]{pointer[float64](p.x)}
	case reflect.Float32:
		return fraction[float32]{pointer[float32](p.x)}
	case reflect.Int:
		return whole[int]{pointer[int](p.x)}
	case reflect.Int32:
		return whole[int32]{pointer[int32](p.x)}
	case reflect.Int16:
		return whole[int16]{pointer[int16](p.x)}
	case reflect.Uint8:
		return whole[uint8]{pointer[uint8](p.x)}
	}
	return nil
}

// pointer returns the address of a variable whose type is T, or is defined as T.
func pointer[T any](x reflect.Value) *T {
	to, _ := reflect.TypeAssert[*T](x.Addr().Convert(reflect.TypeFor[*T]()))
	return to
}

type fraction[T float32 | float64] struct{ field *T }

func (f fraction[T]) Load() float64 { return float64(*f.field) }

func (f fraction[T]) Store(number float64) bool {
	*f.field = T(number)
	return true
}

type whole[T int | int32 | int16 | uint8] struct{ field *T }

func (w whole[T]) Load() float64 { return float64(*w.field) }

func (w whole[T]) Store(number float64) bool {
	rounded := value.Round(number)
	fits := int64(T(rounded)) == rounded
	if fits {
		*w.field = T(rounded)
	}
	return fits
}
