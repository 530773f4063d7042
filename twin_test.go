package weft

import (
	"reflect"
	"testing"

	"github.com/weft/weft/internal/event"
)

func TestEventsLieAsTheEnginesDo(t *testing.T) {
	var compare func(path string, ours, engines reflect.Type)
	compare = func(path string, ours, engines reflect.Type) {
		switch {
		case ours == engines:
		case ours.Kind() != engines.Kind() || ours.Size() != engines.Size():
			t.Errorf("%s is a %s, and in the engine a %s", path, ours, engines)
		case ours.Kind() == reflect.Pointer || ours.Kind() == reflect.Slice:
			compare(path, ours.Elem(), engines.Elem())
		case ours.Kind() == reflect.Struct && ours.NumField() == engines.NumField():
			for i := range ours.NumField() {
				a, b := ours.Field(i), engines.Field(i)
				if a.Name != b.Name || a.Offset != b.Offset {
					t.Errorf("%s has %s at %d, and in the engine %s at %d", path, a.Name, a.Offset, b.Name, b.Offset)
				}
				compare(path+"."+a.Name, a.Type, b.Type)
			}
		case !reflect.Zero(ours).CanUint():
			t.Errorf("%s is a %s, which cannot stand for a %s", path, ours, engines)
		}
	}
	compare("Event", reflect.TypeFor[Event](), reflect.TypeFor[event.Event]())
}
