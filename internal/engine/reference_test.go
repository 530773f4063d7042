package engine

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft/internal/verb"
)

var update = flag.Bool("update", false, "write docs/verbs.md again")

const referenceHead = `# Built-in verbs

<!-- Written from the registry by: go test ./internal/engine -update -->

A verb is a node in a [graph](graphs.md), a command or function in [dialogue](dialogue.md), and a leaf of state machines,
trees and event rows. A port is a number unless it says otherwise, and an ` + "`entity`" + ` input of 0 means the entity that runs
the script. [A game's own verb](embedding.md#verbs) of the same name takes a built-in's place.
`

func portList(ports []verb.Port) string {
	var names []string
	for _, p := range ports {
		names = append(names, strings.TrimSuffix(fmt.Sprintf("`%s` %s", p.Name, p.Type), " number"))
	}
	return strings.Join(names, ", ")
}

func reference() string {
	var out strings.Builder
	out.WriteString(referenceHead)
	section := func(title, about string, in func(*verb.Verb) bool) {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n| Verb | Title | Inputs | Outputs | |\n|---|---|---|---|---|\n", title, about)
		for _, v := range Builtins().All() {
			if in(v) {
				fmt.Fprintf(&out, "| `%s` | %s | %s | %s | %s |\n", v.Name, v.Title, portList(v.Params), portList(v.Outputs), v.Doc)
			}
		}
	}
	section("Queries", "These have no exec pins. One with no inputs and a bool result is also a condition.", func(v *verb.Verb) bool { return v.Pure })
	section("Actions", "These have exec pins.", func(v *verb.Verb) bool { return !v.Pure && v.Effect != verb.Presented })
	section("Presented actions", "These also reach the host as an event, whether or not the entity has the component.", func(v *verb.Verb) bool { return v.Effect == verb.Presented })
	return out.String()
}

func TestTheVerbReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/verbs.md"
	if *update {
		if err := os.WriteFile(path, []byte(reference()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if have, _ := os.ReadFile(path); string(have) != reference() {
		t.Error("docs/verbs.md is out of date: run go test ./internal/engine -update")
	}
}
