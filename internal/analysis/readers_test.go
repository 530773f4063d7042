package analysis_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// Instructions are made by lowering, run by the engine, and read by analysis and the three tools that extend it.
func TestNothingElseReadsLoweredCode(t *testing.T) {
	may := regexp.MustCompile(`^internal/(ir|lower|expr|format|vm|lanes|engine|analysis|tool/(check|explore|storymap))/`)
	reads := regexp.MustCompile(`\.Code\[|range [\w.]+\.Code\b|\bir\.Instr\b`)
	root, readers := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if reads.Match(text) {
			readers++
			if !may.MatchString(name) {
				t.Errorf("%s reads instructions: ask package analysis, or have lowering state the fact", name)
			}
		}
		return err
	})
	if err != nil || readers == 0 {
		t.Fatalf("found %d readers of instructions: %v", readers, err)
	}
}
