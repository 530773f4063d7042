package tidy

import (
	"fmt"
	"testing"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/source"
)

const untidy = "\n\n  # inn  \nHost: Well? \\\n   Speak up.\t\n\n\n\n* Ale\n\t[if gold > 1]\n\t// paid\n\tHere.\n\t[else]\n\t  No.\n\t[endif]\n* Leave\n  -> END\n[vary]\nOne.\n  More.\nTwo.\n[endvary]"

func tidied(script string) (string, error) {
	out, problem := Script(&source.File{Name: "script.txt", Text: script}, syntax.Project{})
	if problem != nil {
		return out, problem
	}
	return out, nil
}

func TestLayout(t *testing.T) {
	const want = `# inn
Host: Well? \
    Speak up.

* Ale
    [if gold > 1]
        // paid
        Here.
    [else]
        No.
    [endif]
* Leave
    -> END
[vary]
    One.
        More.
    Two.
[endvary]
`
	if got, err := tidied(untidy); got != want || err != nil {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestAScriptWithAMistakeIsLeftAlone(t *testing.T) {
	const script = "[if a]\n  Never closed.  \n"
	if got, err := tidied(script); got != script || err == nil {
		t.Errorf("%q, %v", got, err)
	}
}

// meaning returns a script's code, and the name and text of each node, by which saves know it.
func meaning(t *testing.T, script string) string {
	p, err := engine.Load(sketch.Folder("script.txt", script), project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	out := fmt.Sprint(p.Code)
	for i := range p.Nodes {
		out += fmt.Sprint(p.Nodes[i].Name, p.Nodes[i].Text)
	}
	return out
}

func FuzzTidyingChangesNoMeaning(f *testing.F) {
	f.Add(untidy)
	f.Add("A \\\n\nB\n[pick]\n [once] C\n [or]\n   D\n[endpick]\n[function f(x)]\n[return x]\n[endfunction]\n* E {f(1)}\n   // last")
	f.Fuzz(func(t *testing.T, script string) {
		file, problem := source.Decode("script.txt", []byte(script))
		if problem != nil {
			return
		}
		once, err := tidied(file.Text)
		if err != nil {
			return
		}
		if twice, _ := tidied(once); twice != once {
			t.Errorf("tidying again changes\n%q to\n%q", once, twice)
		}
		if meaning(t, once) != meaning(t, script) {
			t.Errorf("%q does not mean what\n%q does", once, script)
		}
	})
}
