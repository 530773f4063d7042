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
