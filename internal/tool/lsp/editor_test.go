package lsp

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// editor drives a server over the protocol, with one open file.
type editor struct {
	protocol.UnimplementedClient
	t         testing.TB
	ctx       context.Context
	conn      jsonrpc2.Conn
	server    protocol.Server
	dir       string
	published chan *protocol.PublishDiagnosticsParams
	logged    chan string

	id      protocol.TextDocumentIdentifier
	page    *page
	version int32
	cursor  protocol.Position
}

func (e *editor) PublishDiagnostics(_ context.Context, p *protocol.PublishDiagnosticsParams) error {
	select {
	case e.published <- p:
	default:
	}
	return nil
}

func (e *editor) LogMessage(_ context.Context, p *protocol.LogMessageParams) error {
	e.logged <- p.Message
	return nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// newEditor writes files, given as a name and then its contents, and opens the first.
func newEditor(t testing.TB, files ...string) *editor {
	e := &editor{t: t, dir: t.TempDir(), published: make(chan *protocol.PublishDiagnosticsParams, 4096), logged: make(chan string, 16)}
	for file := range slices.Chunk(files, 2) {
		e.write(file[0], file[1])
	}
	ours, theirs := net.Pipe()
	t.Cleanup(func() { ours.Close() })
	go func() { _ = Serve(t.Context(), theirs, Options{}) }()
	e.ctx, e.conn, e.server = protocol.NewClient(t.Context(), e, jsonrpc2.NewStream(ours))
	must(e.server.Initialize(e.ctx, &protocol.InitializeParams{}))
	e.id.URI, e.page = uri.File(filepath.Join(e.dir, files[0])), newPage(files[0], files[1])
	must(0, e.server.DidOpen(e.ctx, &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: e.id.URI, Text: files[1]}}))
	return e
}

func (e *editor) write(name, text string) {
	name = filepath.Join(e.dir, name)
	must(0, os.MkdirAll(filepath.Dir(name), 0o755))
	must(0, os.WriteFile(name, []byte(text), 0o644))
}

// set changes the open file without saving it. A ‸ is where the cursor goes.
func (e *editor) set(text string) {
	before, after, _ := strings.Cut(text, "‸")
	e.page, e.version = newPage(e.page.Name, before+after), e.version+1
	e.cursor = e.page.position(len(before))
	must(0, e.server.DidChange(e.ctx, &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id, Version: e.version},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: before + after}},
	}))
}

func (e *editor) at() protocol.TextDocumentPositionParams {
	return protocol.TextDocumentPositionParams{TextDocument: e.id, Position: e.cursor}
}

// findings waits until those of a file are published for the newest text, and are as wanted.
func (e *editor) findings(name string, wanted func([]protocol.Diagnostic) bool) []protocol.Diagnostic {
	e.t.Helper()
	var last []protocol.Diagnostic
	for patience := time.After(time.Minute); ; {
		select {
		case p := <-e.published:
			if version, given := p.Version.Get(); p.URI == uri.File(filepath.Join(e.dir, name)) && (!given || version == e.version) {
				last = p.Diagnostics
				if wanted(last) {
					return last
				}
			}
		case <-patience:
			e.t.Fatalf("the findings of %s stay %+v", name, last)
		}
	}
}

func counting(n int) func([]protocol.Diagnostic) bool {
	return func(all []protocol.Diagnostic) bool { return len(all) == n }
}

func (e *editor) offered() []string {
	var names []string
	for _, item := range must(e.server.Completion(e.ctx, &protocol.CompletionParams{TextDocumentPositionParams: e.at()})).(*protocol.CompletionList).Items {
		names = append(names, item.TextEdit.(*protocol.TextEdit).NewText)
	}
	return names
}

func (p *page) with(edits ...protocol.TextEdit) string {
	text := p.Text
	for _, edit := range slices.Backward(edits) {
		text = text[:p.offset(edit.Range.Start)] + edit.NewText + text[p.offset(edit.Range.End):]
	}
	return text
}
