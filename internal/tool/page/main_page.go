//go:build weft_page

package page

import (
	"bytes"
	"time"
	_ "unsafe" // for go:linkname

	"github.com/weft/weft/internal/host/port"
	"github.com/weft/weft/internal/verb"
)

// The engine is a library, as the bindings' is, and Go never calls a library's main function.
//
//go:linkname programMain main.main
func programMain()

//go:wasmimport weft utc_offset
func secondsEastOfUTC() int32

var serving = make(chan bool)

// weftMain runs the program's main function until that calls Main, and reports whether it did.
//
//go:wasmexport weft_main
func weftMain() bool {
	time.Local = time.FixedZone("Local", int(secondsEastOfUTC())) // WASI has no time zones
	go func() {
		programMain()
		close(serving)
	}()
	return <-serving
}

// Main serves the page, and never returns. web/player/src/site/engine.ts is its other side.
func Main(verbs *verb.Registry) {
	s := server{verbs: verbs, scripts: map[string][]byte{}}
	port.Serve(port.Handler{Handle: s.handle})
	serving <- true
	select {}
}

type server struct {
	verbs   *verb.Registry
	scripts map[string][]byte // by path, until the game is opened
	page    *Page
}

// handle takes a request of the player's, which is JSON, or one of these two. Their parts are parted by zero bytes.
//
//	script PATH CONTENTS
//	open MANIFEST
//
// The reply to those is empty, or says what is wrong.
func (s *server) handle(request []byte) []byte {
	var err error
	switch word, rest, _ := bytes.Cut(request, []byte{0}); string(word) {
	case "script":
		path, contents, _ := bytes.Cut(rest, []byte{0})
		err = s.take(string(path), bytes.Clone(contents))
	case "open":
		s.page, err = Open(string(rest), s.scripts, s.verbs)
	default:
		return s.page.Handle(request)
	}
	if err != nil {
		return []byte(err.Error())
	}
	return []byte("{}")
}

func (s *server) take(path string, contents []byte) error {
	if s.page != nil {
		return s.page.Supply(path, contents)
	}
	s.scripts[path] = contents
	return nil
}
