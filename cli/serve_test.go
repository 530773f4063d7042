package cli

import (
	"strings"
	"testing"
)

func TestServeNamesAFolderThatItCannotRead(t *testing.T) {
	enterProject(t, map[string]string{"story/script.txt": "Hello.\n"})
	out, status := typeAt(`{"op":"engine.load","folder":"elsewhere"}`+"\n"+`{"op":"engine.load","folder":"story"}`, "serve")
	refused, loaded, _ := strings.Cut(out, "\n")
	if status != 0 || !strings.Contains(refused, `cannot read the folder \"elsewhere\"`) || !strings.HasPrefix(loaded, `{"result":`) {
		t.Errorf("it exits with %d after\n%s", status, out)
	}
}
