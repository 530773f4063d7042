package locale

import (
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
)

// ID returns what files call a text today: script#node, with |title or |block ID
// after it for a part of a StoryFlow line, |reason for an option's, |take N for the recording of a wording, or speaker|NAME, prompt|TEXT, value|KEY, caption|TEXT or player|KEY.
func ID(p *project.Project, key ir.TextKey) string {
	if key.Node == ir.None {
		return strings.Replace(key.Part, " ", "|", 1)
	}
	n := &p.Nodes[key.Node]
	id := p.Units[n.Unit].Name + "#" + n.Name
	if key.Part != "" {
		id += "|" + key.Part
	}
	return id
}

// namedKey returns the key of an ID that belongs to no node.
func namedKey(id string) (ir.TextKey, bool) {
	kind, name, _ := strings.Cut(id, "|")
	return ir.TextKey{Node: ir.None, Part: kind + " " + name}, kind == "speaker" || kind == "prompt" || kind == "value" || kind == "caption" || kind == "player"
}

// cutPart splits the ID of a node's text into that of the node and the part.
func cutPart(id string) (node, part string) {
	if i := strings.LastIndexByte(id, '|'); i >= 0 {
		if part := id[i+1:]; part == "title" || part == "reason" || strings.TrimRight(part, "0123456789") == "take " {
			return id[:i], part
		}
	}
	if i := strings.Index(id, "|block "); i >= 0 {
		return id[:i], id[i+1:]
	}
	return id, ""
}

// nodesByID returns the lines and options of the project's scripts.
func nodesByID(p *project.Project) map[string]int32 {
	nodes := make(map[string]int32, len(p.Nodes))
	for _, u := range p.Units {
		for node := u.First; node < u.End && u.Story; node++ {
			nodes[ID(p, ir.TextKey{Node: node})] = node
		}
	}
	return nodes
}
