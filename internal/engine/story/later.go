package story

import (
	"slices"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// A language that is read after loading cannot add code. So what its translations read beyond their source is worked out as they are drawn.

// lineIn returns a line as a language has it, and the arguments for that. S is the story that shows it, or nil in the backlog.
func (t *Teller) lineIn(language int, line *ir.Line, args []value.Value, s *Story) (*ir.Line, []value.Value) {
	if t.g.Project.Later == nil {
		return line, args
	}
	translated := t.g.Project.LineIn(line, language)
	return translated, t.arguments(language, line.Args, translated.Args, args, s)
}

// optionIn is lineIn for one of a line's options, in the game's language.
func (t *Teller) optionIn(line *ir.Line, option int, args []value.Value, s *Story) (*ir.Option, []value.Value) {
	language := t.g.Env.Language
	translated := &t.g.Project.LineIn(line, language).Options[option]
	return translated, t.arguments(language, line.Options[option].Args, translated.Args, args, s)
}

// arguments returns the values of the wanted slots, given those of the slots that the program has.
func (t *Teller) arguments(language int, have, wanted []ir.Slot, args []value.Value, s *Story) []value.Value {
	if len(have) == len(wanted) && (len(have) == 0 || &have[0] == &wanted[0] || len(t.g.Project.LaterIn(language).Added) == 0) {
		return args
	}
	all := make([]value.Value, len(wanted))
	for i := range wanted {
		name := wanted[i].Name
		if at := slices.IndexFunc(have, func(slot ir.Slot) bool { return slot.Name == name }); at >= 0 {
			all[i] = args[at]
			continue
		}
		added := t.g.Project.LaterIn(language).Added[name]
		all[i], _ = expr.Evaluate(t.g.Project.Program, added.Expression, translator{(*questioner)(t), s}) // one that fails shows nothing
		switch {
		case added.Condition && value.Holds(all[i]):
			all[i] = value.OfNumber(text.Holds)
		case added.Condition:
			all[i] = value.OfNumber(text.Fails)
		}
	}
	return all
}

// translator answers for the game while an expression of a translation is worked out. It knows a story's locals too.
type translator struct {
	*questioner
	story *Story
}

func (t translator) Global(name string) value.Value {
	if s := t.story; s != nil && s.unit().Var(name) != nil {
		local := s.unit().Var(name)
		return s.st.Get(s.st.Top().Base, local.Index, local.Kind)
	}
	return t.questioner.Global(name)
}
