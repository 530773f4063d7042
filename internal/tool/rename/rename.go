// Package rename works out the edits that give something in a project a new name. It changes no file itself.
//
// Each plan is tried before it is returned: the project is loaded as it would be, and every name in it must
// still lead to what it led to. So a new name that is taken, hidden by another, or no name at all is refused.
package rename

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/value"
)

// Edit replaces some bytes of a file's text.
type Edit struct {
	Start, End int
	Text       string
}

// Edited is the edits of one file, in order and apart. Its text has LF line ends, whatever the disk has.
type Edited struct {
	File  *source.File // by its path before any move; empty if it is new
	Edits []Edit
}

// Text returns the file's text with the edits made.
func (e *Edited) Text() string {
	var out strings.Builder
	at := 0
	for _, edit := range e.Edits {
		out.WriteString(e.File.Text[at:edit.Start])
		out.WriteString(edit.Text)
		at = edit.End
	}
	return out.String() + e.File.Text[at:]
}

// Move gives a file another path.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Plan is all that a renaming takes. The edits are made first, and then the moves.
type Plan struct {
	Files  []*Edited
	Moves  []Move
	Doubts diag.List // places that are left as they are, and may mean the old name
}

// Options says how to rename.
type Options struct {
	Load project.Options // as the project was loaded
	// NoRecord leaves the old name out of weft.json, as is right for one that no player's save can hold.
	NoRecord bool
}

type renaming struct {
	Plan
	*refs.Finder
	options Options
	old     refs.Symbol
	to      string
	refs    []refs.Ref
	moved   map[string]string
	edited  map[string]*Edited
	dropped map[int]bool // the references that are known not to follow
}

// To plans a symbol's renaming. A file may be a folder, and is given its new path from the project's root.
func To(p *project.Project, old refs.Symbol, to string, o Options) (*Plan, error) {
	r := &renaming{Finder: refs.NewFinder(p), options: o, old: old, to: to, moved: map[string]string{}, edited: map[string]*Edited{}, dropped: map[int]bool{}}
	if to == old.Name {
		return &r.Plan, nil
	}
	r.refs = r.All()
	for _, step := range []func() error{r.checkName, r.planMoves, r.editNames, r.editPaths, r.editSettings, r.try} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.doubt()
	return &r.Plan, nil
}

func (r *renaming) checkName() error {
	old := r.old
	u := r.Script(old.File)
	slot, isGlobal := r.Globals[old.Name]
	switch {
	case r.to == "" || r.to != strings.TrimSpace(r.to) || strings.ContainsAny(r.to, `"\`) || strings.ContainsFunc(r.to, unicode.IsControl):
		return fmt.Errorf("%q cannot be a name", r.to)
	case old.Kind == refs.Word:
		return errors.New("this is not a name that the project gives")
	case (old.Kind == refs.Input || old.Kind == refs.Output) && (r.to == "then" || r.to == "graph"):
		return fmt.Errorf("a Call graph node needs the name %q for itself", r.to)
	case old.Kind == refs.Global && (old.Name == project.EndingsVariable && r.Endings != nil || old.Name == project.GalleryVariable && r.Gallery != nil):
		return fmt.Errorf("the players' menus read %q by that name", old.Name)
	case u != nil && !u.Prose && u.Graph == nil, old.Kind == refs.Global && isGlobal && r.Shared[slot].ID != "":
		return errFromExport
	case old.Kind != refs.File && !slices.ContainsFunc(r.refs, func(ref refs.Ref) bool { return ref.Symbol == old }):
		return fmt.Errorf("there is no %s %q", old.Kind, old.Name)
	}
	taken := old
	taken.Name = r.to
	// A declaration that nothing uses yet may take a name that is used and not declared: that is how such a name gets one.
	isUsed := slices.ContainsFunc(r.refs, func(ref refs.Ref) bool { return ref.Symbol == old && !ref.Declares })
	for i := range r.refs {
		if ref := &r.refs[i]; ref.Symbol == taken && old.Kind != refs.File && (isUsed || ref.Declares) {
			return ref.Locate(diag.Errorf(diag.BadArgument, "the name %q is in use already", r.to))
		}
	}
	return nil
}

var errFromExport = errors.New("this belongs to a StoryFlow export: rename it in StoryFlow, and export again")

// replace adds an edit that writes a name in the place of a reference.
func (r *renaming) replace(ref *refs.Ref, name string) {
	switch {
	case ref.Quoting == refs.InJSON:
		quoted := value.AppendQuoted(nil, name)
		name = string(quoted[1 : len(quoted)-1])
	case ref.Quoting == refs.OneWord && strings.ContainsFunc(name, unicode.IsSpace):
		name = `"` + name + `"`
	}
	e := r.editsOf(ref.In)
	at, _ := slices.BinarySearchFunc(e.Edits, ref.Start, func(edit Edit, start int) int { return edit.Start - start })
	e.Edits = slices.Insert(e.Edits, at, Edit{ref.Start, ref.End, name})
}

func (r *renaming) editsOf(f *source.File) *Edited {
	if r.edited[f.Name] == nil {
		r.edited[f.Name] = &Edited{File: f}
		r.Files = append(r.Files, r.edited[f.Name])
	}
	return r.edited[f.Name]
}

func (r *renaming) editNames() error {
	for i := range r.refs {
		ref := &r.refs[i]
		byShownName := ref.Kind == refs.Character && ref.Written != ref.Name
		if ref.Symbol == r.old && ref.Kind != refs.File && !byShownName {
			r.replace(ref, r.to)
		}
	}
	return nil
}

// doubt lists the texts that spell the old name where only a run could tell what they mean, and the files that could not be read.
func (r *renaming) doubt() {
	spellings := map[string]bool{r.old.Name: r.old.Kind != refs.Character && r.old.Kind != refs.Input && r.old.Kind != refs.Output}
	for from := range r.moved {
		spellings[from] = true
	}
	for i := range r.refs {
		ref := &r.refs[i]
		if ref.Kind != refs.Word || ref.Meaning != "" {
			continue
		}
		script, label, _ := strings.Cut(ref.Name, "#")
		u := r.Script(script)
		asTarget := label != "" && u != nil && (r.moved[u.File.Name] != "" || r.old == refs.Symbol{Kind: refs.Label, File: u.File.Name, Name: label})
		isRoute := strings.HasSuffix(ref.In.Name, ".route")
		if asTarget || spellings[ref.Name] && (r.old.Kind != refs.Local || isRoute) {
			r.Doubts = append(r.Doubts, ref.Locate(diag.Warnf(diag.BadArgument, "this text is %q, which may or may not mean the %s", ref.Name, r.old.Kind)))
		}
	}
	r.doubtUnread()
}

func (r *renaming) doubtUnread() {
	var unread []string
	for _, d := range r.Findings {
		if d.Code == diag.Syntax && d.Severity == diag.Error && !slices.Contains(unread, d.File) {
			unread = append(unread, d.File)
		}
	}
	for _, file := range r.Finder.Files {
		if strings.HasSuffix(file, ".css") && r.old.Kind == refs.File {
			unread = append(unread, file)
		}
	}
	word := r.old.Name
	if r.old.Kind == refs.File {
		word = stem(word)
	}
	for _, file := range unread {
		f, _ := source.Read(r.FS, file) // one that cannot be read is empty
		text := f.Text
		if e := r.edited[file]; e != nil {
			text = strings.ReplaceAll(e.Text(), r.to, "")
		}
		if strings.Contains(text, word) {
			d := diag.Warnf(diag.Syntax, "not all of this file can be read for names, and it has the word %q", word)
			d.File = file
			r.Doubts = append(r.Doubts, d)
		}
	}
}
