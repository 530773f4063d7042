package export

import (
	"archive/zip"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/page"
)

type tree = map[string]string

func write(t *testing.T, name, content string) {
	t.Helper()
	ok(t, os.MkdirAll(filepath.Dir(name), 0o755))
	ok(t, os.WriteFile(name, []byte(content), 0o644))
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	ok(t, err)
	return string(data)
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, reason string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got %v, want an error with %q", err, reason)
	}
}

func folderOf(t *testing.T, files tree) string {
	dir := t.TempDir()
	for name, content := range files {
		write(t, filepath.Join(dir, name), content)
	}
	return dir
}

func tryBuild(t *testing.T, dir string, needs ...string) (*Site, error) {
	t.Helper()
	target, err := open.Path(dir, project.Options{})
	ok(t, err)
	return Build(target, Options{Engine: &Engine{Wasm: []byte("wasm")}, Needs: needs})
}

func siteOf(t *testing.T, files tree) *Site {
	t.Helper()
	site, err := tryBuild(t, folderOf(t, files))
	ok(t, err)
	return site
}

// In each project, the files whose content or name says "unused" must stay behind, and all others must ship.
func TestShipsOnlyWhatTheGameUses(t *testing.T) {
	const agent = `{"version":4,"entities":[{"id":0,"name":"A","components":[{"type":"ScriptGraphAgent","data":{"graph":"a.esgraph"}},{"type":"Sprite","data":{"texture":"art/hero.png"}}]}]}`
	for name, files := range map[string]tree{
		"named assets": {
			"script.txt":           "[bg street] [char ann] [music theme]\nHi.[sfx pop]\n[char ann glad]\nBye.",
			"assets/bg/street.png": "", "assets/char/ann.png": "", "assets/char/ann/glad.png": "", "assets/theme.mp3": "", "assets/sfx/pop.wav": "",
			"assets/bg/title.svg": "", "assets/icon.png": "",
			"assets/bg/unused.png": "", "assets/char/ann/unused.png": "", "assets/unused.psd": "", "README.md": "unused",
			".git/config": "unused", ".env": "unused", "assets/.hidden/street.png": "unused", "routes/a.route": "unused",
		},
		"computed names": {
			"script.txt":       "[place = \"a\"]\n[bg {place + \"1\"}]\nHi.",
			"assets/bg/a1.png": "", "assets/places/b1.png": "", "assets/char/unused.png": "", "assets/unused.ogg": "", "unused.png": "",
		},
		"scripts that nothing leads to": {
			"script.txt": "[timer t start 5 late]\n[call shop]\n* Go -> far/away#gate", "shop.txt": "Shop.", "far/away.txt": "# gate\nGate.", "late.txt": "Late.",
			"passwords.txt": "unused", "draft.txt": "[bg unused]\n-> unused", "unused.txt": "-> draft", "unused.json": "[]", "assets/unused.png": "",
		},
		"a scene": {
			"weft.json": `{"scene":"a.esscene"}`, "a.esscene": agent, "art/hero.png": "", "art/unused.png": "", "talk.txt": "Hi.", "notes.txt": "unused",
			"a.esgraph": `{"version":"1.0","nodes":[{"id":"s","kind":"event.start"},{"id":"t","kind":"call","ref":"story.start","literals":{"script":"talk"}}],"edges":[{"id":"e","from":"s","fromPort":"then","to":"t","toPort":""}]}`,
		},
		"a style sheet": {
			"script.txt": "Hi.", "player.css": `@import "more/a.css"; /* url(unused.png) */ p { background: url( assets/a%20b.png ), url("data:,") }`,
			"more/a.css": `@font-face { src: url('../fonts/f.woff2?x#y') }`, "fonts/f.woff2": "", "assets/a b.png": "", "unused.png": "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			site, out := siteOf(t, files), t.TempDir()
			ok(t, site.WriteFolder(out))
			for name, content := range files {
				data, err := os.ReadFile(filepath.Join(out, gameDir, name))
				if unused := strings.Contains(name+content, "unused") && name != "player.css"; unused != (err != nil) {
					t.Errorf("%s: shipped is %v", name, err == nil)
				} else if !unused && string(data) != content {
					t.Errorf("%s was changed", name)
				}
			}
			if site.Warnings != nil {
				t.Error(site.Warnings)
			}
		})
	}
}

func TestStyleSheetCannotReachOutside(t *testing.T) {
	site := siteOf(t, tree{"script.txt": "Hi.", ".env": "", "player.css": `a { b: url(../x.png) url(.env) url(/script.txt) url(https://example.com/script.txt) }`})
	if _, shipped := site.files[gameDir+".env"]; shipped || len(site.Warnings) != 4 {
		t.Errorf("files %v, warnings %v", site.Names(), site.Warnings)
	}
}

func TestLinks(t *testing.T) {
	outside := folderOf(t, tree{"secret": "Secret."})
	for _, c := range []struct{ link, to, reason string }{
		{"assets/street.png", filepath.Join(outside, "secret"), "outside the project"},
		{"more.txt", filepath.Join(outside, "secret"), "outside the project"},
		{"assets/street.png", "../.git/config", "hidden"},
		{"assets/street.png", "nowhere", "link to nothing"},
		{"assets/street.png", "../art", "not a regular file"},
		{"assets/street.png", "../art/real.png", ""},
		{"assets/other.png", filepath.Join(outside, "secret"), ""},
	} {
		dir := folderOf(t, tree{"script.txt": "[bg street]\nHi.\n-> more", "more.txt": "More.", ".git/config": "", "art/real.png": "", "assets/x": ""})
		_ = os.Remove(filepath.Join(dir, c.link))
		if err := os.Symlink(c.to, filepath.Join(dir, c.link)); err != nil {
			t.Skip(err)
		}
		site, err := tryBuild(t, dir)
		if c.reason != "" {
			refused(t, err, c.reason)
			continue
		}
		ok(t, err)
		if slices.Contains(site.Names(), gameDir+"assets/other.png") {
			t.Error("a link that the game does not use was shipped")
		}
	}
}

func TestWritesOverNothingButItsOwn(t *testing.T) {
	first := siteOf(t, tree{"script.txt": "-> old/one", "old/one.txt": "One."})
	second := siteOf(t, tree{"script.txt": "-> two", "two.txt": "Two."})

	theirs := folderOf(t, tree{"index.html": "mine"})
	refused(t, first.WriteFolder(theirs), "did not write")
	if entries, _ := os.ReadDir(theirs); len(entries) != 1 || read(t, filepath.Join(theirs, "index.html")) != "mine" {
		t.Error("a refused folder was changed")
	}

	out := filepath.Join(t.TempDir(), "a", "b")
	ok(t, first.WriteFolder(out))
	write(t, filepath.Join(out, "CNAME"), "mine")
	write(t, filepath.Join(out, "game/two.txt"), "mine")
	refused(t, second.WriteFolder(out), "two.txt is in the way")
	ok(t, os.Remove(filepath.Join(out, "game/two.txt")))
	ok(t, second.WriteFolder(out))
	if _, err := os.Stat(filepath.Join(out, "game/old")); err == nil || read(t, filepath.Join(out, "CNAME")) != "mine" {
		t.Error("a second export must remove the first one's files, and only those")
	}

	write(t, filepath.Join(out, "../precious"), "mine")
	write(t, filepath.Join(out, project.ExportMarker), read(t, filepath.Join(out, project.ExportMarker))+"../precious\n")
	refused(t, second.WriteFolder(out), "escapes")
	if read(t, filepath.Join(out, "../precious")) != "mine" {
		t.Error("a marker reached outside its folder")
	}
}

func TestZip(t *testing.T) {
	site, name := siteOf(t, tree{"script.txt": "Hi."}), filepath.Join(t.TempDir(), "game.zip")
	ok(t, site.WriteZip(name))
	before := read(t, name)
	ok(t, site.WriteZip(name))
	if read(t, name) != before {
		t.Error("the same game gave another zip file")
	}
	archive, err := zip.OpenReader(name)
	ok(t, err)
	_, noIndex := fs.Stat(archive, "index.html")
	script, _ := fs.ReadFile(archive, "game/script.txt")
	ok(t, archive.Close())
	if noIndex != nil || string(script) != "Hi." {
		t.Errorf("index.html: %v; script %q", noIndex, script)
	}
	write(t, name, "mine")
	refused(t, site.WriteZip(name), "did not write")
}

// play opens a site as its page would, and returns the first reply.
func play(t *testing.T, site *Site) (string, error) {
	_, manifest, _ := strings.Cut(string(site.files["index.html"].data), `id="weft-manifest">`)
	manifest, _, _ = strings.Cut(manifest, "</script>")
	scripts := map[string][]byte{}
	for name, f := range site.files {
		var data strings.Builder
		ok(t, f.writeTo(&data))
		scripts[strings.TrimPrefix(name, gameDir)] = []byte(data.String())
	}
	session, err := page.Open(manifest, scripts, nil)
	if err != nil {
		return "", err
	}
	return string(session.Handle([]byte(`{"op":"start"}`))), nil
}

func TestTitleStaysText(t *testing.T) {
	site := siteOf(t, tree{"script.txt": "Hi.", "weft.json": `{"title": "</script></title><img src=x>"}`})
	reply, err := play(t, site)
	if index := string(site.files["index.html"].data); strings.Contains(index, "<img") || err != nil || !strings.Contains(reply, `"Hi."`) {
		t.Errorf("%v\n%s\n%s", err, reply, index)
	}
}

func TestEngineRefusesToStartWithoutAVerb(t *testing.T) {
	site, err := tryBuild(t, folderOf(t, tree{"script.txt": "Hi."}), "rumble")
	ok(t, err)
	_, err = play(t, site)
	refused(t, err, "without rumble")
}

func TestExamplesPlayFromTheirExports(t *testing.T) {
	dirs, _ := filepath.Glob("../../../examples/*/weft.json")
	for _, settings := range dirs {
		site, err := tryBuild(t, filepath.Dir(settings))
		ok(t, err)
		if reply, err := play(t, site); err != nil || !strings.Contains(reply, `"running":true`) || !strings.Contains(reply, `"problems":[]`) || site.Unused != nil {
			t.Errorf("%s: %v, left out %v\n%s", settings, err, site.Unused, reply)
		}
	}
	if len(dirs) == 0 {
		t.Error("there are no examples")
	}
}

func TestHandler(t *testing.T) {
	dir := folderOf(t, tree{"script.txt": "Before.", "README.md": "Private."})
	build := func() (*Site, error) { return tryBuild(t, dir) }
	site, err := build()
	ok(t, err)
	handler := Handler(site, build)
	expect := func(address string, status int) {
		t.Helper()
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, address, nil))
		if w.Code != status {
			t.Errorf("%s: status %d, want %d", address, w.Code, status)
		}
	}
	expect("http://localhost:1/game/script.txt", http.StatusOK)
	expect("http://127.0.0.1:1/game/README.md", http.StatusNotFound)
	expect("http://127.0.0.1:1/game/../../script.txt", http.StatusNotFound)
	expect("http://example.com:1/game/script.txt", http.StatusForbidden)
	write(t, filepath.Join(dir, "script.txt"), "-> more")
	write(t, filepath.Join(dir, "more.txt"), "More.")
	expect("http://127.0.0.1:1/", http.StatusOK)
	expect("http://127.0.0.1:1/game/more.txt", http.StatusOK)
}
