package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// locateMethod is the server's own request. Given an open document's identifier, it answers with its [location], or null if it is no script.
const locateMethod = "weft/locate"

// location says where a script is, for an editor's commands.
type location struct {
	Project string `json:"project"` // its folder
	File    string `json:"file"`    // from there
}

// Request answers the requests that the protocol does not define.
func (s *server) Request(_ context.Context, method string, params any) (any, error) {
	if method != locateMethod {
		return nil, jsonrpc2.ErrMethodNotFound
	}
	var id protocol.TextDocumentIdentifier
	data, err := protocol.Marshal(params)
	if err == nil {
		err = protocol.Unmarshal(data, &id)
	}
	s.regroup()
	if d, _ := s.script(id); d != nil {
		return location{d.workspace.dir, d.Name}, nil
	}
	return nil, err
}
