// Package importer is `weft import`: it turns a story in ink or Yarn into an ordinary project.
package importer

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/importer/draft"
	"github.com/weft/weft/internal/tool/importer/ink"
	"github.com/weft/weft/internal/tool/importer/yarn"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/translate"
)

// Result is an import that is not yet on disk.
type Result struct {
	Files    map[string][]byte // by path from the project's root; nil if the source has mistakes
	Findings diag.List         // with paths from the source's folder
}

// Path imports an .ink, .yarn or .yarnproject file, or a folder of Yarn. Nothing outside its folder is read.
func Path(name string) (*Result, error) {
	info, err := open.Stat(name)
	if err != nil {
		return nil, err
	}
	dir, file := filepath.Dir(name), filepath.Base(name)
	if info.IsDir() {
		dir, file = name, "."
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return FS(root.FS(), file), nil
}

// FS is Path for a file at the root of any file system. File is "." for all of it.
func FS(fsys fs.FS, file string) *Result {
	report := new(draft.Report)
	var p *draft.Project
	switch strings.ToLower(path.Ext(file)) {
	case ".ink":
		p = ink.Import(fsys, file, report)
	case ".yarn", ".yarnproject", ".":
		p = yarn.Import(fsys, file, report)
	default:
		d := diag.Mended(diag.Errorf(diag.Syntax, "this is neither ink nor Yarn"), "give an .ink, .yarn or .yarnproject file, or a folder of Yarn")
		d.File = file
		report.Unreadable(d)
	}
	diag.Sort(report.Findings)
	result := &Result{Findings: report.Findings}
	if p != nil {
		result.assemble(p)
	}
	return result
}

func (r *Result) assemble(p *draft.Project) {
	var settings bytes.Buffer
	encoder := json.NewEncoder(&settings)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(p.Settings) // it holds only text and numbers
	r.Files = map[string][]byte{project.SettingsFile: settings.Bytes()}
	for _, script := range p.Scripts {
		if text := script.String(); text != "" {
			r.Files[script.Name+".txt"] = []byte(text)
		}
	}
	t := r.load()
	if t == nil || p.Translations == nil {
		return
	}
	story, err := translate.Open(t)
	if err != nil {
		return // load has reported the broken script
	}
	for _, language := range p.Translations {
		r.Files[project.LocalesDir+"/"+language.Language+locale.PO] = story.NewPO(language.Language, language.Texts)
	}
	r.load()
}

func (r *Result) folder() fs.FS {
	folder := fstest.MapFS{}
	for name, data := range r.Files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	return folder
}

// load loads the project, so that whatever Weft refuses in it is a finding of the import. It returns nil if there is any such thing.
func (r *Result) load() *open.Target {
	t, err := open.FS(r.folder(), "", project.Options{})
	if err != nil {
		r.Findings = append(r.Findings, diag.Errorf(diag.NotImported, "the imported project does not load: %v", err))
		return nil
	}
	before := len(r.Findings)
	for _, d := range t.Findings {
		if d.Severity == diag.Error || d.Code == diag.Translation {
			d = diag.As(d, diag.Error)
			d.Code, d.Message = diag.NotImported, "in the imported project, "+d.Message
			r.Findings = append(r.Findings, d)
		}
	}
	if len(r.Findings) > before {
		return nil
	}
	return t
}
