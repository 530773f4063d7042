package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/tool/trace"
)

// pathArg is the PATH of a command that takes a project or one file of it.
type pathArg struct {
	Path string `arg:"" default:"." help:"A project folder, or one script, graph or scene file (default: this folder)."`
}

// folderArg is the PATH of a command that works on a whole project.
type folderArg struct {
	Path string `arg:"" default:"." help:"A project folder (default: this folder)."`
}

func (a *folderArg) mustBeFolder() error {
	info, err := open.Stat(a.Path)
	if err == nil && !info.IsDir() {
		return usageError{fmt.Errorf("%s is a file: give the project's folder", a.Path)}
	}
	return err
}

// runFlags is the flags of every command that runs a story.
type runFlags struct {
	Start  string   `placeholder:"SCRIPT" help:"Start at this script, at script#label, or at script:LINE."`
	Choose string   `placeholder:"PICKS" help:"Picks to make, in order: 2,1,3x10, and wait, back, text=WORDS, roll=N or result=VALUE. @FILE reads them from a file."`
	Set    []string `placeholder:"NAME=VALUE" sep:"none" help:"Set a global before the start. May be repeated."`
	Lang   string   `placeholder:"CODE" help:"Use this language, or pseudo to find untranslated and overlong text."`
}

// parse reads the picks and the settings.
func (f *runFlags) parse() (*picks.Queue, []trace.Setting, error) {
	list := f.Choose
	if name, ok := strings.CutPrefix(list, "@"); ok {
		file, problem := source.Read(os.DirFS(filepath.Dir(name)), filepath.Base(name))
		if problem != nil && (file.Text != "" || problem.Line == 0) { // an empty file is no picks
			return nil, nil, usageError{fmt.Errorf("--choose: %w", problem)}
		}
		list = file.Text
	}
	queue, err := picks.Parse(list)
	if err != nil {
		return nil, nil, usageError{fmt.Errorf("--choose: %w", err)}
	}
	settings, err := parseEach("--set", f.Set, trace.ParseSetting)
	return queue, settings, err
}

// warnOfUnknown reports each --set that is likely a slip. It is still made, since a graph may compute the name.
func (e *env) warnOfUnknown(t *open.Target, settings []trace.Setting) {
	for _, s := range settings {
		if _, known := t.Globals[s.Name]; !known {
			d := diag.Warnf(diag.Unused, "--set: the project has no global %q", s.Name)
			report.Write(e.stderr, diag.List{diag.Mended(d, diag.Suggest(s.Name, slices.Sorted(maps.Keys(t.Globals))))})
		}
	}
}

// readSave reads the file that --load names.
func readSave(name string) ([]byte, error) {
	var missing *diag.Diagnostic
	if _, err := open.Stat(name); errors.As(err, &missing) {
		missing.Code = diag.BadSave
		return nil, missing
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, diag.Errorf(diag.BadSave, "cannot read the save: %v", err)
	}
	return data, nil
}

// parseEach reads the values of a flag that may be repeated.
func parseEach[T any](flag string, values []string, parse func(string) (T, error)) ([]T, error) {
	all := make([]T, len(values))
	for i, s := range values {
		var err error
		all[i], err = parse(s)
		if err != nil {
			return nil, usageError{fmt.Errorf("%s: %w", flag, err)}
		}
	}
	return all, nil
}
