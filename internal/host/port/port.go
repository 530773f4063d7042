//go:build wasip1

// Package port is the three functions by which a WebAssembly build of the engine takes requests.
// hosts/js/src/port.ts and hosts/c/src/instance.c are its other side.
package port

import "unsafe"

// Handler is what stands behind the port. A reply must stay valid until the next request.
type Handler struct {
	Handle func(message []byte) []byte
	Quick  func(op int, a, b, c float64) []byte // an exported game has none
}

// An instance of a module has one port, and exported functions take no receiver.
var (
	handler Handler
	room    []byte
	reply   [2]uint32 // its address and its size
)

// Serve puts a handler behind the port.
func Serve(h Handler) { handler = h }

// weftRoom returns where to write a request of that many bytes.
//
//go:wasmexport weft_room
func weftRoom(size uint32) unsafe.Pointer {
	const usual = 4096
	if int(size) > cap(room) || cap(room) > usual {
		room = make([]byte, max(usual, int(size)))
	}
	room = room[:size]
	return unsafe.Pointer(unsafe.SliceData(room))
}

// weftSend carries out the request in the room. It returns where the reply's address and size are, or 0 if the reply is {}.
//
//go:wasmexport weft_send
func weftSend() unsafe.Pointer { return locate(handler.Handle(room)) }

// weftQuick carries out a quick request, and returns as weftSend does.
//
//go:wasmexport weft_quick
func weftQuick(op int32, a, b, c float64) unsafe.Pointer {
	return locate(handler.Quick(int(op), a, b, c))
}

func locate(json []byte) unsafe.Pointer {
	if len(json) == len("{}") {
		return nil
	}
	reply[0], reply[1] = uint32(uintptr(unsafe.Pointer(unsafe.SliceData(json)))), uint32(len(json))
	return unsafe.Pointer(&reply)
}
