package importer

import (
	"fmt"
	"strings"
	"testing"
)

// fuzz holds an importer to this: it never panics, and a source is either refused at a place or written.
func fuzz(f *testing.F, name string) {
	f.Fuzz(func(t *testing.T, source string) {
		r := imported(name, source)
		if r.Files == nil && (len(r.Findings) == 0 || r.Findings[0].File == "") {
			t.Errorf("refused with no place: %s", r)
		}
	})
}

func FuzzInk(f *testing.F) {
	for _, c := range inkCases {
		f.Add(c.source)
	}
	f.Add(strings.Repeat(`{"`, 500))
	f.Add(strings.Repeat("{true:\n", 500))
	fuzz(f, "story.ink")
}

func FuzzYarn(f *testing.F) {
	for _, c := range yarnCases {
		f.Add(c.source)
	}
	f.Add(nodes("Start", strings.Repeat("<<if true>>\n", 500)))
	fuzz(f, "story.yarn")
}

// BenchmarkImport imports a story of so many knots. Each is about 400 bytes, with a menu, a tunnel, glue and a counted label.
func BenchmarkImport(b *testing.B) {
	for _, knots := range []int{250, 2500} {
		var story strings.Builder
		story.WriteString("VAR trust = 0\n-> k0\n=== function raise(ref x)\n~ x++\n=== rest\nYou rest. <>\n->->\n")
		for i := range knots {
			fmt.Fprintf(&story, `=== k%d
The room is {trust > 2:warm|cold}, and somebody has left the lamp burning on the long table by the door.
* (asked) "Who is there?"[] I ask, and nobody answers me. <>
  ~ raise(trust)
* {not asked} [Wait] -> rest ->
  * * [Sit] The chair creaks under me, {once|twice|again}.
- The clock strikes, and I go on down the passage to the next of the rooms.
-> k%d
`, i, i+1)
		}
		fmt.Fprintf(&story, "=== k%d\n-> END\n", knots)
		b.Run(fmt.Sprint(knots), func(b *testing.B) {
			b.SetBytes(int64(story.Len()))
			for b.Loop() {
				if r := imported("story.ink", story.String()); r.Findings != nil {
					b.Fatal(r.Findings[0])
				}
			}
		})
	}
}
