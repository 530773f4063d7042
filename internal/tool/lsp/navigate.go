package lsp

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/tool/rename"
)

// refAt returns the name at a position, in the project as it is now.
func (s *server) refAt(p protocol.TextDocumentPositionParams) (*document, *loaded, refs.Ref, bool) {
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return nil, nil, refs.Ref{}, false
	}
	l := d.workspace.current()
	if l == nil {
		return nil, nil, refs.Ref{}, false
	}
	ref, ok := refs.NewFinder(l.Project).At(d.Name, d.offset(p.Position))
	return d, l, ref, ok
}

func (w *workspace) locations(found []refs.Ref) []protocol.Location {
	pages, all := map[*source.File]*page{}, []protocol.Location{}
	for _, r := range found {
		if pages[r.In] == nil {
			pages[r.In] = pageOf(r.In)
		}
		all = append(all, protocol.Location{URI: w.uriOf(r.In.Name), Range: pages[r.In].span(r.Start, r.End)})
	}
	return all
}

// Definition leads to where a name is declared, or if it never is, to where it is first used.
func (s *server) Definition(_ context.Context, p *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	d, l, ref, ok := s.refAt(p.TextDocumentPositionParams)
	switch {
	case !ok:
		return protocol.LocationSlice{}, nil
	case ref.Kind == refs.File:
		return protocol.LocationSlice{{URI: d.workspace.uriOf(ref.Name)}}, nil
	}
	uses := refs.NewFinder(l.Project).Uses(ref.Symbol)
	found := slices.DeleteFunc(slices.Clone(uses), func(r refs.Ref) bool { return !r.Declares })
	if len(found) == 0 && ref.Kind != refs.Label {
		found = uses[:min(1, len(uses))]
	}
	return protocol.LocationSlice(d.workspace.locations(found)), nil
}

func (s *server) References(_ context.Context, p *protocol.ReferenceParams) ([]protocol.Location, error) {
	d, l, ref, ok := s.refAt(p.TextDocumentPositionParams)
	if !ok {
		return []protocol.Location{}, nil
	}
	uses := refs.NewFinder(l.Project).Uses(ref.Symbol)
	return d.workspace.locations(slices.DeleteFunc(uses, func(r refs.Ref) bool { return r.Declares && !p.Context.IncludeDeclaration })), nil
}

// Symbols finds what is declared in the projects that have had a file opened.
func (s *server) Symbols(_ context.Context, p *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	const most = 500
	kinds := map[refs.Kind]protocol.SymbolKind{refs.Label: protocol.SymbolKindNamespace, refs.Global: protocol.SymbolKindVariable, refs.Character: protocol.SymbolKindClass}
	symbols := protocol.SymbolInformationSlice{}
	for _, dir := range slices.Sorted(maps.Keys(s.workspaces)) {
		w := s.workspaces[dir]
		l := w.current()
		if l == nil {
			continue
		}
		found := slices.DeleteFunc(refs.NewFinder(l.Project).All(), func(r refs.Ref) bool {
			return !r.Declares || kinds[r.Kind] == 0 || !strings.Contains(strings.ToLower(r.Name), strings.ToLower(p.Query))
		})
		for i, where := range w.locations(found[:min(len(found), most)]) {
			about := protocol.BaseSymbolInformation{Name: found[i].Name, Kind: kinds[found[i].Kind], ContainerName: &found[i].In.Name}
			symbols = append(symbols, protocol.SymbolInformation{BaseSymbolInformation: about, Location: where})
		}
	}
	return symbols, nil
}

// nameOf returns a symbol's name as a writer would retype it: a file's without its extension.
func nameOf(s refs.Symbol) string {
	if s.Kind == refs.File {
		return strings.TrimSuffix(s.Name, path.Ext(s.Name))
	}
	return s.Name
}

func (s *server) PrepareRename(_ context.Context, p *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	d, _, ref, ok := s.refAt(p.TextDocumentPositionParams)
	if !ok {
		return nil, s.whyNoName(p.TextDocument)
	}
	return &protocol.PrepareRenamePlaceholder{Range: d.span(ref.Start, ref.End), Placeholder: nameOf(ref.Symbol)}, nil
}

// whyNoName says why nothing can be renamed at a place in a file.
func (s *server) whyNoName(id protocol.TextDocumentIdentifier) error {
	d := s.documents[id.URI]
	if d == nil {
		return errors.New("this file is in no project: no folder above it has a weft.json, and its own has no script.txt")
	}
	if l, problems := d.workspace.view().load(); l == nil {
		return fmt.Errorf("nothing can be renamed until the project loads:\n%w", problems)
	}
	return errors.New("put the cursor on a label, a script, a variable or a character")
}

func (s *server) Rename(ctx context.Context, p *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	d, l, ref, ok := s.refAt(p.TextDocumentPositionParams)
	if !ok {
		return nil, s.whyNoName(p.TextDocument)
	}
	w, name := d.workspace, p.NewName
	if extension := path.Ext(ref.Name); ref.Kind == refs.File && !strings.HasSuffix(name, extension) {
		name += extension
	}
	plan, err := rename.To(l.Project, ref.Symbol, name, rename.Options{Load: s.Load})
	if err != nil {
		return nil, err
	}
	if plan.Doubts != nil {
		left := &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "These are left as they are:\n" + plan.Doubts.Error()}
		_ = s.client.ShowMessage(ctx, left) // it fails only once the editor has gone
	}
	var changes []protocol.DocumentChange
	for _, edited := range plan.Files {
		file, text := w.uriOf(edited.File.Name), pageOf(edited.File)
		if _, err := fs.Stat(l.FS, edited.File.Name); err != nil {
			changes = append(changes, &protocol.CreateFile{Kind: "create", URI: file})
		}
		change := new(protocol.TextDocumentEdit)
		change.TextDocument.URI = file
		if open := s.documents[file]; open != nil {
			change.TextDocument.Version = &open.version
		}
		for _, e := range edited.Edits {
			change.Edits = append(change.Edits, &protocol.TextEdit{Range: text.span(e.Start, e.End), NewText: e.Text})
		}
		changes = append(changes, change)
	}
	for _, move := range plan.Moves {
		changes = append(changes, &protocol.RenameFile{Kind: "rename", OldURI: w.uriOf(move.From), NewURI: w.uriOf(move.To)})
	}
	return &protocol.WorkspaceEdit{DocumentChanges: changes}, nil
}
