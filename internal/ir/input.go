package ir

import (
	"strings"

	"github.com/weft/weft/internal/value"
)

// TranslatableDefault returns the default of an input if it is text that can be translated without changing the plot, and else "".
func (p *Program) TranslatableDefault(input *Presented) string {
	written := input.Args.Field("default")
	if written.Kind() != value.String || p.Compared[strings.ToLower(written.String())] {
		return ""
	}
	return written.String()
}
