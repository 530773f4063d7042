package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// fillIn translates the entries of locales/de.po that have these sources.
func fillIn(t *testing.T, pairs ...string) {
	t.Helper()
	typeAt("", "locale", "extract", "de")
	po := readText(t, "locales/de.po")
	for i := 0; i < len(pairs); i += 2 {
		empty := "msgid \"" + pairs[i] + "\"\nmsgstr \""
		if strings.Count(po, empty) != 1 {
			t.Fatalf("%q is not one entry of\n%s", pairs[i], po)
		}
		po = strings.Replace(po, empty, empty+pairs[i+1], 1)
	}
	writeText(t, "locales/de.po", po)
}

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeText(t *testing.T, name, text string) {
	t.Helper()
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = os.WriteFile(name, []byte(text), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestWordingsAreTranslatedWhole(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": `[var she = true] [var n = 2] [var met = false]
[note Not yet a friend.]
{@if met}Hi, {n}{@else}Hello[sfx a]{@/if}.
{visits("script") > 0 ? "Once" : "Never"} [join]
more.
{@if met}Unseen{@/if}
# menu
* [once] [say] Ask{@said} {@vary}x{@or}y{@/vary}{@/said} -> menu
* [disable_if n < 5] [reason {5 - n} short] Buy
* [options other]
* [options other]
# other
* [show_if n == 0] Gathered
`})
	fillIn(t, "{@if met}Hi, {n}{@else}Hello{@c1}{@/if}.", "{@c1}{@if she}Liebe {n}{@else}Lieber{@/if}.",
		`{visits(\"script\") > 0 ? \"Once\" : \"Never\"} {@join}`, `{visits(\"script\") > 0 ? \"Ein\" : \"Nie\"}{@join}`, "more.", "mal.",
		"{@if met}Unseen{@/if}", "Gesehen", "Ask{@said} {@vary}x{@or}y{@/vary}{@/said}", "Frag{@said} {@vary}z{@/vary}{@/said}",
		"{5 - n} short", "{5 - n} fehlen", "Gathered", "Gesammelt")
	if po := readText(t, "locales/de.po"); !strings.Contains(po, "#. note: Not yet a friend.") {
		t.Errorf("the note is not in\n%s", po)
	}
	const want = "Liebe 2.\n[sfx a]\nEinmal.\n  1. Frag\n  2. Buy (unavailable: 3 fehlen)\n> Frag\nFrag z\n"
	if got, _ := typeAt("", "play", "--plain", "--lang", "de", "--choose", "1"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got, _ := typeAt("", "play", "--plain", "--lang", "pseudo"); !strings.Contains(got, "Öñçé") {
		t.Errorf("the pseudo-locale misses the words in ? :\n%s", got)
	}
}

func TestEachWordingHasItsTake(t *testing.T) {
	const script = "[for n in [1, 2, 3]]\nOda: {@if n == 1}Good morning to you{@elif n == 2}Back so soon{@else}Go away{@/if}.\n[endfor]\n* [say] Oda: Spoken."
	enterProject(t, map[string]string{"script.txt": script})
	typeAt("", "locale", "sheets", "en")
	sheet, takes := readText(t, "locales/voice/en/oda.csv"), map[string]string{}
	for _, words := range []string{"Good morning to you.", "Go away.", "Spoken."} {
		row := regexp.MustCompile(`(oda-\w+),Oda,` + words).FindStringSubmatch(sheet)
		if row == nil {
			t.Fatalf("no row for %q in\n%s", words, sheet)
		}
		takes[row[1]] = words
		writeText(t, "assets/voice/en/"+row[1]+".ogg", "")
	}
	wantHeard := func(want string) {
		t.Helper()
		got, _ := typeAt("", "play", "--plain", "--choose", "1")
		for name, words := range takes {
			got = strings.ReplaceAll(got, "[voice assets/voice/en/"+name+".ogg]\n", "‹"+words+"› ")
		}
		got, _, _ = strings.Cut(got, "  1.")
		if got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
	wantHeard("‹Good morning to you.› Oda: Good morning to you.\nOda: Back so soon.\n‹Go away.› Oda: Go away.\n")

	writeText(t, "script.txt", strings.NewReplacer("{@if n == 1}", "{@if n == 2}Hm{@elif n == 1}", "morning", "mornin").Replace(script))
	const edited = "‹Good morning to you.› Oda: Good mornin to you.\nOda: Hm.\n‹Go away.› Oda: Go away.\n"
	wantHeard(edited)
	if got, _ := typeAt("", "locale", "sheets", "en"); !strings.Contains(got, "2 recorded, 1 outdated, 2 missing") {
		t.Error(got)
	}
	wantHeard(edited)
	typeAt("", "locale", "pack")
	if err := os.RemoveAll("locales/voice"); err != nil {
		t.Fatal(err)
	}
	wantHeard(edited)
}

func TestDecomposedFileNames(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": "[bg caf\u00e9]\n-> caf\u00e9", "cafe\u0301.txt": "A table.", "assets/bg/cafe\u0301.png": ""})
	if got, status := typeAt("", "check", "--strict"); status != 0 {
		t.Error(got)
	}
}

func TestTheRoadExampleHolds(t *testing.T) {
	for _, command := range []string{"check ../examples/road --strict", "test ../examples/road", "explore ../examples/road"} {
		if got, status := typeAt("", strings.Fields(command)...); status != 0 {
			t.Errorf("weft %s:\n%s", command, got)
		}
	}
}
