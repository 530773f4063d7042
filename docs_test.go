package weft_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheGuidesGoIsFromTheExamples(t *testing.T) {
	words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	files, _ := filepath.Glob("examples/rpg/*.go")
	examples := words(read(t, "example_test.go"))
	for _, file := range files {
		examples += words(read(t, file))
	}
	for _, page := range []string{"README.md", "docs/embedding.md"} {
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
			if !strings.Contains(examples, words(block[1])) {
				t.Errorf("%s has Go that no example runs:\n%s", page, block[1])
			}
		}
	}
}

// anchors returns the fragments that a page's headings answer to.
func anchors(page string) map[string]bool {
	found := map[string]bool{"": true}
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		found[strings.ReplaceAll(regexp.MustCompile(`[^\pL\pN_ -]`).ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")] = true
	}
	return found
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	for _, page := range append(pages, "README.md", "CHANGELOG.md", "CONTRIBUTING.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil || link[2] != "" && !anchors(read(t, target))[link[2]] {
				t.Errorf("%s links to %s#%s, which is not there", page, target, link[2])
			}
		}
	}
}
