//go:build !js && !weft_page

package locale

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/text"
)

// Text is something that can be translated.
type Text struct {
	Key    ir.TextKey
	Kind   string // speaker, prompt, value, caption, player, line, option, reason, title or paragraph
	Source string // as it is written
	Node   int32  // where it is first used; None for a value
	Line   *ir.Line
	Phrase *ir.Phrase
	Said   *ir.Line // for an option that is spoken, the line that says it
	About  string   // for a caption or a word of the player: what it is, for translators
}

// Texts returns each text of a loaded project once: the speakers, then the scripts in order, then StoryFlow's values, then captions.
func Texts(p *project.Project) []Text {
	var speakers, rest []Text
	seen := map[ir.TextKey]bool{}
	add := func(list *[]Text, t Text) {
		if strings.TrimSpace(t.Source) == "" || seen[t.Key] || t.Kind == "speaker" && onlyValues(&t.Phrase.Source) {
			return
		}
		*list = append(*list, t)
		if t.Key.Part != "" || t.Kind == "option" { // several menus may gather one option
			seen[t.Key] = true
		}
	}
	prompts, said := promptsByNode(p), map[int32]*ir.Line{}
	for i := range p.Lines {
		if option := p.Lines[i].Says(); option != ir.None {
			said[option] = &p.Lines[i]
		}
	}
	for i := range p.Nodes {
		node := int32(i)
		for _, prompt := range prompts[node] {
			add(&rest, Text{Key: ir.PromptKey(prompt.Source.Plain), Kind: "prompt", Source: prompt.Source.Plain, Node: node, Phrase: prompt})
		}
		if p.Nodes[node].Line == ir.None {
			continue
		}
		line := &p.Lines[p.Nodes[node].Line]
		if s := line.Speaker; s != nil {
			add(&speakers, Text{Key: ir.SpeakerKey(s.Written), Kind: "speaker", Source: s.Written, Node: node, Line: line, Phrase: &s.Phrase})
		}
		if line.Card != nil {
			add(&rest, Text{Key: ir.TitleKey(node), Kind: "title", Source: line.Title.Source.Plain, Node: node, Line: line, Phrase: &line.Title})
		}
		if !line.Silent && line.Says() == ir.None {
			add(&rest, Text{Key: ir.TextKey{Node: node}, Kind: "line", Source: p.Nodes[node].Text, Node: node, Line: line, Phrase: &line.Text})
		}
		for j := 0; line.Card != nil && j < len(line.Blocks); j++ {
			b := &line.Blocks[j]
			add(&rest, Text{Key: ir.BlockKey(node, b.ID), Kind: "paragraph", Source: b.Text.Source.Plain, Node: node, Line: line, Phrase: &b.Text})
		}
		for j := range line.Options {
			o := &line.Options[j]
			add(&rest, Text{Key: ir.TextKey{Node: o.Node}, Kind: "option", Source: p.Nodes[o.Node].Text, Node: o.Node, Line: line, Phrase: &o.Text, Said: said[o.Node]})
			if r := o.Reason; r != nil {
				add(&rest, Text{Key: ir.ReasonKey(r.Node), Kind: "reason", Source: r.Written, Node: r.Node, Line: line, Phrase: &r.Phrase})
			}
		}
	}
	// Among nodes a menu's options come together, but a translator reads each with its replies.
	slices.SortStableFunc(rest, func(a, b Text) int {
		x, y := &p.Nodes[a.Node], &p.Nodes[b.Node]
		if x.Unit != y.Unit || !p.Units[x.Unit].Prose {
			return int(x.Unit - y.Unit)
		}
		return int(x.Offset - y.Offset)
	})
	for i := range p.Phrases {
		v := &p.Phrases[i]
		add(&rest, Text{Key: ir.ValueKey(v.Key), Kind: "value", Source: v.Source.Plain, Node: ir.None, Phrase: &v.Phrase})
	}
	for _, t := range captionTexts(p) {
		add(&rest, t)
	}
	return append(speakers, rest...)
}

func onlyValues(t *text.Template) bool {
	return t.Parts != nil && !slices.ContainsFunc(t.Parts, func(part text.Part) bool { return part.Kind != text.Insert })
}

func promptsByNode(p *project.Project) map[int32][]*ir.Phrase {
	prompts := map[int32][]*ir.Phrase{}
	for _, site := range p.Sites {
		if c := p.CommandOf(site); c != nil && c.Prompt != nil {
			prompts[site.Node] = append(prompts[site.Node], c.Prompt)
		}
	}
	return prompts
}
