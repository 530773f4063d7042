package disk

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWriteLeavesOnlyWholeFiles(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "de.csv")
	for _, err := range []error{
		os.WriteFile(filepath.Join(dir, ".de.csv"+draftMark+"KILLED"), []byte("half"), 0o666),
		Write(name, []byte("one")), Write(name, []byte("two")),
		os.MkdirAll(filepath.Join(dir, "folder", "full"), 0o777),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if Write(filepath.Join(dir, "folder"), []byte("three")) == nil {
		t.Error("a folder was written over")
	}
	data, _ := os.ReadFile(name)
	if entries, _ := os.ReadDir(dir); string(data) != "two" || len(entries) != 2 {
		t.Errorf("%q among %v", data, entries)
	}
}
