package refs

import (
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/claim"
)

func (s *scanner) claims() {
	at := int32(0)
	for line := range strings.Lines(s.file.Text) {
		whole := trimmed(token{Text: strings.TrimRight(line, "\n"), At: at})
		at += int32(len(line))
		parts, isClaim := claim.Split(whole.Text)
		if !isClaim {
			continue
		}
		within := func(p claim.Part) token { return part(whole, p.At, p.At+len(p.Text)) }
		s.unit = s.claimPlace(within(parts.Place)) // the expression may use its locals
		s.expression(within(parts.Expression))
	}
}

// claimPlace notes the place of a claim, and returns the script that it is in, or nil.
func (s *scanner) claimPlace(t token) *ir.Unit {
	if t.Text == "" {
		return nil
	}
	if words := strings.Trim(t.Text, `"“”`); words != t.Text {
		for i := range s.Nodes {
			if strings.Contains(s.Nodes[i].Text, words) {
				return s.Units[s.Nodes[i].Unit]
			}
		}
		return nil
	}
	u := s.target(t, nil)
	if u != nil {
		return u
	}
	var homes []*ir.Unit
	for _, u := range s.Units {
		if _, has := u.Labels.Find(t.Text); has && u.Story {
			homes = append(homes, u)
		}
	}
	if len(homes) != 1 { // the search refuses such a claim
		return nil
	}
	s.label(t, homes[0])
	return homes[0]
}
