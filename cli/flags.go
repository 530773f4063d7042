package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/trace"
)

// runFlags is the flags of every command that runs a story.
type runFlags struct {
	Start  string   `placeholder:"SCRIPT" help:"Start at this script, or script#label, instead of the project's startup script."`
	Choose string   `placeholder:"PICKS" help:"Picks to make, in order: 2,1,3x10, and wait, back, text=WORDS or roll=N. @FILE reads them from a file."`
	Set    []string `placeholder:"NAME=JSON" sep:"none" help:"Set a global before the start. May be repeated."`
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

// parseEach reads the values of a flag that may be repeated.
func parseEach[T any](flag string, values []string, parse func(string) (T, error)) ([]T, error) {
	all := make([]T, len(values))
	for i, s := range values {
		var err error
		if all[i], err = parse(s); err != nil {
			return nil, usageError{fmt.Errorf("%s: %w", flag, err)}
		}
	}
	return all, nil
}
