package storyflow

import (
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// spec says how a type of node is lowered. One with no step is a data node.
type spec struct {
	step   func(l *lowering, n *node)
	data   func(l *lowering, n *node, pin string) ir.Val
	kinds  func(l *lowering, n *node) []value.Kind // of a data node's outputs
	place  func(l *lowering, n *node) *place
	random bool // keeps its roll
	enum   bool // its value is fitted to the list of the node that it feeds
}

// specs is every node type. It is filled once, and only read after that.
var specs = map[string]*spec{}

// families gives each value type as node names spell it, and as declarations do.
var families = [...][2]string{
	{"Bool", "boolean"}, {"Int", "integer"}, {"Float", "float"}, {"String", "string"}, {"Enum", "enum"},
	{"Image", "image"}, {"Audio", "audio"}, {"Character", "character"}, {"DataAsset", "dataAsset"},
}

func data(kind value.Kind, lower func(l *lowering, n *node) ir.Val) *spec {
	kinds := []value.Kind{kind}
	return &spec{
		data:  func(l *lowering, n *node, _ string) ir.Val { return lower(l, n) },
		kinds: func(*lowering, *node) []value.Kind { return kinds },
	}
}

func init() {
	for _, family := range families {
		addVariableNodes(family[0], family[1])
		addArrayNodes(family[0], family[1])
	}
	addOperatorNodes()
	addConversionNodes()
	addMapNodes()
	addRecordNodes()
	addControlNodes()
}
