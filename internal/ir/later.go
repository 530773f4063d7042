package ir

// Later is a language that was read after the program was made. It has the texts of a second
// lowering of the same scripts with that language, whose lines have the same numbers.
type Later struct {
	Lines    []Line
	Phrases  []ValuePhrase
	Prompts  map[string]*Phrase // by their source
	Added    map[string]Added
	Captions Catalog
}

// Added is an argument that a translation has and its source lacks. It has no effect.
type Added struct {
	Expression string
	Condition  bool // of a wording
}

// LaterIn returns a language if it was read after the program was made, and else nil.
func (p *Program) LaterIn(language int) *Later {
	if language <= 0 || language >= len(p.Later) {
		return nil
	}
	return p.Later[language].Load()
}

// LineIn returns a line with its texts and clips in a language. It may have more Args, which are in its language's [Later.Added].
func (p *Program) LineIn(line *Line, language int) *Line {
	if later := p.LaterIn(language); later != nil {
		return &later.Lines[p.Nodes[line.Node].Line]
	}
	return line
}

// PromptIn returns the prompt of an input in a language.
func (p *Program) PromptIn(prompt *Phrase, language int) string {
	if later := p.LaterIn(language); later != nil && later.Prompts[prompt.Source.Plain] != nil {
		prompt = later.Prompts[prompt.Source.Plain]
	}
	return prompt.In(language).Plain
}
