package ink

import (
	"slices"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// shown says whether a function has printed words.
type shown uint8

const (
	never shown = iota
	perhaps
	surely
)

// trimFunction drops the line breaks before the first words of a function that is a passage, and after its last, as ink does.
func (l *lowering) trimFunction() {
	if !slices.ContainsFunc(l.flow.function.sites, func(at site) bool { return at.use != asLine && !at.ownLine }) {
		return // each call has a line of its own, so the breaks do no harm
	}
	unsure := false
	trimBreaks(l.steps, never, false, nil)
	trimBreaks(l.steps, never, true, &unsure)
	trimBreaks(l.steps, never, false, &unsure)
	if unsure {
		l.steps = l.deferBreaks(l.steps, l.newLocal("printed", valueType{kinds: isBool}), l.newLocal("line_ended", valueType{kinds: isBool}))
	}
}

// deferBreaks is for a function in which only playing tells whether a break has words on both sides.
// It notes each break in the local ended, and makes it before the next words.
func (l *lowering) deferBreaks(steps []*step, printed, ended string) []*step {
	set := func(name, value string) { l.add(&step{kind: stepDo, text: name + " = " + value}) }
	return l.block(func() {
		for _, s := range steps {
			for _, b := range s.branches {
				b.steps = l.deferBreaks(b.steps, printed, ended)
			}
			switch s.kind {
			case stepBreak:
				set(ended, printed)
				continue
			case stepLine, stepCall:
				l.add(&step{kind: stepBlock, open: true, branches: []*branch{{draft.Atom(ended), l.block(func() {
					set(ended, "false")
					l.add(&step{kind: stepBreak})
				})}}})
				set(printed, "true")
			}
			l.steps = append(l.steps, s)
		}
	})
}

// trimBreaks removes each break that no words come before, or with backward, after. It returns whether words have been passed.
func trimBreaks(steps []*step, words shown, backward bool, unsure *bool) shown {
	order := slices.All(steps)
	if backward {
		order = slices.Backward(steps)
	}
	for _, s := range order {
		switch {
		case s.kind == stepBreak && words == never:
			s.kind = stepNote
		case s.kind == stepBreak && words == perhaps && unsure != nil:
			*unsure = true
		case s.kind == stepReturn && backward:
			words = never
		case s.kind == stepLine || s.kind == stepCall:
			words = surely
		case s.kind == stepBlock:
			var ends []shown
			if s.open {
				ends = append(ends, words)
			}
			for _, b := range s.branches {
				ends = append(ends, trimBreaks(b.steps, words, backward, unsure))
			}
			words = perhaps
			if slices.Min(ends) == slices.Max(ends) {
				words = ends[0]
			}
		}
	}
	return words
}
