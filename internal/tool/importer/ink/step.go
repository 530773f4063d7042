package ink

import "github.com/weft/weft/internal/tool/importer/draft"

type stepKind uint8

const (
	stepNote  stepKind = iota // comments, a declaration or tags: nothing that the flow depends on
	stepLine                  // text, with no line break of its own
	stepBreak                 // ink's end of a line
	stepGlue
	stepSpace // a space that belongs to no line
	stepDo    // an assignment, or a call for its effect
	stepLabel
	stepJump
	stepCall // of a tunnel, or of a function that is a passage
	stepThread
	stepReturn // with targets, it goes on there
	stepStop   // -> DONE, or the end of a flow: the choices so far are offered
	stepEnd    // -> END
	stepBlock  // [if] or [vary]
	stepMenu
)

// step is a statement of the Weft script that is being made.
type step struct {
	kind     stepKind
	at       draft.At
	flow     *flow
	comments []string // above it
	text     string   // of a line; what an assignment or call has in its brackets; a note's whole line
	isTag    bool     // a note that belongs to whichever line is shown next
	added    bool     // it is not in the source, and is left out if nothing reaches it
	uses     *uses    // nil if it changes nothing

	line
	transfer
	place    *place    // of a label; of a menu that is offered later, where its options stand
	branches []*branch // of a block
	mode     string    // of a [vary]
	options  []*option // of a menu
	open     bool      // the flow goes on past a menu, or may take none of a block's branches

	vertex
}

type line struct {
	tags                    string
	mayEndInSpace           bool
	mayBeEmpty              bool
	spaceBefore, spaceAfter bool
	glueBefore, glueAfter   bool
}

type transfer struct {
	targets  []*place
	computed string // the expression that gives the target, if it is not simply the one of targets
	args     string // and what comes back, with a space before each
}

type branch struct {
	test  draft.Expr // none for else, and in a [vary]
	steps []*step
}

// option is an option of a menu, or with menu set, all those of another.
type option struct {
	key            choiceKey
	early          bool // its tests and text are worked out before its menu
	at             draft.At
	comments       []string
	tests          []draft.Expr
	once, fallback bool
	text, tags     string
	says           bool // its body starts with the line that text also gives
	body           []*step
	reads          []*uses // in its tests and text

	thread, menu *step
}

// silent reports whether a step does nothing that matters once a menu is next.
func (s *step) silent() bool {
	return s.kind == stepNote || s.kind == stepBreak || s.kind == stepSpace
}

// eachStep calls visit with each of some steps and those within them, in order.
func eachStep(steps []*step, visit func(*step)) {
	for _, s := range steps {
		visit(s)
		for _, b := range s.branches {
			eachStep(b.steps, visit)
		}
		for _, o := range s.options {
			eachStep(o.body, visit)
		}
	}
}
