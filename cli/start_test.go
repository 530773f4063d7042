package cli

import (
	"strings"
	"testing"
)

func TestAStoryStartsAtALine(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": "One.\n\nTwo?\n* Yes\n    Three.\n// To do.\n"})
	for start, want := range map[string]string{
		"script.txt:2": "Two?\n  1. Yes\n", "script:4": "Two?\n  1. Yes\n", "script:5": "Three.\n", "script:6": "Three.\n", "script:7": "Three.\n",
	} {
		if out, _ := typeAt("", "play", "--plain", "--start", start); out != want {
			t.Errorf("--start %s plays %q", start, out)
		}
	}
	if out, _ := typeAt("", "play", "--plain", "--start", "script:8"); !strings.Contains(out, `the script "script" ends before line 8`) {
		t.Errorf("past the end, it says %q", out)
	}
}

func TestNoStoryStartsAtALineOfDeclarations(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": "Hi.\n", "shared.txt": "[var gold = 1]\n[var fame = 2]\n"})
	for _, start := range []string{"shared:1", "shared:2"} {
		if out, status := typeAt("", "play", "--plain", "--start", start); status == 0 || !strings.Contains(out, "has only declarations") {
			t.Errorf("--start %s exits with %d after %q", start, status, out)
		}
	}
}
