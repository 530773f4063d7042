package esgraph

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/verb"
)

// noteLeftovers reports what a deleted variable or input leaves behind. It runs without a word, and not as it did.
func (l *lowering) noteLeftovers() {
	for i := range l.nodes {
		switch n := &l.nodes[i]; {
		case (n.kind == "var.get" || n.kind == "var.set") && n.setting("name") == "":
			l.b.Note(l.at(n, diag.Mended(diag.Warnf(diag.BadArgument, "this node has no variable"), "choose one, or delete the node")))
		case n.kind == "graph.call" && n.Class != "":
			l.noteStrayLiterals(n)
		}
	}
}

func (l *lowering) noteStrayLiterals(call *node) {
	inputs := verb.PortNames(call.In)
	for literal := range call.json.Get("literals").All {
		if literal.Key != "graph" && !slices.Contains(inputs, literal.Key) {
			d := diag.Warnf(diag.BadArgument, "this gives a value to %q, and %s has no such input", literal.Key, call.setting("graph"))
			l.b.Note(l.at(call, diag.Mended(d, diag.Suggest(literal.Key, inputs))))
		}
	}
}
