package dialogue_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format/dialogue"
	"github.com/weft/weft/internal/source"
)

// novel returns a script of at least so many bytes, with a menu every eight lines.
func novel(size int) string {
	var out strings.Builder
	out.WriteString("-> last\n")
	for i := 0; out.Len() < size; i++ {
		fmt.Fprintf(&out, "# scene %d\n[bg street]\n", i)
		for line := range 8 {
			fmt.Fprintf(&out, "Hana: This is line %d of scene %d, and it runs on for about as long as a line of a novel does.\n", line, i)
		}
		fmt.Fprintf(&out, "* Pay {price} [gold -= price]\n    Thank you.[sfx coin]\n* Again -> scene %d\n", i)
	}
	return out.String() + "# last\nThe end.\n"
}

func TestATwentyMegabyteScriptLoads(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	if got := told(load(t, "script.txt", novel(20<<20))); got != "The end." {
		t.Error(got)
	}
}

func BenchmarkLoadTwentyMegabytes(b *testing.B) {
	script := novel(20 << 20)
	b.SetBytes(int64(len(script)))
	for b.Loop() {
		load(b, "script.txt", script)
	}
}

func TestLimits(t *testing.T) {
	nest := func(open, middle, shut string) func(int) string {
		return func(n int) string { return strings.Repeat(open, n) + middle + strings.Repeat(shut, n) }
	}
	options := func(n int) (script string) {
		for i := range n {
			script += strings.Repeat("\t", i) + "* a\n"
		}
		return script
	}
	for name, c := range map[string]struct {
		file  string
		most  int
		write func(int) string
	}{
		"ifs":              {"script.txt", dialogue.MaxNesting, nest("[if a]\n", "A\n", "[endif]\n")},
		"ifs of options":   {"script.txt", dialogue.MaxNesting - 1, nest("[if a]\n", "* A\n", "[endif]\n")},
		"options":          {"script.txt", dialogue.MaxNesting, options},
		"gathered options": {"script.txt", dialogue.MaxOptions, func(n int) string { return "* [options a]\n# a\n" + strings.Repeat("* A\n", n) }},
		"wordings":         {"script.txt", 32, nest("{@if a}", "A", "{@/if}")},
		"brackets":         {"script.txt", expr.MaxDepth, func(n int) string { return "{" + nest("(", "1", ")")(n) + "}" }},
		"terms":            {"script.txt", expr.MaxTokens / 2, func(n int) string { return "{1" + strings.Repeat("+a", n-1) + "}" }},
		"line":             {"script.txt", dialogue.MaxLine, nest("a", "", "")},
		"JSON":             {"script.json", source.MaxDepth - 2, func(n int) string { return `{"set": {"a": ` + nest("[", "", "]")(n) + "}}" }},
	} {
		wantFindings(t, load(t, c.file, c.write(c.most)))
		for _, n := range []int{c.most + 1, 10 * c.most} {
			if found := load(t, c.file, c.write(n)).Findings; len(found) != 1 || found[0].Code != diag.Limit {
				t.Errorf("%s, %d: %.300v", name, n, found)
			}
		}
	}
}
