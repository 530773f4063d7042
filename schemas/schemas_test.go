package schemas

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
)

var update = flag.Bool("update", false, "write the schemas again")

const (
	nodesFile    = "nodes.schema.json"
	settingsFile = "weft.schema.json"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSchemasFollowTheCode(t *testing.T) {
	for file, s := range map[string]*schema{nodesFile: nodes(), settingsFile: settings()} {
		want, err := json.MarshalIndent(s, "", "  ")
		must(t, err)
		want = append(want, '\n')
		if *update {
			must(t, os.WriteFile(file, want, 0o644))
		}
		if got, _ := os.ReadFile(file); string(got) != string(want) {
			t.Errorf("%s is out of date: run go test ./schemas -update", file)
		}
	}
}

func published(t *testing.T, file string) *jsonschema.Resolved {
	data, err := os.ReadFile(file)
	must(t, err)
	var s schema
	must(t, json.Unmarshal(data, &s))
	resolved, err := s.Resolve(nil)
	must(t, err)
	return resolved
}

func TestRealFilesAreValid(t *testing.T) {
	for file, patterns := range map[string][]string{
		settingsFile: {"../examples/*/weft.json", "../testdata/cases/*/*/story/weft.json"},
		nodesFile:    {"../testdata/cases/dialogue/*/story/script.json"},
	} {
		s, checked := published(t, file), 0
		for _, pattern := range patterns {
			names, _ := filepath.Glob(pattern)
			for _, name := range names {
				var doc any
				if data, _ := os.ReadFile(name); json.Unmarshal(data, &doc) != nil {
					continue // a case about broken JSON
				}
				checked++
				if s.Validate(doc) != nil {
					t.Errorf("%s: %v", name, s.Validate(doc))
				}
			}
		}
		if checked < 10 {
			t.Errorf("only %d files were checked against %s", checked, file)
		}
	}
}

func TestMistakesAreInvalid(t *testing.T) {
	for file, mistakes := range map[string][]string{
		settingsFile: {`{"titel": "A"}`, `{"limits": {"call_depth": 0}}`, `{"characters": {"a": {"colour": "red"}}}`, `{"renamed": {"labels": {"a": 1}}}`},
		nodesFile: {
			`{"nxet": "a"}`, `[{"exit_delay": -1}]`, `{"nodes": [{"commands": [{"value": "a"}]}]}`, `{"flow_commands": [{"type": "sfx"}]}`,
			`{"commands": [{"type": "wait", "seconds": "1"}]}`, `{"commands": [{"type": "bg", "vaule": "a"}]}`, `{"next_if": [{"if": "a"}]}`,
		},
	} {
		s := published(t, file)
		for _, text := range mistakes {
			var doc any
			must(t, json.Unmarshal([]byte(text), &doc))
			if s.Validate(doc) == nil {
				t.Errorf("%s takes %s", file, text)
			}
		}
	}
}
