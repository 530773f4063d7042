//go:build wasip1

// Command weft-host is the engine that the bindings under hosts/ carry: as WebAssembly for JavaScript, and turned into C for the rest.
// hosts/Makefile builds it.
package main

import (
	"github.com/weft/weft/internal/host"
	"github.com/weft/weft/internal/host/port"
)

func init() { port.Serve(host.NewServer(nil)) }

func main() {} // a library's is never called
