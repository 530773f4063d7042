// Package livesync hears from a StoryFlow Editor on this machine when it has exported its project.
//
// The editor is a WebSocket server. No content crosses the socket: it names a
// folder, and the client reads the export there.
package livesync

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	retry     = 500 * time.Millisecond
	handshake = 5 * time.Second
)

// Event is news of the editor.
type Event struct {
	Connected bool
	Export    string // the folder that it has just exported to; empty if only the connection changed
}

type message struct {
	Type    string            `json:"type"`
	Payload map[string]string `json:"payload,omitempty"`
}

// Follow tells what the editor at a port of the loopback interface does, until ctx ends.
// It connects again whenever it is dropped. Version is Weft's, for the editor to show.
func Follow(ctx context.Context, port uint16, version string, tell func(Event)) {
	for ctx.Err() == nil {
		if conn, err := dial(ctx, port); err == nil {
			tell(Event{Connected: true})
			listen(ctx, conn, version, tell)
			_ = conn.CloseNow()
			if ctx.Err() == nil {
				tell(Event{})
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(retry):
		}
	}
}

// dial connects by address, with no name lookup, proxy or redirect, any of which could lead off the machine.
func dial(ctx context.Context, port uint16) (*websocket.Conn, error) {
	number := strconv.Itoa(int(port))
	loopback := func(ctx context.Context, _, _ string) (net.Conn, error) {
		var d net.Dialer
		if conn, err := d.DialContext(ctx, "tcp4", "127.0.0.1:"+number); err == nil {
			return conn, nil
		}
		return d.DialContext(ctx, "tcp6", "[::1]:"+number)
	}
	client := &http.Client{
		Timeout:       handshake,
		Transport:     &http.Transport{DialContext: loopback, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	conn, _, err := websocket.Dial(ctx, "ws://localhost:"+number, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial closes it
	return conn, err
}

// listen returns when the connection fails.
func listen(ctx context.Context, conn *websocket.Conn, version string, tell func(Event)) {
	conn.SetReadLimit(1 << 20)
	err := wsjson.Write(ctx, conn, message{"connect", map[string]string{"engine": "weft", "version": version, "pluginVersion": version}})
	if err == nil {
		err = wsjson.Write(ctx, conn, message{Type: "request-sync"})
	}
	for err == nil {
		var data []byte
		var heard struct {
			Type    string
			Payload struct{ ProjectPath string }
		}
		_, data, err = conn.Read(ctx)
		_ = json.Unmarshal(data, &heard) // what does not fit is ignored, like an unknown type
		switch heard.Type {
		case "ping":
			err = wsjson.Write(ctx, conn, message{Type: "pong"})
		case "project-updated":
			if dir, ok := exportOf(heard.Payload.ProjectPath); ok {
				tell(Event{Connected: true, Export: dir})
			}
		}
	}
}

// exportOf returns the export's folder under a project path, unless that is relative or names a network share.
func exportOf(projectPath string) (string, bool) {
	slashed := strings.ReplaceAll(projectPath, `\`, "/")
	dir := filepath.FromSlash(slashed)
	return filepath.Join(dir, "build"), filepath.IsAbs(dir) && !strings.HasPrefix(slashed, "//")
}
