package weft

import (
	"unsafe"

	"github.com/weft/weft/internal/event"
)

// The engine cannot import this package, so it fills an Event and an Option of its own, whose fields lie exactly
// as those of the public ones do. Reading one as the other spares every line a copy. twin_test.go holds the two alike.

func publicEvent(e *event.Event) *Event { return (*Event)(unsafe.Pointer(e)) }

func (e *Event) core() *event.Event { return (*event.Event)(unsafe.Pointer(e)) }

func publicOptions(options []event.Option) []Option { return *(*[]Option)(unsafe.Pointer(&options)) }
