package cli

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// leaves returns every command that can be run.
func leaves() []*kong.Node { return newParser("").Model.Leaves(true) }

func words(command *kong.Node) []string { return strings.Fields(command.FullPath())[1:] }

func TestTheUsualWaysToAskForHelp(t *testing.T) {
	for line, want := range map[string]string{
		"": "Usage: weft <command>", "help": "Usage: weft <command>", "help play": "Usage: weft play", "locale": "locale extract",
		"help locale takes": "Usage: weft locale takes", "--version": "weft " + currentVersion(),
	} {
		if out, status := typeAt("", strings.Fields(line)...); status != 0 || !strings.Contains(out, want) {
			t.Errorf("weft %s exited with %d after\n%s", line, status, out)
		}
	}
	wantPlayed(t, "", "paly", exitUsage, "See: weft --help\n")
	wantPlayed(t, "", "play --choose x", exitUsage, "See: weft play --help\n")
	wantPlayed(t, "", "locale takes --bogus", exitUsage, "See: weft locale takes --help\n")
}

func TestFlagsAgreeAndAreInTheManual(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	var manual string
	for _, page := range pages {
		manual += readGuide(t, filepath.Base(page))
	}
	placeholders := map[string]string{}
	for _, command := range leaves() {
		for _, f := range command.Flags {
			if !f.IsBool() && f.PlaceHolder == "" {
				t.Errorf("%s --%s does not name its value", command.FullPath(), f.Name)
			}
			if other, seen := placeholders[f.Name]; seen && other != f.PlaceHolder && f.Name != "load" { // only play has slots
				t.Errorf("--%s takes both %s and %s", f.Name, other, f.PlaceHolder)
			}
			placeholders[f.Name] = f.PlaceHolder
			if !regexp.MustCompile(`--` + f.Name + `[^\w-]`).MatchString(manual) {
				t.Errorf("the manual lacks --%s", f.Name)
			}
		}
	}
}

func TestEveryCommandReportsAMissingPathOnce(t *testing.T) {
	dir := onDisk(t, "story/script.txt", "Hello.")
	for _, command := range leaves() {
		if slices.Contains([]string{"new", "version", "serve", "lsp"}, command.Name) {
			continue // these open no project
		}
		args := append(words(command), "storyy")
		if command.Name == "extract" {
			args = append(args, "ja")
		}
		if command.Name == "import" {
			args = append(args, "--out", "new")
		}
		got := weftIn(t, dir, args...)
		if got.status != exitFailed || strings.Count(got.stdout+got.stderr, `did you mean "story"?`) != 1 {
			t.Errorf("weft %s gives %+v", args, got)
		}
	}
}

// The studio runs until its process is stopped, so this test starts one.
func TestTheStudioServesThisFolder(t *testing.T) {
	if os.Getenv("WEFT_TEST_STUDIO") != "" {
		os.Exit(run([]string{"studio", "--no-open"}, &env{stdout: os.Stdout, stderr: os.Stdout}))
	}
	self, _ := os.Executable()
	studio := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
	studio.Dir, studio.Env = onDisk(t, "script.txt", "Hello."), append(os.Environ(), "WEFT_TEST_STUDIO=1")
	out, err := studio.StdoutPipe()
	if err != nil || studio.Start() != nil {
		t.Fatal("cannot start", self, err)
	}
	t.Cleanup(func() { _ = studio.Wait() })
	line, _ := bufio.NewReader(out).ReadString('\n')
	page, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(line))
	if err != nil {
		t.Fatal(line, err)
	}
	page.Body.Close()
	if page.StatusCode != http.StatusOK {
		t.Error(page.Status)
	}
}

func TestSlipsInFlagsGetAMend(t *testing.T) {
	dir := onDisk(t, "script.txt", "Hello {coins}.\n# hall\nA hall.", "first.json", "")
	for line, want := range map[string]string{
		"play --set coisn=3": `did you mean "coins"?`, "trace --set coisn=3": `did you mean "coins"?`, "explore --set coisn=3": `did you mean "coins"?`,
		"play --start hall": `did you mean "script#hall"?`, "play --load frist.json": `did you mean "first.json"?`, "trace --load frist.json": `did you mean "first.json"?`,
	} {
		if got := weftIn(t, dir, strings.Fields(line)...); !strings.Contains(got.stderr, want) {
			t.Errorf("weft %s gives %+v", line, got)
		}
	}
	if got := weftIn(t, dir, "trace", "script.txt", "--set", "coins=3", "--save", "new/save.json"); got.status != 0 || got.stderr != "" {
		t.Errorf("a right --set, and a save to a new folder, give %+v", got)
	}
}

func TestAPartOfAProjectSaysThatItIsOpenedAlone(t *testing.T) {
	dir := onDisk(t, "weft.json", "{}", "script.txt", "Hello.", "town/inn/cellar.txt", "Dark.", "demo/weft.json", "{}", "demo/script.txt", "Hi.")
	for _, c := range []struct{ in, line, want string }{
		{".", "play town/inn/cellar.txt", `give the path "."`}, {"town/inn", "check", `give the path "../.."`},
		{".", "play script.txt --data .data", ""}, {".", "check demo", ""},
	} {
		got := weftIn(t, filepath.Join(dir, c.in), strings.Fields(c.line)...)
		if got.status != 0 || !strings.Contains(got.stderr, c.want) || c.want == "" && got.stderr != "" {
			t.Errorf("weft %s gives %+v", c.line, got)
		}
	}
}
