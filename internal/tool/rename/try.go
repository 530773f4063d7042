package rename

import (
	"fmt"
	"io/fs"
	"testing/fstest"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/refs"
)

// preview is a project's files as a plan would leave them.
type preview struct {
	fstest.MapFS // lists them all, and holds those that are edited
	disk         fs.FS
	onDisk       map[string]string // the old paths of the others
}

func (p preview) holder(name string) (fs.FS, string) {
	if old, ok := p.onDisk[name]; ok {
		return p.disk, old
	}
	return p.MapFS, name
}

func (p preview) Open(name string) (fs.File, error) {
	fsys, name := p.holder(name)
	return fsys.Open(name)
}

func (p preview) Stat(name string) (fs.FileInfo, error) { return fs.Stat(p.holder(name)) }
func (p preview) ReadFile(name string) ([]byte, error)  { return fs.ReadFile(p.holder(name)) }

// load loads the project as the plan so far would leave it.
func (r *renaming) load() (*refs.Finder, error) {
	p := preview{fstest.MapFS{}, r.FS, map[string]string{}}
	for _, file := range r.Finder.Files {
		p.MapFS[r.pathAfter(file)], p.onDisk[r.pathAfter(file)] = &fstest.MapFile{}, file
	}
	for file, e := range r.edited {
		p.MapFS[r.pathAfter(file)] = &fstest.MapFile{Data: []byte(e.Text())}
		delete(p.onDisk, r.pathAfter(file))
	}
	o := r.options.Load
	o.Locales = func(*project.Project) ([]project.Locale, diag.List) { return nil, nil } // they name nothing, and take time
	t, err := open.FS(p, "", o)
	if err != nil {
		return nil, fmt.Errorf("with the name %q the project could not be loaded: %w", r.to, err)
	}
	return refs.NewFinder(t.Project), nil
}

// after returns what a symbol is once the plan is carried out.
func (r *renaming) after(s refs.Symbol) refs.Symbol {
	switch {
	case s.Kind == refs.File:
		s.Name = r.pathAfter(s.Name)
	case s == r.old:
		s.Name = r.to
	case r.old.Kind == refs.Global && s.Function == r.old.Name:
		s.Function = r.to
	}
	s.File = r.pathAfter(s.File)
	return s
}

// try checks that each name in each file would still mean what it does.
func (r *renaming) try() error {
	after, err := r.load()
	if err != nil {
		return err
	}
	type use struct {
		file string
		refs.Symbol
	}
	left := map[use]int{}
	for _, ref := range after.All() {
		left[use{ref.In.Name, ref.Symbol}]++
	}
	for i := range r.refs {
		ref := &r.refs[i]
		want := use{r.pathAfter(ref.In.Name), r.after(ref.Symbol)}
		left[want]--
		if left[want] < 0 && ref.Kind != refs.Word && !r.dropped[i] {
			d := diag.Errorf(diag.BadArgument, "with the name %q, this would no longer mean the %s %q", r.to, ref.Kind, ref.Name)
			return ref.Locate(diag.Mended(d, "choose another name"))
		}
	}
	for _, u := range r.Units {
		now := after.Script(r.pathAfter(u.File.Name))
		switch {
		case now == nil || now.File.Name != r.pathAfter(u.File.Name):
			return fmt.Errorf("with the name %q, %s would no longer be read as a script", r.to, u.File.Name)
		case u.Broken == nil && now.Broken != nil:
			return fmt.Errorf("the name %q cannot be used: %w", r.to, now.Broken[0])
		}
	}
	return r.tryLowered(after)
}

// tryLowered asks the engine's own reading of the project whether a use was missed, or has come to mean something else.
func (r *renaming) tryLowered(after *refs.Finder) error {
	if slot, left := after.Globals[r.old.Name]; left && r.old.Kind == refs.Global && !after.Shared[slot].Implied {
		return fmt.Errorf("%q is used in a way that renaming cannot follow", r.old.Name)
	}
	type kind struct {
		file string
		code diag.Code
	}
	known := map[kind]int{}
	for _, d := range r.Findings {
		known[kind{r.pathAfter(d.File), d.Code}]++
	}
	for _, d := range after.Findings {
		known[kind{d.File, d.Code}]--
		if known[kind{d.File, d.Code}] < 0 {
			return fmt.Errorf("the name %q would bring a new problem: %w", r.to, d)
		}
	}
	return nil
}
