package studio_test

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/studio"
)

func TestAGamesOwnVerbsRunInItsStudio(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, sketch.Folder("script.txt", "[door.open north]\nIt opens.")); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	verbs, opened := new(weft.Registry), make(chan string, 1)
	verbs.Action("door.open", func(name string) { opened <- name }, "name")
	printed, output := io.Pipe()
	done := make(chan error)
	go func() { done <- studio.Serve(ctx, dir, verbs, studio.Options{NoOpen: true, Output: output}) }()

	line, _ := bufio.NewReader(printed).ReadString('\n')
	address, _ := url.Parse(strings.TrimSpace(strings.TrimPrefix(line, "Weft Studio is at ")))
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://" + address.Host}}}
	socket, _, err := websocket.Dial(ctx, address.String()+"socket", options) //nolint:bodyclose // Dial owns it
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(-1)
	for _, request := range []string{`{"id": 1, "op": "start"}`, `{"id": 2, "op": "player", "text": "{\"op\": \"hello\"}"}`} {
		err = socket.Write(ctx, websocket.MessageText, []byte(request))
	}
	for kind := websocket.MessageText; err == nil && kind != websocket.MessageBinary; { // the player's reply
		kind, _, err = socket.Read(ctx)
	}
	if err != nil || len(opened) == 0 || <-opened != "north" {
		t.Errorf("the verb did not run: %v", err)
	}
	stop()
	if <-done != nil {
		t.Error("stopping was an error")
	}
}
