package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLocaleCommands(t *testing.T) {
	dir := onDisk(t, "script.txt", "Oda: Hello,[wait 1] you.\n")
	expect := func(status int, want, line string) {
		t.Helper()
		if got := weftIn(t, dir, strings.Fields(line)...); got.status != status || !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("weft %s: exit status %d, and\n%s%s\nwant %d and %q", line, got.status, got.stdout, got.stderr, status, want)
		}
	}
	expect(0, "locales/de.po: 0 translated, 0 to review, 2 missing", "locale extract . de")
	expect(exitFailed, "0/2 (0%)", "locale status . --strict")

	file := filepath.Join(dir, "locales", "de.po")
	po, err := os.ReadFile(file)
	if err == nil {
		filled := strings.NewReplacer("Oda\"\nmsgstr \"", "Oda\"\nmsgstr \"Ode", "you.\"\nmsgstr \"", "you.\"\nmsgstr \"Hallo.").Replace(string(po))
		err = os.WriteFile(file, []byte(filled), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	expect(0, `"translated":2`, "locale status . de --strict --json")
	expect(0, "warning: the de translation of script.txt:1 drops, repeats or reorders", "check .")
	expect(0, `"speaker":"Ode","text":"Hallo."`, "trace . --lang de")
	expect(0, `"text":"[Ĥéļļö, ýöû. ····]"`, "trace . --lang pseudo")
	expect(0, "locales/de.po is merged into it", "locale extract . de --format csv")
	expect(0, "locales/voice/de/oda.csv", "locale sheets . de")
	expect(0, "script.txt:1  Hallo.", "locale takes . de")
	expect(0, "locales/de.table", "locale pack .")
	expect(exitFailed, `the project has no language "fr"`, "locale status . fr")
	expect(exitFailed, `"German" is not a language code`, "locale extract . German")
	expect(exitUsage, "give the project's folder", "locale extract script.txt de")
}

func TestLocaleCommandsNeedNoPath(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": "Oda: Hello.\nThe river is wide.", "fr/script.txt": "Salut."})
	wantPlayed(t, "", "locale extract de", 0, "Wrote locales/de.po: 0 translated, 0 to review, 4 missing, 0 obsolete.\n")
	wantPlayed(t, "", "locale extract", exitUsage, "such as ja or pt-BR\nSee: weft locale extract --help\n")
	wantPlayed(t, "", "locale status de en --strict", exitFailed, "weft: --strict: de is not finished\n")
	wantPlayed(t, "", "locale status fr --json", 0, `[{"language":"en"}]`+"\n") // the folder
	wantPlayed(t, "", "locale sheets en", 0, "under the name that its sheet gives.\n")
	wantPlayed(t, "", "locale pack", 0, "Wrote locales/de.table\nWrote locales/en.table\n")
	out, _ := typeAt("", "locale", "takes")
	if lines := strings.Split(out, "\n"); strings.Index(lines[1], "script.txt:1") != strings.Index(lines[2], "script.txt:2") {
		t.Errorf("the columns are ragged:\n%s", out)
	}
}

func TestGettextLayouts(t *testing.T) {
	po := func(text string) string { return "msgid \"Hello.\"\nmsgstr \"" + text + "\"\n" }
	enterProject(t, map[string]string{
		"script.txt": "Hello.", "locales/de/LC_MESSAGES/story.po": po("Hallo."), "locales/fr/story.po": po("Salut."), "locales/sr@latin.po": po("Zdravo."),
		"locales/de/LC_MESSAGES/menus.po": po("Guten Tag."), "locales/it.po": po("Ci\xe0o."),
	})
	for code, want := range map[string]string{"de": "Hallo.\n", "fr": "Salut.\n", "sr-Latn": "Zdravo.\n"} {
		wantPlayed(t, "", "play --plain --lang "+code, 0, want)
	}
	if out, status := typeAt("", "play", "--plain", "--lang", "it"); status != exitFailed || !strings.Contains(out, "locales/it.po:2") {
		t.Errorf("an unreadable translation gave %d and\n%s", status, out)
	}
	if out, _ := typeAt("", "check"); !strings.Contains(out, "menus.po: warning: this file is not used") {
		t.Error(out)
	}
	wantPlayed(t, "", "locale template", 0, "Wrote locales/story.pot, with 1 text.\n")
	if err := os.WriteFile("script.txt", []byte("Hello.\nBye."), 0o666); err != nil {
		t.Fatal(err)
	}
	wantPlayed(t, "", "locale extract de", 0, "Wrote locales/de/LC_MESSAGES/story.po: 1 translated, 0 to review, 1 missing, 0 obsolete.\n")
	if template, _ := os.ReadFile("locales/story.pot"); !strings.Contains(string(template), "msgid \"Bye.\"\nmsgstr \"\"") {
		t.Errorf("the template is stale:\n%s", template)
	}
}
