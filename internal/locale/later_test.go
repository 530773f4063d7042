package locale_test

import (
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/weft/weft"
)

// watched is a folder that notes which translations are opened.
type watched struct {
	files  fstest.MapFS
	opened *[]string
}

func (w watched) Open(name string) (fs.File, error) {
	if last := len(*w.opened) - 1; strings.HasSuffix(name, ".po") && (last < 0 || (*w.opened)[last] != name) {
		*w.opened = append(*w.opened, name)
	}
	return w.files.Open(name)
}

func threeLanguages(t *testing.T) (*weft.Project, watched) {
	folder := watched{fstest.MapFS{
		"script.txt":    {Data: []byte("[local tired = true] [who = \"she\"]\n{who}: Ready at {5 + 1}?\n* Yes\n")},
		"locales/de.po": {Data: []byte("msgid \"Yes\"\nmsgstr \"Ja\"\n")},
		"locales/fr.po": {Data: []byte(`msgid "Ready at {5 + 1}?"` + "\n" + `msgstr "{@select who she=\"Prête\" other=\"Prêt\"} à {5 + 1} ?"` + "\n\n" +
			`msgid "Yes"` + "\n" + `msgstr "{@if tired}Bof{@else}Oui{@/if}"` + "\n")},
		"locales/it.po": {Data: []byte("msgid \"Yes\"\n")},
	}, new([]string)}
	p, err := weft.Load(folder, nil)
	must(t, err)
	return p, folder
}

func TestALanguageIsReadWhenItIsFirstChosen(t *testing.T) {
	p, folder := threeLanguages(t)
	g, _ := start(t, p, "en", weft.Options{})
	expect(t, pull(g), "Ready at 6?", "* Yes")
	expect(t, *folder.opened)

	folder.files["script.txt"] = &fstest.MapFile{Data: []byte("Saved over since.\n")}
	must(t, g.SetLanguage("fr"))
	expect(t, pull(g), "Prête à 6 ?", "* Bof")
	expect(t, []string{g.Backlog()[0].Text}, "Prête à 6 ?")
	must(t, g.SetLanguage("de"))
	expect(t, pull(g), "Ready at 6?", "* Ja")
	must(t, g.SetLanguage("fr"))
	expect(t, *folder.opened, "locales/fr.po", "locales/de.po")
	if found := p.Problems(); len(found) != 1 || found[0].File != "locales/it.po" {
		t.Errorf("%v", found)
	}
}

func TestALanguageThatIsGoneIsRefused(t *testing.T) {
	p, folder := threeLanguages(t)
	delete(folder.files, "locales/de.po")
	g := p.NewGame(weft.Options{})
	if err := g.SetLanguage("de"); err == nil || !strings.Contains(err.Error(), "locales/de.po") || g.Language() != "en" {
		t.Errorf("%v, in %s", err, g.Language())
	}
}

func TestGamesChooseALanguageAtOnce(t *testing.T) {
	p, _ := threeLanguages(t)
	var games sync.WaitGroup
	for i := range 8 {
		games.Go(func() {
			g, _ := start(t, p, []string{"fr", "de"}[i%2], weft.Options{})
			expect(t, pull(g)[1:], []string{"* Bof", "* Ja"}[i%2])
		})
	}
	games.Wait()
}
