package check

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/save"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/verb"
)

// Saves loads each save in a folder and those below it, and reports what would move or fail. It returns how many it tried.
// Findings name a save by its path under shown. Nothing of the story runs, and no verb of the game is called.
func Saves(p *project.Project, folder fs.FS, shown string) (findings diag.List, tried int, err error) {
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || !entry.Type().IsRegular():
			return nil
		}
		problems, isSave := trySave(p, folder, name)
		for _, d := range problems {
			findings = append(findings, aboutSave(d, path.Join(shown, name)))
		}
		if isSave {
			tried++
		}
		return nil
	})
	return findings, tried, err
}

func trySave(p *project.Project, folder fs.FS, name string) (problems diag.List, isSave bool) {
	if info, err := fs.Stat(folder, name); err == nil && info.Size() > save.MaxSize {
		return diag.List{diag.Errorf(diag.BadSave, "the file is larger than 1 GB")}, true
	}
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return diag.List{diag.Errorf(diag.BadSave, "cannot read the save: %v", err)}, true
	}
	g := engine.New(p, engine.Options{History: engine.Off})
	g.SetHooks(engine.Hooks{Host: func(*verb.Verb) {}})
	if err := g.Load(data); err != nil {
		if besideSaves(name, data) {
			return nil, false
		}
		return diag.Problems(err), true
	}
	for _, s := range g.Stories() {
		s.SetPaused(true)
	}
	for e := g.Next(); e != nil; e = g.Next() {
		if e.Problem != nil {
			problems = append(problems, e.Problem)
		}
	}
	return problems, true
}

// besideSaves reports whether a file that did not load is something else that a folder of saves holds, such as
// settings, read marks or a README. A damaged save is not: it is no whole JSON, or says that it is a save.
func besideSaves(name string, data []byte) bool {
	f, _ := source.Decode(name, data)
	doc, problem := f.MachineJSON(nil)
	if problem == nil {
		return doc.Get("format").Str() != save.Format
	}
	extension := strings.ToLower(path.Ext(name))
	return extension != ".json" && extension != ".save" && !strings.Contains(f.Text[:min(len(f.Text), 200)], save.Format)
}

// aboutSave moves a finding to the save, and says in its message where in the story it is.
func aboutSave(d *diag.Diagnostic, file string) *diag.Diagnostic {
	out := &diag.Diagnostic{Severity: d.Severity, Code: d.Code, Message: d.Message, File: file}
	if d.File != "" {
		out.Message = fmt.Sprintf("%s (%s)", d.Message, report.Where(d))
	}
	out.Mend = cmp.Or(d.Mend, `if something was renamed, list it under "renamed" in weft.json`)
	if d.Code == diag.BadSave {
		out.Mend = d.Mend
	}
	return out
}
