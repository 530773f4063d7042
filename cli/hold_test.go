package cli

import (
	"strings"
	"testing"
)

func TestEveryToolGetsPastAHeldAction(t *testing.T) {
	enterProject(t, map[string]string{
		"weft.json":  `{"commands": {"walk": {"holds": true}, "pick_lock": {"holds": true}}}`,
		"script.txt": "[walk] [pick_lock into opened]\n-> inside if opened\nLocked.\n-> END\n# inside\nInside.",
		"lock.route": "result true\nexpect line Inside.",
	})
	for args, want := range map[string]string{
		"trace":                      `"text":"Locked."`,
		"trace --choose result=true": `"text":"Inside."`,
		"play":                       "Locked.",
		"test":                       "1 passed",
		"explore --json":             `how the game finishes \"pick_lock\"`,
	} {
		if out, _ := typeAt("", strings.Fields(args)...); !strings.Contains(out, want) {
			t.Errorf("weft %s lacks %s:\n%s", args, want, out)
		}
	}
}

func TestTheTerminalAsksAgainAfterABlankAnswer(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": "[input name]\nHello, {name}."})
	if out, _ := typeAt("  \n Ann \n", "play"); !strings.Contains(out, "this needs an answer") || strings.Contains(out, "Hello, .") {
		t.Errorf("a blank answer gives:\n%s", out)
	}
	wantPlayed(t, " Ann \n", "play", 0, "Hello, Ann.\n")
}
