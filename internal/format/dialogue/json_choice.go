package dialogue

import (
	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// This file reads the options, alternatives and storylets of JSON nodes.

func (r *jsonReader) addChoice(n *node, j *source.JSON) {
	c := &choice{text: written{snippet: snippet{at: r.at(j).at}}}
	for m := range r.members(j, Choices) {
		r.choiceKey(c, m)
	}
	whole := snippet{"{", r.at(j).at}
	if from := j.Get("options"); from.Str() != "" {
		c.from = &gathering{name: r.name(from), args: r.assigns(j.Get("args"))}
	}
	if c.text.text == "" && c.from == nil && !c.fallback && j.Is(value.Object) {
		r.doubt(whole, "this option has no text", `give it a "text"`)
	}
	r.checkChoice(c, whole, c.to.text != "")
	if header := j.Get("for"); header.Str() != "" {
		token := syntax.Token{Text: header.Text, At: r.at(header).at}
		c.guard = r.addLoop(n, r.loopOf(token, token), 0)
	}
	n.choices = append(n.choices, c)
	if c.guard > 0 {
		n.guards[c.guard-1].end = len(n.choices)
	}
	if c.spoken {
		line := r.aside(c.text.at, c.to)
		if c.to.text == "" || c.to.text == "NEXT" {
			line.next = target{node: n, wayOn: true}
		}
		c.speak(line)
		line.within, c.to = &scope{option: c}, target{node: line}
	}
}

// aside makes a node that serves another.
func (r *jsonReader) aside(at int32, next target) *node {
	n := r.newNode(int(at))
	n.next, n.edit().aside = next, true
	return n
}

func (r *jsonReader) choiceKey(c *choice, m *source.JSON) {
	switch m.Key {
	case "text":
		c.text.snippet = r.at(m)
	case "target":
		c.to = r.target(m)
	case "set":
		c.set = r.assigns(m)
	case "commands":
		c.commands = r.commands(m)
	case "once":
		c.once = m.True()
	case "id":
		c.pinned = r.name(m).text
	case "say":
		c.spoken = m.True()
	case "speaker":
		c.speaker = m.Text
	case "fallback":
		c.fallback = m.True()
	case "reason":
		c.reason = r.at(m)
	case "tags":
		c.tags = r.tags(m)
	case "note":
		c.note = m.Text
	case "rules":
		if !m.Given() {
			return
		}
		for rule := range r.members(m, Rules) {
			if rule.Text != "" && rule.Key == "show_if" {
				c.showIf = []snippet{r.at(rule)}
			} else if rule.Text != "" {
				c.disableIf = []snippet{r.at(rule)}
			}
		}
	}
}

func (r *jsonReader) tags(list *source.JSON) []tag {
	var tags []tag
	for item := range list.All {
		if r.fits(item, Text, `each of "tags"`) {
			tags = append(tags, tag{snippet: r.at(item)})
		}
	}
	return tags
}

// readAmong makes a node go on at one of several targets, as a [vary] or a [pick] does.
func (r *jsonReader) readAmong(n *node, list, vary *source.JSON, fresh bool) {
	var block *alternatives
	if vary.Given() {
		block = r.newAlternatives(n, "vary", r.at(vary))
	} else {
		block = r.newAlternatives(n, "pick", snippet{})
		block.fresh = fresh
	}
	for j := range list.All {
		head := r.aside(r.at(j).at, target{})
		r.addAlternative(block, head)
		for m := range r.members(j, Among) {
			switch {
			case m.Key == "target":
				head.next = r.target(m)
			case head.candidate != nil:
				r.ruleKey(head.candidate, m)
			default:
				r.fail(r.at(m), `remove it, or remove "vary"`, `%q means nothing where the ways on take turns`, m.Key)
			}
		}
		head.source = "among " + head.next.text
		if j.Is(value.Object) && head.next.text == "" {
			r.wrong(j, `each of "among"`, `an object with a "target"`)
		}
	}
}

func (r *jsonReader) readStorylet(n *node, j *source.JSON) {
	if !j.Given() {
		return
	}
	if n.label == "" || n.candidate != nil || j.Get("group").Str() == "" {
		r.fail(snippet{"{", r.at(j).at}, `give the node an "id", and the storylet a "group"`, "a storylet needs a name and one group")
		return
	}
	c := r.addStorylet(n, r.name(j.Get("group")), r.at(j.Get("title")))
	for m := range r.members(j, Storylet) {
		r.ruleKey(c, m)
	}
}

func (r *jsonReader) ruleKey(c *candidate, m *source.JSON) {
	switch {
	case !m.Given():
	case m.Key == "once":
		c.once = m.True()
	case m.Key == "priority":
		c.priority = snippet{m.Value().String(), r.at(m).at}
	case m.Key == "show_if" && m.Text != "":
		c.showIf = []snippet{r.at(m)}
	}
}
