package page

import (
	"syscall/js"

	"github.com/weft/weft/internal/host/port"
	"github.com/weft/weft/internal/verb"
)

// Main gives the page the Engine of web/player/src/site/page.ts, and never returns. The player's requests come through the port.
func Main(verbs *verb.Registry) {
	var session *Page
	open := func(_ js.Value, args []js.Value) any {
		var err error
		session, err = Open(args[0].String(), func(i int) []byte { return toGo(args[1].Index(i)) }, verbs)
		return problem(err)
	}
	supply := func(_ js.Value, args []js.Value) any { return problem(session.Supply(args[0].String(), toGo(args[1]))) }
	port.Serve(port.Handler{Handle: func(request []byte) []byte { return session.Handle(request) }})
	js.Global().Call("weftReady", map[string]any{"open": js.FuncOf(open), "supply": js.FuncOf(supply)})
	select {}
}

func problem(err error) string {
	if err != nil {
		return err.Error()
	}
	return ""
}

func toGo(array js.Value) []byte {
	if array.IsUndefined() {
		return nil
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
