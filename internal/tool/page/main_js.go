package page

import (
	"syscall/js"

	"github.com/weft/weft/internal/host"
	"github.com/weft/weft/internal/verb"
)

// Main gives the page the Engine of web/player/src/page.ts, and never returns.
func Main(verbs *verb.Registry) {
	var session *host.Screen
	open := func(_ js.Value, args []js.Value) any {
		var err error
		session, err = Open(args[0].String(), func(i int) []byte { return toGo(args[1].Index(i)) }, verbs)
		if err != nil {
			return err.Error()
		}
		return ""
	}
	// The page supplies the array for each reply. One made here would live until Go's collector next ran, which knows nothing of its size.
	handle := func(_ js.Value, args []js.Value) any {
		reply := session.Handle([]byte(args[0].String()))
		js.CopyBytesToJS(args[1].Invoke(len(reply)), reply)
		return nil
	}
	js.Global().Call("weftReady", map[string]any{"open": js.FuncOf(open), "handle": js.FuncOf(handle)})
	select {}
}

func toGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
