//go:build weft_page

package pagecall

import "unsafe"

// call returns the size of the reply, which takeReply then copies.
//
//go:wasmimport weft call
func call(request string) uint32

//go:wasmimport weft take_reply
func takeReply(to *byte)

func exchange(request string) (reply string, inPage bool) {
	room := make([]byte, call(request))
	takeReply(unsafe.SliceData(room))
	return string(room), true
}
