package ink

import "slices"

// In ink, text runs on until a line ends, and glue undoes the ends on both sides of it. In Weft each line ends unless it says [join].
// Which of ink's pieces of text are joined is worked out here, for every way that the story can take.

type joinFacts struct {
	before    lineStates // how the line may stand when the step is reached
	runsOn    bool       // text or glue can come next, before any end of a line
	tracked   bool       // an end of a line can come next that has to ask what kind of join is pending
	glueAhead bool       // glue can come before any text
	textAhead bool       // text or glue can come before the next pick
}

// lineStates is a set of the ways in which the last line can stand.
type lineStates uint8

const (
	ended   lineStates = 1 << iota
	running            // no end of a line has come yet
	glued
)

func (s *step) surelyShows() bool { return s.kind == stepLine && !s.mayBeEmpty }

// joinsNext reports whether a line ends in [join]. One that glue may yet continue does so to keep its last space.
func (s *step) joinsNext() bool {
	return s.glueAfter || s.follows.runsOn || s.mayEndInSpace && s.follows.glueAhead
}

// isSpacedJoin reports whether a space of its own comes between two parts of a line, however it is reached.
func (s *step) isSpacedJoin() bool {
	return s.before != 0 && s.before&ended == 0 && s.follows.textAhead && (s.follows.runsOn || s.before&glued != 0)
}

func (s *step) startsWithGlue() bool { return s.kind == stepGlue || s.glueBefore }

// isUndone reports whether glue comes straight after the end of a line.
func (s *step) isUndone() bool {
	const farthest = 20 // steps, since jumps may go round
	next := s.follows
	for range farthest {
		switch {
		case next.silent() || next.kind == stepLabel:
			next = next.follows
		case next.kind == stepJump && next.computed == "":
			next = next.targets[0].step
		}
	}
	return next.startsWithGlue()
}

func (s *step) after() lineStates {
	switch {
	case s.kind == stepGlue || s.kind == stepLine && s.glueAfter:
		return glued
	case s.kind == stepBreak && s.before&running != 0:
		return s.before&^running | ended
	case s.kind != stepLine:
		return s.before
	}
	states := ended
	if s.joinsNext() {
		states = running
	}
	if s.mayBeEmpty {
		states |= s.before
	}
	return states
}

// asks reports whether the end of a line is reached both where it ends a join and where it must not.
func (s *step) asks() bool {
	return s.kind == stepBreak && s.before&running != 0 && s.before&glued != 0 && s.follows.textAhead && !s.isUndone()
}

func carriesText(kind edgeKind) bool { return kind != picks && kind != stepsOver }

func (g *graph) findJoins() {
	// Each fact is spread back from where it holds, until a step that blocks it.
	spreadBack := func(fact func(*step) *bool, holds, blocks func(*step) bool) {
		var todo []*step
		for _, s := range g.steps {
			if holds(s) {
				*fact(s), todo = true, append(todo, s)
			}
		}
		spread(todo, backward, func(_ *step, e edge) bool {
			if *fact(e.to) || !carriesText(e.kind) || blocks(e.to) {
				return false
			}
			*fact(e.to) = true
			return true
		})
	}
	isText := func(s *step) bool { return s.kind == stepLine || s.kind == stepGlue }
	spreadBack(func(s *step) *bool { return &s.runsOn }, isText, func(s *step) bool { return s.kind == stepBreak })
	spreadBack(func(s *step) *bool { return &s.textAhead }, isText, func(*step) bool { return false })
	spreadBack(func(s *step) *bool { return &s.glueAhead }, (*step).startsWithGlue, (*step).surelyShows)

	for _, s := range g.steps {
		if s.in == nil {
			s.before = ended
		}
	}
	spread(slices.Clone(g.steps), forward, func(from *step, e edge) bool {
		switch {
		case e.kind == picks:
			return grow(&e.to.before, ended)
		case e.kind == stepsOver || from.before == 0:
			return false
		}
		return grow(&e.to.before, from.after())
	})
	spreadBack(func(s *step) *bool { return &s.tracked }, (*step).asks, func(s *step) bool { return s.surelyShows() || s.kind == stepGlue })
}
