//go:build wasip1

// Command weft-host is the engine that the bindings under hosts/ carry: as WebAssembly for JavaScript, and turned into C for the rest.
// hosts/build builds it.
package main

import (
	"github.com/weft/weft/internal/host"
	"github.com/weft/weft/internal/host/port"
)

func init() {
	server := host.NewServer(nil)
	port.Serve(port.Handler{Handle: server.Handle, Quick: server.Quick})
}

func main() {} // a library's is never called
