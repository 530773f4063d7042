package syntax

import (
	"strings"
	"testing"
)

func TestASignIsFoundAnywhereInALine(t *testing.T) {
	for _, sign := range append([]string{"[", "{", `\`, "［"}, arrows[:]...) {
		for _, filler := range []string{"a", "é", "あ", "。", "？"} {
			for count := range 20 {
				before := strings.Repeat(filler, count)
				if marksOf(before)&markSpecial != 0 {
					t.Fatalf("%q is marked", before)
				}
				for _, line := range []string{before + sign, before + sign + before} {
					if marksOf(line)&markSpecial == 0 || nextSpecial(line, 0) != len(before) {
						t.Fatalf("%q is not found in %q", sign, line)
					}
				}
			}
		}
	}
}
