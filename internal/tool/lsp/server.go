// Package lsp is the language server, for editors and the studio alike.
//
// It holds no rule of the language: it asks the syntax tree, the loaded project, check, refs, rename and tidy.
// Messages are handled one at a time, in order. Only checking a whole project goes on beside them.
package lsp

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
)

// Options says what to serve.
type Options struct {
	Load    project.Options
	Version string
	// Dir, if set, is the one project that is served, whatever it holds. Its files are then known as file:///path-from-its-root.
	Dir string
	// Host, if set, has that project's files. It shows their findings itself, so the server publishes none.
	Host *Host
}

// Host is a program that the server runs inside.
type Host struct {
	Files   func() fs.FS    // as they are now
	Changes <-chan struct{} // gives one when they are no longer so
}

type server struct {
	protocol.UnimplementedServer
	Options
	ctx        context.Context
	client     protocol.Client
	exit       context.CancelFunc
	workspaces map[string]*workspace // by folder
	documents  map[uri.URI]*document // that are open and in a project
	outside    map[uri.URI]*document // that are open and in none, as yet
}

// codec reads and writes the protocol's unions.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// Serve speaks the protocol on a byte stream until the editor leaves or ctx ends.
func Serve(ctx context.Context, stream io.ReadWriteCloser, o Options) error {
	return ServeMessages(ctx, jsonrpc2.NewStream(stream), o)
}

// ServeMessages is Serve for a stream that brings whole messages.
func ServeMessages(ctx context.Context, stream jsonrpc2.Stream, o Options) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	conn := jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{}))
	s := &server{
		Options: o, ctx: ctx, exit: exit, client: protocol.ClientDispatcher(conn),
		workspaces: map[string]*workspace{}, documents: map[uri.URI]*document{}, outside: map[uri.URI]*document{},
	}
	conn.Go(ctx, s.surviveNotifications(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	select {
	case <-ctx.Done():
		return nil
	case <-conn.Done():
		if err := conn.Err(); !errors.Is(err, io.EOF) {
			return err
		}
		return nil
	}
}

// surviveNotifications keeps a notification's error from the connection, which would end on it.
// One that the server does not know is dropped, as the protocol asks. Any other error goes to the editor's log.
// $/cancelRequest is dropped too: messages are handled in order, so its request has its answer already.
func (s *server) surviveNotifications(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, message *jsonrpc2.Request) (any, error) {
		result, err := handle(ctx, message)
		if message.IsCall() {
			return result, err
		}
		if err == nil || errors.Is(err, jsonrpc2.ErrMethodNotFound) {
			return nil, nil
		}
		complaint := message.Method() + " is ignored: " + err.Error()
		return nil, s.client.LogMessage(ctx, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: complaint})
	}
}

func (s *server) Initialize(context.Context, *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	const yes = protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "weft", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:           &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes},
			CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{"[", "{", "@", "#", "=", "."}},
			SignatureHelpProvider:      &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}, RetriggerCharacters: []string{" "}},
			RenameProvider:             &protocol.RenameOptions{PrepareProvider: new(true)},
			SemanticTokensProvider:     &protocol.SemanticTokensOptions{Legend: legend(), Full: yes},
			HoverProvider:              yes,
			DefinitionProvider:         yes,
			ReferencesProvider:         yes,
			DocumentSymbolProvider:     yes,
			WorkspaceSymbolProvider:    yes,
			FoldingRangeProvider:       yes,
			CodeActionProvider:         yes,
			DocumentFormattingProvider: yes,
		},
	}, nil
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error { return nil }
func (s *server) Shutdown(context.Context) error                                 { return nil }

func (s *server) Exit(context.Context) error {
	s.exit()
	return nil
}

// script returns an open document if it is a script.txt of its project, with that project as it was last loaded. Otherwise it returns nil.
func (s *server) script(id protocol.TextDocumentIdentifier) (*document, *loaded) {
	d := s.documents[id.URI]
	if d == nil || !source.IsText(d.Name) {
		return nil, nil
	}
	l := d.workspace.recent()
	if l != nil && l.scriptIn(d.Name) == nil {
		l = d.workspace.current()
	}
	if l == nil || l.scriptIn(d.Name) == nil {
		return nil, nil
	}
	return d, l
}
