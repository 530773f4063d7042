package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"github.com/weft/weft/internal/tool/refs"
)

var town = []string{
	"script.txt", "Hello.",
	"weft.json", `{"characters": {"oda": {"name": "Oda"}}, "styles": ["wave"], "commands": {"weather": {"params": {"kind": "string", "strength": "number"}}}}`,
	"town/inn.txt", "[local price = 1] [var rich = false] [var richness = 0]\n[function raise(ref x, by)]\n[x += by]\n[endfunction]\n# door\nOld Tom: It is {price}.",
	"assets/bg/pier.svg", "", "assets/char/oda/happy.svg", "", "assets/sfx/bell.ogg", "",
}

func TestFindingsFollowUnsavedTextAcrossFiles(t *testing.T) {
	e := newEditor(t, "script.txt", "# gate\nHello.\n-> other", "other.txt", "Back.\n* Again -> script#gate\n* Stop")
	e.findings("script.txt", counting(0))
	e.set("# gate\n👩‍🚀 日本語 -> othr")
	found := e.findings("script.txt", counting(1))[0]
	if want := (protocol.Range{Start: protocol.Position{Line: 1, Character: 13}, End: protocol.Position{Line: 1, Character: 17}}); found.Range != want {
		t.Errorf("the finding is at %v", found.Range)
	}
	e.set("# door\nHello.\n-> other")
	e.findings("other.txt", counting(1))
	e.write("other.txt", "Back.")
	e.findings("other.txt", counting(0))
}

func TestCompletionKnowsThePlace(t *testing.T) {
	e := newEditor(t, town...)
	for typed, want := range map[string]string{
		"# market\n-> mar‸":           "market",
		"* Go -> town/inn#‸":          "town/inn#door",
		"[call town/i‸":               "town/inn town/inn#door",
		"[call town/inn pr‸]":         "price=",
		"[call town/inn into a=pr‸":   "price",
		"-> END if richn‸":            "richness",
		"-> END if rich‸":             "",
		"-> END‸":                     "",
		"[met = true]\n[if met‸":      "",
		"日本 {1 + richn‸}":             "richness",
		"{@if richn‸":                 "richness",
		"{@wa‸":                       "wave",
		`{visits("town/inn#d‸`:        "town/inn#door",
		"[a = -> town/inn#d‸":         "town/inn#door",
		"Ol‸":                         "Old Tom: ",
		"Od‸":                         "Oda: ",
		"Oda: Ol‸":                    "",
		"// [weat‸":                   "",
		"[weat‸":                      "weather",
		"[exit: weat‸]":               "weather",
		"[weather fog st‸":            "strength=",
		"[bg pi‸":                     "pier",
		"[sfx b‸":                     "bell",
		"[char oda hap‸":              "happy",
		"[rais‸":                      "raise",
		"[function f(amount) = amo‸]": "",
		"[function f(amount)]\n[return amo‸]\n[endfunction]": "amount",
	} {
		e.set(typed)
		if got := strings.Join(e.offered(), " "); got != want {
			t.Errorf("%q offers %q, want %q", typed, got, want)
		}
	}
}

func TestCompletionKnowsTheGroupsOfStorylets(t *testing.T) {
	files := []string{
		"script.txt", "Hello.",
		"events.txt", "# fox\n[storylet Road]\nA fox.\n# owl\n[storylet road]\nAn owl.\n# ale\n[storylet \"old inn\"]\nAle.",
		"more.json", `{"nodes": [{"id": "gull", "storylet": {"group": "sea"}, "text": "A gull."}]}`,
	}
	for typed, want := range map[string]string{
		"[pick ‸":                          `Road "old inn" sea fresh`,
		"[pick ro‸]":                       "Road",
		`[pick "ol‸"]`:                     "old inn",
		"[pick sea‸":                       "",
		"[pick sea ‸":                      "fresh",
		"[pick sea fresh ‸":                "",
		"[pick ca‸]\n# a\n[storylet camp]": "camp",
		"# a\n[storylet ro‸]":              "Road",
		"# a\n[storylet sea ‸":             "",
		"# roam\nWell?\n* [options roa‸]":  "Road roam",
		"[if read‸":                        "ready",
		`[if ready("ol‸`:                   "old inn",
	} {
		e := newEditor(t, files...) // a group that one case adds must not reach the next
		e.set(typed)
		if got := strings.Join(e.offered(), " "); got != want {
			t.Errorf("%q offers %q, want %q", typed, got, want)
		}
	}
}

func TestQuickFixes(t *testing.T) {
	e := newEditor(t, "script.txt", "Hello.")
	for broken, want := range map[string]string{
		"# market\nHi.\n* A -> markte\n* B":   "# market\nHi.\n* A -> market\n* B",
		"[gold = 1] {gold} {glod}":            "[gold = 1] {gold} {gold}",
		"[a = 1]\n{a => 1}":                   "[a = 1]\n{a >= 1}",
		"{Hi|Hello}":                          "{@vary}Hi{@or}Hello{@/vary}",
		"[wait 1":                             "[wait 1]",
		"[a = 1]\n[if a]\n  One.\nTwo.":       "[a = 1]\n[if a]\n  One.\n[endif]\nTwo.",
		"[a = happy] {a}":                     `[a = "happy"] {a}`,
		"Hi.\n[endif]":                        "Hi.\n",
		"[enum M calm]\n{M.clam}":             "[enum M calm]\n{M.calm}",
		"[local a = 1] [local b = 2] Hi {b}.": " [local b = 2] Hi {b}.",
	} {
		e.set(broken)
		found := e.findings("script.txt", func(all []protocol.Diagnostic) bool { return len(all) > 0 })
		actions := must(e.server.CodeAction(e.ctx, &protocol.CodeActionParams{TextDocument: e.id, Range: found[0].Range}))
		if len(actions) == 0 {
			t.Errorf("%q has no fix for %v", broken, found[0].Message)
		} else if got := e.page.with(actions[0].(*protocol.CodeAction).Edit.Changes[e.id.URI]...); got != want {
			t.Errorf("%q is mended as %q", broken, got)
		}
	}
}

func TestHoverAndSignatures(t *testing.T) {
	e := newEditor(t, town...)
	for text, want := range map[string]string{
		"{ri‸ch}": "global rich: bool, at first false", "-> town/inn#do‸or": "label town/inn#door\nIt is {price}.",
		"[weath‸er fog]": "weather(kind: string, strength: number)", "{cl‸amp(1, 2, 3)}": "clamp(x, low, high)",
	} {
		e.set(text)
		hover := must(e.server.Hover(e.ctx, &protocol.HoverParams{TextDocumentPositionParams: e.at()}))
		if hover == nil || hover.Contents.(*protocol.MarkupContent).Value != want {
			t.Errorf("%q: %+v", text, hover)
		}
	}
	for text, want := range map[string]string{"[raise(rich, ‸": "raise(ref x, by) 1", "[weather fog ‸]": "weather(kind: string, strength: number) 1", "{min(abs(1), ‸": "min(a, b, …) 1"} {
		e.set(text)
		help := must(e.server.SignatureHelp(e.ctx, &protocol.SignatureHelpParams{TextDocumentPositionParams: e.at()}))
		if help == nil {
			t.Fatalf("%q has no signature", text)
		}
		if active, _ := help.ActiveParameter.Get(); fmt.Sprint(help.Signatures[0].Label, " ", active) != want {
			t.Errorf("%q: %+v", text, help)
		}
	}
}

func TestNamesAreFoundAndRenamed(t *testing.T) {
	e := newEditor(t, town...)
	e.set("🙂 -> town/inn#do‸or")
	defined := must(e.server.Definition(e.ctx, &protocol.DefinitionParams{TextDocumentPositionParams: e.at()})).(protocol.LocationSlice)
	if len(defined) != 1 || filepath.Base(defined[0].URI.FsPath()) != "inn.txt" || defined[0].Range.Start != (protocol.Position{Line: 4, Character: 2}) {
		t.Errorf("defined at %v", defined)
	}
	if uses := must(e.server.References(e.ctx, &protocol.ReferenceParams{TextDocumentPositionParams: e.at()})); len(uses) != 1 || uses[0].Range.Start.Character != 15 {
		t.Errorf("used at %v", uses)
	}
	if found := must(e.server.Symbols(e.ctx, &protocol.WorkspaceSymbolParams{Query: "RICH"})).(protocol.SymbolInformationSlice); len(found) != 2 {
		t.Errorf("the project's symbols are %v", found)
	}
	var texts []string
	for _, change := range must(e.server.Rename(e.ctx, &protocol.RenameParams{TextDocumentPositionParams: e.at(), NewName: "porch"})).DocumentChanges {
		edit, text := change.(*protocol.TextDocumentEdit), e.page
		if edit.TextDocument.URI != e.id.URI {
			text = newPage("", string(must(os.ReadFile(edit.TextDocument.URI.FsPath()))))
		}
		var edits []protocol.TextEdit
		for _, one := range edit.Edits {
			edits = append(edits, *one.(*protocol.TextEdit))
		}
		texts = append(texts, text.with(edits...))
	}
	for _, want := range []string{"🙂 -> town/inn#porch", "\n# porch\n", `"town/inn#door": "town/inn#porch"`} {
		if !strings.Contains(strings.Join(texts, "\n"), want) {
			t.Errorf("the renaming lacks %q in %q", want, texts)
		}
	}
	if _, err := e.server.Rename(e.ctx, &protocol.RenameParams{TextDocumentPositionParams: e.at(), NewName: "END"}); err == nil {
		t.Error("a label was renamed to END")
	}
}

func TestOutlineFoldsColoursAndLayout(t *testing.T) {
	e := newEditor(t, "script.txt", "# inn\n花子: 😀 {gold}\n* Stay\n  Good.\n# road\n[var gold = 1]\n")
	symbols := must(e.server.DocumentSymbol(e.ctx, &protocol.DocumentSymbolParams{TextDocument: e.id})).(protocol.DocumentSymbolSlice)
	if len(symbols) != 2 || symbols[0].Children[0].Name != "* Stay" || symbols[0].Range.End.Line != 3 || symbols[1].Children[0].Name != "gold" {
		t.Errorf("the outline is %+v", symbols)
	}
	var folds []uint32
	for _, f := range must(e.server.FoldingRanges(e.ctx, &protocol.FoldingRangeParams{TextDocument: e.id})) {
		folds = append(folds, f.StartLine, f.EndLine)
	}
	if !slices.Equal(folds, []uint32{0, 3, 4, 5, 2, 3}) {
		t.Errorf("the folds are %v", folds)
	}
	data := must(e.server.SemanticTokensFull(e.ctx, &protocol.SemanticTokensParams{TextDocument: e.id})).Data
	want := []uint32{0, 0, 5, uint32(label), 0, 1, 0, 2, uint32(speaker), 0, 0, 7, 1, uint32(tag), 0, 0, 1, 4, uint32(variableName), 0}
	if !slices.Equal(data[:len(want)], want) {
		t.Errorf("the colours are %v", data)
	}
	edits := must(e.server.Formatting(e.ctx, &protocol.DocumentFormattingParams{TextDocument: e.id}))
	if len(edits) != 1 || edits[0].NewText != "    Good.\n" || edits[0].Range.Start.Line != 3 {
		t.Errorf("the layout is mended by %+v", edits)
	}
}

func TestNoNotificationEndsTheServer(t *testing.T) {
	for _, c := range []struct {
		method, params string
		logged         bool
	}{
		{"$/cancelRequest", `{"id": 1}`, false},
		{"$/cancelRequest", `{"id": "never sent"}`, false},
		{"$/progress", `{"token": 1, "value": {}}`, false},
		{"editor/ofItsOwn", `{}`, false},
		{"editor/withNoParameters", ``, false},
		{"textDocument/didSave", `{"textDocument": {"uri": "file:///elsewhere.txt"}}`, false},
		{"workspace/didChangeConfiguration", `{"settings": null}`, false},
		{"textDocument/didChange", `{"textDocument": 3}`, true},
		{"textDocument/didOpen", `[]`, true},
	} {
		t.Run(c.method, func(t *testing.T) {
			e := newEditor(t, "script.txt", "# market\nHello.\n")
			var params any
			if c.params != "" {
				params = protocol.LSPAny(c.params)
			}
			must(0, e.conn.Notify(e.ctx, c.method, params))
			e.set("# market\nHello.\n-> mark‸\n")
			if got := e.offered(); !slices.Equal(got, []string{"market"}) {
				t.Errorf("the server then offers %q", got)
			}
			if !c.logged {
				return
			}
			select {
			case said := <-e.logged:
				if !strings.HasPrefix(said, c.method+" is ignored: ") {
					t.Errorf("the log says %q", said)
				}
			case <-time.After(time.Minute):
				t.Error("the log says nothing")
			}
		})
	}
}

func TestOtherTextIsLeftAlone(t *testing.T) {
	for _, files := range [][]string{{"notes.txt", "  [oops -> ‸"}, {"README.txt", "  [oops -> ‸", "script.txt", "Hi."}} {
		e := newEditor(t, files...)
		e.set(files[1])
		colours := must(e.server.SemanticTokensFull(e.ctx, &protocol.SemanticTokensParams{TextDocument: e.id}))
		edits := must(e.server.Formatting(e.ctx, &protocol.DocumentFormattingParams{TextDocument: e.id}))
		if len(colours.Data)+len(edits)+len(e.offered()) > 0 {
			t.Errorf("%s is taken for a script", files[0])
		}
	}
}

const everyForm = "[var bag = [\"鍵\"]]\n[function f(ref x)]\n[return x]\n[endfunction]\n# a\nOda: Hi \\\n {@if f(bag)}😀[sfx bell]{@/if} [exit: n += 1]\n" +
	"* [say] [disable_if n] [reason {n}] Go -> {-> a} if n\n  [call town/inn price=1 into n=price]\n[for i in bag]\n[char oda happy]\n[endfor]"

// ask makes every request at the cursor.
func (e *editor) ask() {
	e.offered()
	must(e.server.Hover(e.ctx, &protocol.HoverParams{TextDocumentPositionParams: e.at()}))
	must(e.server.SignatureHelp(e.ctx, &protocol.SignatureHelpParams{TextDocumentPositionParams: e.at()}))
	must(e.server.Definition(e.ctx, &protocol.DefinitionParams{TextDocumentPositionParams: e.at()}))
	must(e.server.CodeAction(e.ctx, &protocol.CodeActionParams{TextDocument: e.id, Range: protocol.Range{End: e.cursor}}))
	must(e.server.DocumentSymbol(e.ctx, &protocol.DocumentSymbolParams{TextDocument: e.id}))
	must(e.server.FoldingRanges(e.ctx, &protocol.FoldingRangeParams{TextDocument: e.id}))
	must(e.server.SemanticTokensFull(e.ctx, &protocol.SemanticTokensParams{TextDocument: e.id}))
	must(e.server.Formatting(e.ctx, &protocol.DocumentFormattingParams{TextDocument: e.id}))
}

func TestEveryKeystrokeOfAScriptIsAnswered(t *testing.T) {
	e := newEditor(t, town...)
	for at := range everyForm {
		e.set(everyForm[:at] + "‸")
		e.findings("script.txt", func([]protocol.Diagnostic) bool { return true })
		e.ask()
	}
}

func TestAQuickCheckFindsWhatLoadingTheWholeDoes(t *testing.T) {
	dir := newEditor(t, town...).dir
	w := newWorkspace(&server{ctx: t.Context()}, dir)
	l := w.current()
	for text, want := range map[string]int{everyForm: 0, "[raise(rich)] -> town/inn#dor": 2} {
		if found, _ := w.view().loadingFinds("script.txt", text); len(found) != want {
			t.Errorf("%q: %v", text, found)
		}
	}
	if got := outline(town[5], refs.Syntax(l.Project)); strings.Contains(got, "Old Tom") {
		t.Errorf("an outline keeps a line: %q", got)
	}
}

// BenchmarkLargeProject times, over the protocol, the answers in a project of 100,000 lines in 500 files.
func BenchmarkLargeProject(b *testing.B) {
	files := []string{"script.txt", "", "weft.json", "{}"}
	var script strings.Builder
	for i := range 500 {
		script.Reset()
		for j := range 20 {
			fmt.Fprintf(&script, "# part%d\n[n%d += 1]\n", j, i)
			for k := range 5 {
				fmt.Fprintf(&script, "Speaker%d: This is line %d of part %d, where the count is {n%d}.\n", i%40, k, j, i)
			}
			fmt.Fprintf(&script, "* [show_if n%d > 2] Leave -> act%d/scene%d\n* Stay\n    Speaker1: Good.\n", i, (i+1)%10, (i+1)%500)
		}
		files = append(files, fmt.Sprintf("act%d/scene%d.txt", i%10, i), script.String())
	}
	files[1] = script.String()
	e := newEditor(b, files...)
	e.findings("script.txt", counting(0))
	b.Run("findings", func(b *testing.B) {
		for b.Loop() {
			e.set(files[1] + "-> nowhere")
			e.findings("script.txt", counting(1))
		}
	})
	b.Run("completion", func(b *testing.B) {
		for b.Loop() {
			e.set(files[1] + "-> act3/scene13#‸")
			if len(e.offered()) != 20 {
				b.Fatal("the labels are not offered")
			}
		}
	})
}
