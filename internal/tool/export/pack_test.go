package export

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func manifestOf(t *testing.T, site *Site) (m manifest) {
	t.Helper()
	_, text, _ := strings.Cut(string(site.files[indexFile].data), `id="weft-manifest">`)
	text, _, _ = strings.Cut(text, "</script>")
	ok(t, json.Unmarshal([]byte(text), &m))
	return m
}

func TestPacksToFitItch(t *testing.T) {
	long := strings.Repeat("far/", 60) + "away"
	files := tree{
		"script.txt": "[voice {\"v\" + 1}] [bg " + long + "]\nHi.", "player.css": "p { background: url(assets/paper.png) }",
		"assets/paper.png": "paper", "assets/bg/" + long + ".png": "long", "assets/voice/big.wav": strings.Repeat("x", smallestPack),
	}
	for i := range 1200 {
		files[fmt.Sprintf("assets/voice/v%d.wav", i)] = strings.Repeat(fmt.Sprint(i), 300)
	}
	site, out := siteOf(t, files), t.TempDir()
	ok(t, site.WriteFolder(out))
	if passed := site.LimitsPassed(); passed != nil || len(site.Names()) > 20 {
		t.Errorf("%d files; passed %q", len(site.Names()), passed)
	}
	listed := manifestOf(t, site).Files
	for name, content := range files {
		l := listed[gameDir+name]
		if stays := !strings.Contains(name, "/v") && !strings.Contains(name, long) || strings.Contains(name, "big"); stays != (l.Pack == "") {
			t.Errorf("%s is in pack %q", name, l.Pack)
		} else if !stays && read(t, filepath.Join(out, l.Pack))[l.At:l.At+l.Size] != content {
			t.Errorf("%s is not where the manifest says", name)
		}
	}
}

func TestNamesTheLimitsThatPackingCannotMeet(t *testing.T) {
	site := siteOf(t, tree{"script.txt": "Hi."})
	for i := range mostFiles {
		site.files[fmt.Sprint(i)] = file{size: 400_000}
	}
	site.files["film.mp4"], site.files[strings.Repeat("é", 241)] = file{size: largestFile + 1}, file{}
	passed := strings.Join(site.LimitsPassed(), "\n")
	for _, want := range []string{"film.mp4 is 201 MB", "longer than 240", "may have 1000", "601 MB in all"} {
		if !strings.Contains(passed, want) {
			t.Errorf("nothing says %q in:\n%s", want, passed)
		}
	}
}

func TestAFailedExportLeavesTheEarlierSite(t *testing.T) {
	out := t.TempDir()
	ok(t, siteOf(t, tree{"script.txt": "-> old", "old.txt": "Old."}).WriteFolder(out))
	contents := func() tree {
		all := tree{}
		ok(t, filepath.WalkDir(out, func(name string, entry os.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				all[name] = read(t, name)
			}
			return err
		}))
		return all
	}
	before := fmt.Sprint(contents())

	dir := folderOf(t, tree{"script.txt": "[bg zoo]\nNew.", "assets/zoo.png": ""})
	site, err := tryBuild(t, dir)
	ok(t, err)
	ok(t, os.Remove(filepath.Join(dir, "assets/zoo.png")))
	refused(t, site.WriteFolder(out), "zoo.png")
	if fmt.Sprint(contents()) != before {
		t.Error("the earlier site was changed")
	}

	write(t, filepath.Join(out, stagingDir, "7"), "left by an export that was killed")
	ok(t, siteOf(t, tree{"script.txt": "New."}).WriteFolder(out))
	if _, err := os.Stat(filepath.Join(out, stagingDir)); err == nil {
		t.Error("the leavings of a killed export stayed")
	}
}

func TestShipsEveryFormatAndWarnsOfOggAlone(t *testing.T) {
	site := siteOf(t, tree{
		"script.txt":            "[music rain] [sfx door] [sfx bell]\nHi.",
		"assets/music/rain.ogg": "", "assets/music/rain.m4a": "", "assets/sfx/door.ogg": "", "assets/sfx/bell.ogg": "",
	})
	if !slices.Contains(site.Names(), gameDir+"assets/music/rain.ogg") || !slices.Contains(site.Names(), gameDir+"assets/music/rain.m4a") {
		t.Errorf("files %v", site.Names())
	}
	if len(site.Warnings) != 1 || site.Warnings[0].File != "assets/sfx/bell.ogg" || !strings.Contains(site.Warnings[0].Message, "1 more") {
		t.Errorf("warnings %v", site.Warnings)
	}
}

func TestChecksumIgnoresLineEndings(t *testing.T) {
	sum := func(text string) string {
		s, err := inMemory([]byte(text), script).sum()
		ok(t, err)
		return s
	}
	if sum("a\r\nb") != sum("a\nb") || sum("a") != "e40c292c" {
		t.Errorf("got %s, %s and %s", sum("a\r\nb"), sum("a\nb"), sum("a"))
	}
}
