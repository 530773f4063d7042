package explore

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/value"
)

// guesses is the values worth trying for something that has too many to try them all: those that
// the code after it uses. It also words the doubts that this raises, so that each is worded once.
type guesses struct {
	texts   []string
	numbers []float64

	wideDraw, manyDraws, typed string
}

// otherText stands for the answers that the story does not name.
const otherText = "Robin"

func (r *runner) guess(pc int32) *guesses {
	const reach, most = 20_000, 12 // instructions, and values of each kind
	if g := r.guesses[pc]; g != nil {
		return g
	}
	g := &guesses{
		wideDraw:  r.aboutCode(pc, "this random draw has more than %d outcomes, so only some were tried", maxOutcomes),
		manyDraws: r.aboutCode(pc, "too many random draws follow one another with no line between them, so only some of their outcomes were tried"),
		typed:     r.aboutCode(pc, "the story depends on what the player types here, so only some answers were tried"),
	}
	queue, seen := []int32{pc}, map[int32]bool{pc: true}
	for i := 0; i < len(queue) && i < reach; i++ {
		switch v := r.constantAt(queue[i]); {
		case v.IsNumber() && len(g.numbers) < most && !slices.Contains(g.numbers, v.Float()):
			g.numbers = append(g.numbers, v.Float())
		case v.Kind() == value.String && len(g.texts) < most && v.Bool() && !strings.Contains(v.String(), "\n") && !slices.Contains(g.texts, v.String()):
			g.texts = append(g.texts, v.String())
		}
		visit := func(to int32, _ ir.Way) {
			if !seen[to] {
				seen[to], queue = true, append(queue, to)
			}
		}
		r.Next(queue[i], visit)
		if i == len(queue)-1 { // what is typed in a subroutine is often tested by its caller
			for _, f := range r.story.State().Frames {
				visit(f.PC, ir.ByStep)
			}
		}
	}
	r.guesses[pc] = g
	return g
}

// constantAt returns the constant that the instruction at an address uses to steer the story, or null.
func (r *runner) constantAt(pc int32) value.Value {
	if !r.live.Matters(pc) && !r.Effects(pc).Has(ir.Steers) {
		return value.Value{}
	}
	v, _ := r.Constant(pc)
	return v
}

// answers appends what to type at an input, other than its default.
func (r *runner) answers(into []picks.Pick) []picks.Pick {
	pc := r.story.State().Top().PC
	name := r.story.Input().Field("name").String()
	declared := r.UnitAt(pc).Var(name)
	if slot, ok := r.Globals[name]; ok && declared == nil {
		declared = &r.Shared[slot]
	}
	choosy := declared != nil && (declared.Choices != nil || declared.Kind != value.Any && declared.Kind != value.String)
	if !r.live.Matters(pc) && !choosy {
		return into
	}
	g := r.guess(pc)
	r.doubt(g.typed)
	if choosy {
		into = typeEach(typeEach(into, declared.Choices...), g.numerals()...)
	}
	return typeEach(typeEach(into, g.texts...), otherText)
}

// values appends what to put into a StoryFlow input option. A pick can only fill the first of a menu.
func (r *runner) values(into []picks.Pick, option int, first bool) []picks.Pick {
	node := r.story.OptionNode(option)
	st := r.story.State()
	line := &r.Lines[st.Top().Line]
	o := &line.Options[slices.IndexFunc(line.Options, func(o ir.Option) bool { return o.Node == node })]
	switch {
	case !r.site(o.PC, st.N[st.Top().N:]).live.Frame.Has(int32(analysis.SlotOf(o.Value))) && o.Once == ir.None:
		return into
	case first && o.Value.Kind == value.Bool:
		return typeEach(into, "true", "false")
	}
	g := r.guess(o.PC)
	r.doubt(g.typed)
	switch {
	case !first:
		return into
	case o.Value.Kind == value.String:
		return typeEach(typeEach(into, g.texts...), otherText)
	}
	return typeEach(into, g.numerals()...)
}

// numerals returns the whole numbers around those that the story uses, as text.
func (g *guesses) numerals() []string {
	all := []string{"0", "1"}
	for _, n := range g.numbers {
		for step := int64(-1); step <= 1; step++ {
			if numeral := value.OfInt(value.Round(n) + step).String(); !slices.Contains(all, numeral) {
				all = append(all, numeral)
			}
		}
	}
	return all
}

func typeEach(into []picks.Pick, texts ...string) []picks.Pick {
	for _, text := range texts {
		into = append(into, picks.Pick{Kind: picks.Text, Words: text})
	}
	return into
}
