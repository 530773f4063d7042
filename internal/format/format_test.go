package format

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

// Formats end at lowering. Code that must know one all the same, as an editor of it does, says why beside the import.
func TestNothingElseNamesAFormatWithoutAReason(t *testing.T) {
	root, imports := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (name == "internal/format" || entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly|parser.ParseComments)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if !strings.Contains(spec.Path.Value, "/internal/format/") {
				continue
			}
			imports++
			if len(strings.Fields(spec.Comment.Text())) < 3 {
				t.Errorf("%s imports %s: read a fact that lowering states, or give the reason in a comment on that line", name, spec.Path.Value)
			}
		}
		return nil
	})
	if err != nil || imports == 0 {
		t.Fatalf("found %d imports of formats: %v", imports, err)
	}
}
