package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheGeneratedFilesAreUpToDate(t *testing.T) {
	const root = "../../.."
	d, err := parse("..")
	if err != nil {
		t.Fatal(err)
	}
	files, err := generate(d, root)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(root, name)); string(got) != want {
			t.Errorf("%s is stale: run go generate ./internal/protocol", name)
		}
	}
}
