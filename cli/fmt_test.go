package cli

import (
	"os"
	"testing"
)

func TestFmtKeepsTheEncodingAndLineEnds(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": "\ufeffGo?\r\n* Yes  \r\n  Good.\r\n", "broken.txt": "[if a]\n Hi. \n"})
	if out, status := typeAt("", "fmt", "--check", "script.txt"); status != 1 || out != "script.txt\n" {
		t.Errorf("--check: %d %q", status, out)
	}
	if _, status := typeAt("", "fmt"); status != 1 {
		t.Error("a broken script is not reported")
	}
	for name, want := range map[string]string{"script.txt": "\ufeffGo?\r\n* Yes\r\n    Good.\r\n", "broken.txt": "[if a]\n Hi. \n"} {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s is %q", name, got)
		}
	}
	if _, status := typeAt("", "fmt", "--check", "script.txt"); status != 0 {
		t.Error("a tidy script would change")
	}
}

func TestFmtReadsBracketWordsAsLoadingDoes(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": "[pick]\nOne,[join]\n  and more.\nTwo. [no_rollback]\n[endpick]\n"})
	out, status := typeAt("", "fmt")
	if got, _ := os.ReadFile("script.txt"); status != 0 || string(got) != "[pick]\n    One,[join]\n        and more.\n    Two. [no_rollback]\n[endpick]\n" {
		t.Errorf("%d %s\n%s", status, out, got)
	}
}

func TestTheExamplesAreTidy(t *testing.T) {
	for _, example := range []string{"ferry", "guard", "road", "showcase", "rpg/story"} {
		if out, status := typeAt("", "fmt", "--check", "../examples/"+example); status != 0 {
			t.Errorf("%s: %s", example, out)
		}
	}
}
