// Package claim reads the form of a claim: a line of a .claims file, which says or asks something about every route.
// The route search proves claims, and renaming follows the names in them.
package claim

import (
	"path"
	"regexp"
	"strings"

	"github.com/weft/weft/internal/lazy"
)

// IsFile reports whether a file is one in which a project keeps its claims, one to a line.
func IsFile(name string) bool { return strings.EqualFold(path.Ext(name), ".claims") }

// Part is a stretch of a claim. Its Text is empty if the claim has no such part.
type Part struct {
	Text string
	At   int // bytes from the start of the claim
}

// Parts is a claim taken apart.
type Parts struct {
	Word       Part // always, range, reach, never or from
	Place      Part // a label, a script, or a line's words in quotes
	Expression Part
	Ending     Part // a line's words in quotes
}

const (
	quoted = `["“](?:[^"“”\\]|\\.)*["”]`
	place  = `(?P<place>` + quoted + `|\S+)`
)

var forms = [...]func() *regexp.Regexp{
	lazy.Regexp(`^(?:at\s+` + place + `\s+)?(?P<word>always|range)\s+(?P<expression>.+)$`),
	lazy.Regexp(`^(?P<word>reach|never)\s+` + place + `(?:\s+with\s+(?P<expression>.+))?$`),
	lazy.Regexp(`^(?P<word>from)\s+` + place + `\s+reach\s+(?:every\s+ending|ending\s+(?P<ending>` + quoted + `))$`),
}

// Split takes apart a claim that has no space around it, and reports whether it is one.
func Split(text string) (Parts, bool) {
	for _, form := range forms {
		spans := form().FindStringSubmatchIndex(text)
		if spans == nil {
			continue
		}
		part := func(name string) Part {
			i := 2 * form().SubexpIndex(name)
			if i < 0 || spans[i] < 0 {
				return Part{}
			}
			return Part{text[spans[i]:spans[i+1]], spans[i]}
		}
		return Parts{part("word"), part("place"), part("expression"), part("ending")}, true
	}
	return Parts{}, false
}
