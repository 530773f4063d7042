package translate

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
)

// Status is how far one language has come, against the scripts as they are now.
type Status struct {
	Language string    `json:"language"`
	Text     *Progress `json:"text,omitempty"`  // nil for the source language
	Voice    *Tally    `json:"voice,omitempty"` // nil if it has no recording sheets
}

// Done reports whether nothing is missing, outdated or waiting for review.
func (s *Status) Done() bool {
	return (s.Text == nil || s.Text.Translated == s.Text.Texts) && (s.Voice == nil || s.Voice.Recorded == s.Voice.Lines)
}

// Status returns that of the given languages, or of all. It writes nothing.
func (p *Project) Status(codes []string) ([]Status, error) {
	if len(codes) == 0 {
		codes = p.Languages
	}
	var all []Status
	for _, code := range codes {
		language, problem := p.LanguageIndex(code)
		if problem != nil {
			return nil, diag.Mended(problem, problem.Mend+"; weft locale extract adds one")
		}
		files := p.files(code)
		s := Status{Language: p.Languages[language]}
		if language > 0 {
			old, problems := locale.ReadCatalogs(p.Project, files)
			if problems != nil {
				return nil, problems
			}
			_, progress := p.merge(code, catalog.Entries(old))
			s.Text = &progress
		}
		if files.Sheets != nil {
			plan, err := p.Plan(code, false)
			if err != nil {
				return nil, err
			}
			s.Voice = &plan.Tally
		}
		all = append(all, s)
	}
	return all, nil
}
