package ink

import (
	"slices"
	"strings"
)

func (s *speller) tagText(t *tag) string {
	text := strings.TrimSpace(s.inline(t.content))
	if strings.HasPrefix(text, "=") { // or it would be an assignment
		text = `\` + text
	}
	return prefixed(" [tag ", text) + strings.Repeat("]", min(len(text), 1))
}

// tag puts a tag on the line that it ends, or else above the next.
func (l *lowering) tag(t *tag) {
	text := l.tagText(t)
	for _, s := range slices.Backward(l.steps) {
		if s.kind == stepLine {
			s.tags += text
			return
		}
		if s.kind != stepJump && s.kind != stepCall && s.kind != stepGlue && s.kind != stepSpace {
			break
		}
	}
	l.add(&step{kind: stepNote, text: strings.TrimSpace(text), isTag: text != ""})
}

func (p *printer) note(s *step) {
	switch {
	case s.text == "":
	case !s.isTag || s.nextLine(false) != nil:
		p.Line(s.text)
	case s.flow == p.top && s.opensStory():
		p.Comments([]string{s.text})
	default: // it gets an empty line, as in ink when no text follows
		p.write(`{""} ` + s.text)
		if s.before != 0 && s.before&ended == 0 {
			p.write("[join tight]")
		}
	}
}

// nextLine returns the line that always comes next after a step, and after nothing else, or nil. Far lets the way there pass labels and jumps.
func (s *step) nextLine(far bool) *step {
	for len(s.out) == 1 && len(s.out[0].to.in) == 1 {
		next := s.out[0].to
		switch {
		case next.surelyShows():
			return next
		case next.silent() || next.kind == stepDo:
		case !far || next.kind != stepLabel && next.kind != stepJump:
			return nil
		}
		s = next
	}
	return nil
}

// opensStory reports whether nothing is played before a step. Tags there are about the whole story.
func (s *step) opensStory() bool {
	for len(s.in) == 1 && s.in[0].to.silent() {
		s = s.in[0].to
	}
	return s.in == nil
}

// moveTags puts each tag that stands above a divert on the line that this leads to, if nothing else does.
func (g *graph) moveTags() {
	for _, s := range g.steps { // which are in reverse order
		if !s.isTag || s.nextLine(false) != nil {
			continue
		}
		if line := s.nextLine(true); line != nil {
			line.tags, s.text = " "+s.text+line.tags, ""
		}
	}
}
