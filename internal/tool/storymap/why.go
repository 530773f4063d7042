package storymap

import (
	"fmt"

	"github.com/weft/weft/internal/tool/explore"
)

// Missed is a line or an option that a search did not reach.
type Missed struct {
	explore.Line
	Passage int    `json:"passage"` // or -1
	Why     string `json:"why"`
}

// Explain says, for the first of the lines and options that a search missed, where the ways to it were left. It follows [Map.Cover].
func (m *Map) Explain(r *explore.Report, most int) []Missed {
	into := make([][]Link, len(m.Passages))
	for _, l := range m.Links {
		if l.To >= 0 {
			into[l.To] = append(into[l.To], l)
		}
	}
	var all []Missed
	for _, line := range r.Unreached[:min(len(r.Unreached), most)] {
		missed := Missed{Line: line, Passage: m.passageOf[line.Index]}
		switch {
		case missed.Passage >= 0 && m.Passages[missed.Passage].Shown == 0:
			missed.Why = m.whyNotEntered(missed.Passage, into)
		case line.Option:
			missed.Why = "its rules hid it on every route"
		default:
			missed.Why = "every route left the passage before it"
		}
		all = append(all, missed)
	}
	return all
}

// whyNotEntered goes back from a passage to the nearest one that was shown, and names the way out of there that was never taken.
func (m *Map) whyNotEntered(id int, into [][]Link) string {
	type trail struct {
		passage int
		turning *Link // the last option or condition before the first passage on this trail that has something to show
	}
	seen := map[int]bool{id: true}
	for queue := []trail{{id, nil}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for i := range into[at.passage] {
			l, turning := &into[at.passage][i], at.turning
			from := &m.Passages[l.From]
			if turning == nil && l.Text != "" {
				turning = l
			}
			isJunction := from.Lines+from.Options == 0
			if from.Shown > 0 || isJunction && from.Start && turning != nil {
				return m.describeTurning(turning, from)
			}
			if !isJunction {
				turning = nil
			}
			if !seen[l.From] {
				seen[l.From], queue = true, append(queue, trail{l.From, turning})
			}
		}
	}
	return "nothing that was reached leads here"
}

func (m *Map) describeTurning(l *Link, from *Passage) string {
	switch {
	case l == nil:
		return fmt.Sprintf("no route came on to here from %s", from.Where())
	case l.Kind == "option":
		return fmt.Sprintf("no route could pick %q, in %s", l.Text, m.Passages[l.From].Where())
	}
	return fmt.Sprintf("no route took the way %q, in %s", l.Text, m.Passages[l.From].Where())
}
