package ink

import (
	"slices"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// mergeMenus makes one menu of the choices, conditional choices and threads of choices that stand in a row.
func (s *story) mergeMenus(f *flow) {
	if !f.merged {
		f.merged = true
		f.steps = s.merged(f.steps)
		f.onlyMenu = onlyMenu(f.steps)
	}
}

func (s *story) merged(steps []*step) []*step {
	var out []*step
	var menu *step // that the next options may join
	var notes []string
	for i, next := range steps {
		for _, b := range next.branches {
			b.steps = s.merged(b.steps)
		}
		for _, o := range next.options {
			o.body = s.merged(o.body)
		}
		options := s.asOptions(next)
		if options == nil && next.kind == stepBlock && startsWithMenu(steps[i+1:]) && endsInChoices(next) {
			next.comments, notes = append(notes, next.comments...), nil
			out, menu = append(out, next), nil
			options = takeOptions(next)
			next = &step{kind: stepMenu, flow: next.flow, open: true}
		}
		switch {
		case options == nil && menu != nil && next.silent() && next.text == "":
			notes = append(notes, next.comments...)
			if next.kind == stepBreak && out[len(out)-1].kind != stepBreak {
				out = append(out, next)
			}
			continue
		case options == nil:
			next.comments = append(notes, next.comments...)
			out, menu = append(out, next), nil
		default:
			options[0].comments = slices.Concat(notes, next.comments, options[0].comments)
			if menu == nil {
				menu = &step{kind: stepMenu, at: options[0].at, flow: next.flow}
				out = append(out, menu)
			}
			menu.options, menu.open = append(menu.options, options...), next.open || next.kind != stepMenu
			if !menu.open {
				out, menu = out[:slices.Index(out, menu)+1], nil
			}
		}
		notes = nil
	}
	return out
}

// asOptions returns the options that a step adds to a menu, or nil if it does anything else.
func (s *story) asOptions(from *step) []*option {
	still := from.uses != nil && !from.uses.effects && !from.uses.draws
	switch {
	case from.kind == stepMenu:
		return from.options
	case from.kind == stepThread && still && from.computed == "" && from.targets[0].isFlow() && !from.bringsBack():
		f := from.targets[0].flow
		s.mergeMenus(f)
		if f.onlyMenu == nil || slices.ContainsFunc(f.containers(), func(c *flow) bool { return c.counted && !slices.Contains(from.flow.containers(), c) }) {
			return nil
		}
		f.onlyMenu.included = true
		return []*option{{at: from.at, thread: from, menu: f.onlyMenu, reads: []*uses{from.uses}}}
	case from.kind != stepBlock || !still:
		return nil
	}
	for _, b := range from.branches {
		if slices.ContainsFunc(b.steps, func(s *step) bool {
			return s.kind != stepMenu && (!s.silent() || s.text != "") || s.kind == stepMenu && s.options[0].early
		}) {
			return nil
		}
	}
	return takeOptions(from)
}

func startsWithMenu(steps []*step) bool {
	i := slices.IndexFunc(steps, func(s *step) bool { return !s.silent() || s.text != "" })
	return i >= 0 && steps[i].kind == stepMenu
}

// endsInChoices reports whether branches of an [if] end in choices, and its conditions still hold the same after it.
func endsInChoices(block *step) bool {
	if block.uses == nil || block.uses.effects || block.uses.draws {
		return false
	}
	found, harmless := false, true
	for _, b := range block.branches {
		before := b.steps
		if i := slices.IndexFunc(before, func(s *step) bool { return s.kind == stepMenu }); i >= 0 {
			found, harmless = true, harmless && !slices.ContainsFunc(before[i+1:], func(s *step) bool { return !s.silent() })
			harmless = harmless && !before[i].options[0].early
			before = before[:i]
		}
		eachStep(before, func(s *step) {
			harmless = harmless && !slices.Contains([]stepKind{stepMenu, stepLabel, stepCall, stepThread}, s.kind) && !s.uses.changes(block.uses)
		})
	}
	return found && harmless
}

// takeOptions removes the menus from the branches of an [if], and returns their options with the conditions of those.
func takeOptions(from *step) []*option {
	var options []*option
	var earlier []draft.Expr
	for _, b := range from.branches {
		tests := earlier
		if b.test.Text != "" {
			tests, earlier = append(slices.Clip(earlier), b.test), append(slices.Clip(earlier), draft.Opposite(b.test))
		}
		for _, menu := range b.steps {
			for _, o := range menu.options {
				o.tests, o.reads = slices.Concat(tests, o.tests), append(o.reads, from.uses)
				options = append(options, o)
			}
		}
		b.steps = slices.DeleteFunc(b.steps, func(s *step) bool { return s.kind == stepMenu })
	}
	return options
}

// onlyMenu returns the menu that is all that a flow does, or nil.
func onlyMenu(steps []*step) *step {
	for i, s := range steps {
		switch {
		case s.kind == stepMenu:
			rest := slices.IndexFunc(steps[i+1:], func(s *step) bool { return !s.silent() })
			if !s.open || rest >= 0 && steps[i+1+rest].kind == stepStop {
				return s
			}
			return nil
		case s.kind == stepLabel && i == 0:
		case !s.silent():
			return nil
		}
	}
	return nil
}
