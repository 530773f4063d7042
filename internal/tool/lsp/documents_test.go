package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func (e *editor) saved() {
	must(0, e.server.DidSave(e.ctx, &protocol.DidSaveTextDocumentParams{TextDocument: e.id}))
}

func TestAnOpenFileJoinsAProjectThatIsMadeLater(t *testing.T) {
	for _, marker := range [][2]string{{"weft.json", "{}"}, {"script.txt", "-> inn"}} {
		e := newEditor(t, "inn.txt", "Hello.")
		e.set("# door\nHello.\n-> do‸")
		if got := e.offered(); got != nil {
			t.Errorf("outside a project, the server offers %q", got)
		}
		e.write(marker[0], marker[1])
		e.saved()
		if got := e.offered(); !slices.Equal(got, []string{"door"}) {
			t.Errorf("with a %s, the server offers %q", marker[0], got)
		}
	}
}

func TestAnOpenFileMovesToTheProjectAboveIt(t *testing.T) {
	e := newEditor(t, "town/script.txt", "Hello.\n-> sea/pier", "sea/pier.txt", "Gulls.")
	e.findings("town/script.txt", counting(1))
	e.write("weft.json", `{"start": "town/script"}`)
	e.set("Hello.\n-> sea/pi‸")
	if got := e.offered(); !slices.Equal(got, []string{"sea/pier"}) {
		t.Errorf("the server offers %q", got)
	}
}

func TestFindingsGoWithTheirProject(t *testing.T) {
	e := newEditor(t, "inn.txt", "Hello.\n-> nowhere", "weft.json", `{"start": "inn"}`)
	e.findings("inn.txt", counting(1))
	must(0, os.Remove(filepath.Join(e.dir, "weft.json")))
	e.saved()
	e.findings("inn.txt", counting(0))
}

func TestARefusedRenamingNamesTheCause(t *testing.T) {
	for want, files := range map[string][]string{
		"weft.json:1":    {"script.txt", "", "weft.json", `{"title": `},
		"in no project":  {"notes.txt", ""},
		"put the cursor": {"script.txt", ""},
	} {
		e := newEditor(t, files...)
		e.set("Hel‸lo.")
		_, early := e.server.PrepareRename(e.ctx, &protocol.PrepareRenameParams{TextDocumentPositionParams: e.at()})
		_, late := e.server.Rename(e.ctx, &protocol.RenameParams{TextDocumentPositionParams: e.at(), NewName: "gate"})
		for _, err := range []error{early, late} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}
