package dialogue

// joinMenu returns the node that an option at this line belongs to.
func (p *parser) joinMenu(l line) *node {
	if p.open != nil || p.menu == nil {
		p.menu = p.opened(l.snippet)
		p.above = p.menu
	}
	return p.menu
}

// option reads an option and its body.
func (p *parser) option(l line, rest snippet, guard int) {
	n, c := p.joinMenu(l), &choice{guard: guard}
	n.edit().choices = append(n.choices, c)
	pieces, arrow, hasArrow := p.split(rest)
	var body joiner
	for _, pc := range pieces {
		if !pc.bracket {
			body.add(pc.snippet)
			continue
		}
		body.remove(0)
		p.optionBracket(c, l, pc.snippet)
	}
	c.text = body.text()
	if c.text.text == "" {
		c.text.at = l.at
		p.fail(l.snippet, "write what the player chooses after the *", "this option has no text")
	}

	loose, tail := p.loose, p.tail
	p.loose, p.tail, p.menu = []*target{&c.to}, nil, nil
	for p.block(l.indent); p.pos < len(p.lines) && p.lines[p.pos].indent > l.indent; p.block(l.indent) {
		p.stray()
	}
	end := target{node: n, wayOn: true}
	if to, cond := cutIf(arrow); hasArrow && cond.text != "" {
		p.tail = nil
		p.arrow(l.snippet, arrow)
	} else if hasArrow && p.validTarget(l.snippet, to) && to.text != "NEXT" {
		end = target{snippet: unquoted(to)}
	}
	for _, t := range p.loose {
		*t = end
	}
	p.loose, p.tail, p.open, p.above, p.menu = loose, tail, nil, n, n
}

func (p *parser) optionBracket(c *choice, l line, src snippet) {
	if a, ok := p.parseAssign(src); ok {
		c.set = append(c.set, a)
		return
	}
	switch name, rest := keyword(src); {
	case name == "once":
		c.once = true
		if rest.text != "" {
			p.fail(rest, "give a condition brackets of its own, as in [once] [show_if gold > 5]", "[once] takes nothing more")
		}
	case name == "show_if":
		c.showIf = append(c.showIf, p.condition(name, l, rest))
	case name == "disable_if":
		c.disableIf = append(c.disableIf, p.condition(name, l, rest))
	case keywords[name] && name != "local":
		p.misplaced(name, src)
	default:
		if command, ok := p.bracket(nil, src); ok {
			c.commands = append(c.commands, command)
		}
	}
}

// onlyOptions reports whether the [if] just read is closed, and holds options and nothing else.
func (p *parser) onlyOptions(indent int32) bool {
	depth, options := 1, 0
	for i := p.pos; i < len(p.lines) && p.lines[i].indent > indent && depth <= MaxNesting; i++ {
		l := p.lines[i]
		if _, ok := optionText(l); ok {
			for options++; i+1 < len(p.lines) && p.lines[i+1].indent > l.indent; {
				i++
			}
			continue
		}
		switch word, _ := p.blockWord(l); word {
		case "":
			return false
		case "if":
			depth++
		case "endif":
			depth--
			if depth == 0 {
				return options > 0
			}
		}
	}
	return false
}

// optionBlock reads an [if] block of options, whose conditions become guards of the menu around it.
func (p *parser) optionBlock(first line, cond snippet, under int) {
	p.descend()
	defer func() { p.depth-- }()
	n := p.joinMenu(first)
	add := func(g guard) int {
		n.edit().guards = append(n.guards, g)
		return len(n.guards)
	}
	hasElse := false
	for word := "if"; word != "endif"; word, cond = p.nextBranch(first, -1, hasElse) {
		this := under
		hasElse = hasElse || word == "else"
		if !hasElse {
			this = add(guard{under: under, cond: p.condition(word, p.lines[p.pos-1], cond)})
			under = add(guard{under: under, unless: this})
		}
		for p.pos < len(p.lines) {
			l := p.lines[p.pos]
			inner, innerCond := p.blockWord(l)
			if inner != "" && inner != "if" {
				break
			}
			p.pos++
			if inner == "if" {
				p.optionBlock(l, innerCond, this)
			} else {
				rest, _ := optionText(l)
				p.option(l, rest, this)
			}
		}
	}
}
