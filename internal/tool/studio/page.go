package studio

import (
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.lsp.dev/jsonrpc2"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/studio/debug"
	"github.com/weft/weft/internal/tool/studio/folder"
)

// maxRequest is the longest message that a page may send, in bytes.
const maxRequest = source.MaxSize

// page is one browser tab.
type page struct {
	*Server
	tab      string // names its drafts, and outlasts a dropped connection and a reload
	ctx      context.Context
	socket   *websocket.Conn
	debugger *debug.Debugger
	stale    chan struct{} // holds one if the page needs a new analysis

	language      jsonrpc2.Stream // to its language server, or nil until it has asked for one
	languageStale chan struct{}   // holds one if that must read the files again

	untold  []folder.Move // that other pages have made; guarded by the server's mu
	telling sync.Mutex    // held while those are sent

	documents sync.Mutex
	opened    map[string]bool
	edited    folder.Edited
}

// message is a reply, which has the request's ID, or news.
type message struct {
	ID     uint32 `json:"id,omitzero"`
	Event  string `json:"event,omitzero"`
	Result any    `json:"result"`
	Error  string `json:"error,omitzero"`
}

func (s *Server) connect(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(maxRequest)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	p := &page{Server: s, tab: r.URL.Query().Get("tab"), ctx: ctx, socket: socket, opened: map[string]bool{}, edited: folder.Edited{}}
	p.stale, p.languageStale = make(chan struct{}, 1), make(chan struct{}, 1)
	p.debugger = debug.New(ctx, s.folder.FS(), s.options, func(r *debug.Report) { p.send(message{Event: "debug", Result: r}) })

	s.mu.Lock()
	s.pages[p] = true
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		delete(s.pages, p)
		s.mu.Unlock()
	}()
	go p.keepAnalysing()
	p.invalidate()
	p.readRequests()
}

func (s *Server) openTabs() (tabs []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for p := range s.pages {
		tabs = append(tabs, p.tab)
	}
	return tabs
}

func (p *page) readRequests() {
	for {
		_, data, err := p.socket.Read(p.ctx)
		if err != nil {
			return
		}
		var r request
		if err := json.Unmarshal(data, &r, jsontext.AllowInvalidUTF8(true)); err != nil {
			p.reply(r.ID, nil, err)
		} else if result, err := p.do(&r); !errors.Is(err, errLater) {
			p.reply(r.ID, result, err)
		}
	}
}

func (p *page) reply(id uint32, result any, err error) {
	if err != nil {
		p.send(message{ID: id, Error: err.Error()})
	} else {
		p.send(message{ID: id, Result: result})
	}
}

func (p *page) send(m message) {
	data, err := json.Marshal(m, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		p.reply(m.ID, nil, err)
		return
	}
	_ = p.socket.Write(p.ctx, websocket.MessageText, data) // a failure closes the socket, which ends readRequests
}

// sendBytes replies with the request's ID, in four bytes, and then data.
func (p *page) sendBytes(id uint32, data []byte) {
	_ = p.socket.Write(p.ctx, websocket.MessageBinary, append(binary.LittleEndian.AppendUint32(nil, id), data...)) // as in send
}

func (p *page) changed(paths []string) {
	p.tellOfMoves()
	p.send(message{Event: "changed", Result: paths})
	p.invalidate()
	p.debugger.SetEdited(p.files())
	p.debugger.Reload(paths)
}

func (p *page) invalidate() {
	for _, stale := range [...]chan struct{}{p.stale, p.languageStale} {
		select {
		case stale <- struct{}{}:
		default:
		}
	}
}

// keepAnalysing answers any number of edits that come during one analysis with one more.
func (p *page) keepAnalysing() {
	for {
		select {
		case <-p.ctx.Done():
			return
		case <-p.stale:
			p.documents.Lock()
			fsys, opened := p.edited.Over(p.folder.FS()), slices.Sorted(maps.Keys(p.opened))
			p.documents.Unlock()
			p.send(message{Event: "analysis", Result: analyse(fsys, p.options, opened)})
		}
	}
}
