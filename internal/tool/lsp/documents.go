package lsp

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weft/weft/internal/project"
)

// projectOf returns the folder of the project that a file is in, or "".
// That is the nearest with a weft.json, or else the file's own if it has a script.txt.
func projectOf(file string) string {
	has := func(dir, name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	own := filepath.Dir(file)
	for dir := own; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if has(dir, project.SettingsFile) {
			return dir
		}
	}
	if has(own, "script.txt") {
		return own
	}
	return ""
}

// place returns the workspace of a file and its path in that, or nil.
func (s *server) place(u uri.URI) (*workspace, string) {
	if !u.IsFile() {
		return nil, ""
	}
	dir, name := s.Dir, strings.TrimPrefix(u.Path(), "/")
	if dir == "" {
		dir = projectOf(u.FsPath())
		name, _ = filepath.Rel(dir, u.FsPath()) // it fails where there is no project
	}
	if dir == "" || !filepath.IsLocal(name) {
		return nil, ""
	}
	if s.workspaces[dir] == nil {
		s.workspaces[dir] = newWorkspace(s, dir)
	}
	return s.workspaces[dir], filepath.ToSlash(name)
}

func (s *server) DidOpen(_ context.Context, p *protocol.DidOpenTextDocumentParams) error {
	s.regroup()
	s.edit(p.TextDocument.URI, p.TextDocument.Version, p.TextDocument.Text)
	return nil
}

func (s *server) DidChange(_ context.Context, p *protocol.DidChangeTextDocumentParams) error {
	u := p.TextDocument.URI
	if s.documents[u] == nil && s.outside[u] == nil || len(p.ContentChanges) == 0 {
		return nil
	}
	if whole, ok := p.ContentChanges[len(p.ContentChanges)-1].(*protocol.TextDocumentContentChangeWholeDocument); ok {
		s.regroup()
		s.edit(u, p.TextDocument.Version, whole.Text)
	}
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.regroup()
	return nil
}

func (s *server) DidClose(_ context.Context, p *protocol.DidCloseTextDocumentParams) error {
	if d := s.documents[p.TextDocument.URI]; d != nil {
		d.workspace.change(d.Name, nil)
	}
	delete(s.documents, p.TextDocument.URI)
	delete(s.outside, p.TextDocument.URI)
	s.regroup()
	return nil
}

// edit gives an open file its text, in the project that it is in now.
func (s *server) edit(u uri.URI, version int32, text string) {
	w, name := s.place(u)
	if old := s.documents[u]; old != nil && old.workspace != w {
		old.workspace.change(old.Name, nil)
		old.workspace.withdraw(old.Name)
	}
	d := &document{workspace: w, uri: u, version: version, page: newPage(name, text)}
	if w == nil {
		delete(s.documents, u)
		s.outside[u] = d
		return
	}
	delete(s.outside, u)
	s.documents[u] = d
	w.change(name, d)
}

// regroup ends the workspace of each folder that is no longer a project, and moves each open file to the project that it is in now.
// Both change when a weft.json or a script.txt is made, moved or deleted.
func (s *server) regroup() {
	if s.Dir != "" {
		return
	}
	for dir, w := range s.workspaces {
		if projectOf(filepath.Join(dir, project.SettingsFile)) != dir {
			w.close()
			delete(s.workspaces, dir)
		}
	}
	for _, d := range slices.AppendSeq(slices.Collect(maps.Values(s.documents)), maps.Values(s.outside)) {
		if w, _ := s.place(d.uri); w != d.workspace {
			s.edit(d.uri, d.version, d.Text)
		}
	}
}
