package weft

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/value"
)

// fill gives each exported field below x a value of its own that is not zero.
func fill(x reflect.Value, count *int) {
	*count++
	switch {
	case x.Type() == reflect.TypeFor[value.Value]():
		x.Set(reflect.ValueOf(value.OfNumber(float64(*count))))
	case x.Kind() == reflect.Pointer:
		x.Set(reflect.ValueOf(new(diag.Diagnostic)))
	case x.Kind() == reflect.Struct:
		for _, field := range x.Fields() {
			fill(field, count)
		}
	case x.Kind() == reflect.Slice:
		x.Set(reflect.MakeSlice(x.Type(), 1, 1))
		fill(x.Index(0), count)
	case x.Kind() == reflect.String:
		x.SetString(fmt.Sprint(*count))
	case x.Kind() == reflect.Bool:
		x.SetBool(true)
	default:
		x.Set(reflect.ValueOf(*count).Convert(x.Type()))
	}
}

func TestEveryFieldOfAnEventReachesTheHost(t *testing.T) {
	var full event.Event
	fill(reflect.ValueOf(&full).Elem(), new(0))
	var p pulled
	p.take(&full)
	for _, pair := range [][2]any{{p.Event, full}, {p.Options[0], full.Options[0]}} {
		public, engines := reflect.ValueOf(pair[0]), reflect.ValueOf(pair[1])
		if public.NumField() != engines.NumField() {
			t.Errorf("%s has %d fields, and the engine's has %d", public.Type(), public.NumField(), engines.NumField())
		}
		for field, want := range engines.Fields() {
			if field.Name != "Options" && !reflect.DeepEqual(public.FieldByName(field.Name).Convert(field.Type).Interface(), want.Interface()) {
				t.Errorf("%s.%s is not passed on", public.Type(), field.Name)
			}
		}
	}
	p.take(new(event.Event))
	if !reflect.ValueOf(p.Event).IsZero() {
		t.Errorf("an event keeps something of the one before: %+v", p.Event)
	}
}
