package studio

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/tool/rename"
	"github.com/weft/weft/internal/tool/studio/debug"
	"github.com/weft/weft/internal/tool/studio/folder"
)

// fileRequest has the fields of the operations that rename things and change several files.
type fileRequest struct {
	Wish   wish        `json:"wish"`
	Change int         `json:"change"`
	Force  bool        `json:"force"`
	Named  refs.Symbol `json:"named"`
	To     string      `json:"to"`
	Record bool        `json:"record"`
	Line   int         `json:"line"`
	Column int         `json:"column"` // in characters, from 1
}

// wish is [folder.Wish] as a page has it.
type wish struct {
	Edits   []edit          `json:"edits"`
	Uploads []folder.Upload `json:"uploads"`
	Copies  []folder.Move   `json:"copies"`
	Moves   []folder.Move   `json:"moves"`
	Deletes []string        `json:"deletes"`
}

// outcome is the reply to a change, and to undoing or redoing it.
type outcome struct {
	folder.Outcome
	Change int      `json:"change"`
	Edited []string `json:"edited"` // the files whose later edits kept anything from being done
}

func (p *page) change(w wish) (outcome, error) {
	wanted := folder.Wish{Uploads: w.Uploads, Copies: w.Copies, Moves: w.Moves, Deletes: w.Deletes}
	for i := range w.Edits {
		file, err := w.Edits[i].file()
		if err != nil {
			return outcome{}, err
		}
		wanted.Texts = append(wanted.Texts, file)
	}
	p.mu.Lock() // so that no page hears that a file is gone before it hears where to
	defer p.mu.Unlock()
	c, err := p.folder.Do(wanted)
	if err != nil {
		return outcome{}, err
	}
	p.changes = append(p.changes, c)
	p.shareMoves(c)
	return outcome{Outcome: c.Outcome(), Change: len(p.changes) - 1}, nil
}

func (p *page) swap(change int, force bool) (outcome, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if change < 0 || change >= len(p.changes) {
		return outcome{}, errors.New("the studio knows of no such change")
	}
	c := p.changes[change]
	err := p.folder.Swap(c, force)
	if edited, ok := errors.AsType[folder.EditedSince](err); ok {
		return outcome{Edited: edited}, nil
	} else if err != nil {
		return outcome{}, err
	}
	p.shareMoves(c)
	return outcome{Outcome: c.Outcome(), Change: change}, nil
}

// shareMoves tells the other pages of the files to which a change has just given other paths. The caller holds mu.
func (p *page) shareMoves(c *folder.Change) {
	moves := slices.DeleteFunc(c.Outcome().Moves, func(m folder.Move) bool { return m.From == "" || m.To == "" })
	for other := range p.pages {
		if other != p {
			other.untold = append(other.untold, moves...)
			go other.tellOfMoves()
		}
	}
}

// tellOfMoves sends the moves that other pages have made, in their order.
func (p *page) tellOfMoves() {
	p.telling.Lock()
	defer p.telling.Unlock()
	p.mu.Lock()
	moves := p.untold
	p.untold = nil
	p.mu.Unlock()
	if len(moves) > 0 {
		p.send(message{Event: "moved", Result: moves})
	}
}

func (s *Server) shelve(e *edit) (string, error) {
	file, err := e.file()
	if err != nil {
		return "", err
	}
	return s.folder.Shelve(file)
}

// renaming is a plan, with each file as it is to be saved.
type renaming struct {
	Files  []folder.File `json:"files"`
	Moves  []rename.Move `json:"moves"`
	Doubts diag.List     `json:"doubts"`
}

func (p *page) rename(r *request) (renaming, error) {
	t, err := p.load()
	if err != nil {
		return renaming{}, err
	}
	plan, err := rename.To(t.Project, r.Named, r.To, rename.Options{Load: p.options, NoRecord: !r.Record})
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return renaming{}, fmt.Errorf("not renamed: %s (%s)", d.Message, d.Place())
	} else if err != nil {
		return renaming{}, fmt.Errorf("not renamed: %w", err)
	}
	out := renaming{Moves: plan.Moves, Doubts: plan.Doubts}
	for _, e := range plan.Files {
		file, err := p.folder.Read(e.File.Name)
		if err != nil {
			return renaming{}, err
		}
		file.Text = folder.WithLineEnds(file.Text, e.Text())
		out.Files = append(out.Files, file)
	}
	return out, nil
}

// named returns what is named at a place of a file.
func (p *page) named(r *request) (refs.Symbol, error) {
	t, err := p.load()
	if err != nil {
		return refs.Symbol{}, err
	}
	f, _ := source.Read(t.FS, r.Path) // one that cannot be read is empty
	offset := 0
	for number, line := range strings.SplitAfter(f.Text, "\n") {
		if number+1 == r.Line {
			characters := []rune(line)
			offset += len(string(characters[:min(max(r.Column-1, 0), len(characters))]))
			break
		}
		offset += len(line)
	}
	ref, found := refs.NewFinder(t.Project).At(r.Path, offset)
	if !found {
		return refs.Symbol{}, errors.New("put the cursor on the name of a label, variable, character or file")
	}
	return ref.Symbol, nil
}

// uses returns the places that name something, but for its declarations and, of a file, those in itself.
func (p *page) uses(s refs.Symbol) ([]debug.Place, error) {
	t, err := p.load()
	if err != nil {
		return nil, err
	}
	var places []debug.Place
	for _, ref := range refs.NewFinder(t.Project).Uses(s) {
		inItself := s.Kind == refs.File && strings.HasPrefix(ref.In.Name+"/", s.Name+"/")
		if !ref.Declares && !inItself {
			places = append(places, debug.Place{File: ref.In.Name, Node: ref.Node, Line: ref.In.Line(ref.Start)})
		}
	}
	return slices.Compact(places), nil
}
