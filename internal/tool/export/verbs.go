package export

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/verb"
)

// GameVerbs returns what the standard engine cannot run: the verbs that weft.json
// declares, and the verbs and graphs of the game's registry, which may be nil.
func GameVerbs(p *project.Project, registered *verb.Registry) []string {
	var names []string
	for _, v := range p.Verbs.All() {
		if !v.Builtin {
			names = append(names, v.Name)
		}
	}
	if registered != nil {
		names = slices.AppendSeq(names, maps.Keys(registered.Graphs()))
	}
	return sorted(names)
}
