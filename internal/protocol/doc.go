// Package protocol describes what a host and the engine say to each other, and reads and writes it as JSON.
//
// The description is ordinary Go. Each method of an interface is a request, and each struct an object.
// `go generate ./internal/protocol` derives from it this package's codec and the types of every binding.
//
//   - A field or parameter goes by its Go name with a small first letter.
//   - `json:",omitempty"` leaves a zero out, and lets a request do so. Any other nil pointer is null.
//   - `kinds:"a,b"` says that a field is there only when the struct's first field, Kind, is one of those.
//   - A `//weft:optional` line above a method names the parameters that may be left out.
//   - A `//weft:quick N` line gives a request of numbers alone a way in that parses nothing.
//
// screen.go is for Weft's own pages, which ship with their engine, and changes freely. The other files are published.
package protocol

//go:generate go run ./gen ../..
