package cli

import (
	"cmp"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format/dialogue"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")

func readGuide(t *testing.T, name string) string {
	data, err := os.ReadFile("../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// In these pages a block is a file, script.txt unless it is named, and a console block is a command run on the files above it.
func TestTheWritersGuidesRun(t *testing.T) {
	for _, page := range []string{"writing.md", "larger-games.md", "dialogue.md", "expressions.md", "playing.md"} {
		files := map[string]string{}
		for _, block := range fencedBlock.FindAllStringSubmatch(readGuide(t, page), -1) {
			if block[1] != "console" {
				files[cmp.Or(block[2], "script.txt")] = block[3]
				continue
			}
			t.Run(page, func(t *testing.T) {
				enterProject(t, files)
				command, want, _ := strings.Cut(block[3], "\n")
				if got, _ := typeAt("", strings.Fields(command)[2:]...); got != want {
					t.Errorf("%s printed\n%s\nwant\n%s", command, got, want)
				}
			})
			clear(files)
		}
		if len(files) > 0 {
			t.Errorf("%s ends with an example that nothing runs", page)
		}
	}
}

func TestTheReferenceHasEveryKeyAndLimit(t *testing.T) {
	page, numbers := readGuide(t, "dialogue.md")+readGuide(t, "expressions.md"), message.NewPrinter(language.English)
	want := []string{
		numbers.Sprintf("A file | %d MB", source.MaxSize>>20), numbers.Sprintf("project | %d |", project.MaxFiles), numbers.Sprintf("ones | %d |", dialogue.MaxNodes),
		numbers.Sprintf("text | %d bytes", dialogue.MaxLine), numbers.Sprintf("blocks | %d |", dialogue.MaxNesting), numbers.Sprintf("JSON | %d |", source.MaxDepth),
		numbers.Sprintf("in an expression | %d |", expr.MaxDepth), numbers.Sprintf("of an expression | %d |", expr.MaxTokens),
	}
	for _, l := range project.AllLimits {
		want = append(want, numbers.Sprintf("`%s` | %d | %d |", l.Name, l.Default, l.Most))
	}
	for _, s := range project.AllSettings {
		want = append(want, "`"+s.Name+"`")
	}
	for _, key := range dialogue.Keys[dialogue.Nodes] {
		want = append(want, "`"+key.Name+"`")
	}
	for _, name := range append(dialogue.Controls(), expr.Functions()...) {
		want = append(want, "`"+name)
	}
	for _, text := range want {
		if !strings.Contains(page, text) {
			t.Errorf("the reference lacks %q", text)
		}
	}
}

// The story uses what writing.md teaches, and nothing else.
func TestAStoryWrittenFromTheGuide(t *testing.T) {
	if out, status := typeAt("", "test", "testdata/night-bakery"); status != 0 || !strings.Contains(out, "(100%)") {
		t.Error(out)
	}
	wantPlayed(t, "", "check --strict testdata/night-bakery", 0, "")
}
