package host

import (
	"bytes"
	"maps"
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/jsonout"
	"github.com/weft/weft/internal/protocol"
)

// This file is what the screen shows around the line: the rest of the page, the player's words, and the extras.

// earlierLines returns the lines of the page that are above the one that shows.
func (s *Screen) earlierLines() []protocol.ShownLine {
	g := s.Game()
	if g.Layout() == weft.LayoutBox {
		return nil
	}
	lines := s.paragraphs(g.Page())
	if story := s.session.Story(); story != nil {
		if _, shows := story.Line(); shows {
			lines = lines[:max(0, lastSpoken(lines))]
		}
	}
	return lines
}

// lastSpoken returns the position of the last line that is no pick, or -1.
func lastSpoken(lines []protocol.ShownLine) int {
	i := len(lines) - 1
	for i >= 0 && lines[i].Picked {
		i--
	}
	return i
}

// changedPage returns the earlier lines if they are not those that the page has.
func (s *Screen) changedPage() *protocol.PageLines {
	page := &protocol.PageLines{Lines: s.earlierLines()}
	var w jsonout.Writer
	page.Write(&w)
	if bytes.Equal(w.Buf, s.sentPage) {
		return nil
	}
	s.sentPage = w.Buf
	return page
}

// changedWords returns the project's words for the player if their language is not that of those which the page has.
func (s *Screen) changedWords() *protocol.OwnWords {
	g := s.Game()
	if g.Language() == s.sentWords {
		return nil
	}
	s.sentWords = g.Language()
	s.scene.Forget() // its texts are in the last language
	words, own := g.Words(), new(protocol.OwnWords)
	for _, key := range slices.Sorted(maps.Keys(words)) {
		own.List = append(own.List, protocol.Word{Key: key, Text: words[key]})
	}
	return own
}

// extraPages names the pages of the menu that the project has something for.
func extraPages(g *weft.Game) []string {
	var pages []string
	if len(g.Gallery()) > 0 {
		pages = append(pages, "gallery")
	}
	if len(g.Endings()) > 0 {
		pages = append(pages, "endings")
	}
	if len(g.Credits()) > 0 {
		pages = append(pages, "credits")
	}
	return pages
}

func (s inputs) Extras() (protocol.Extras, error) {
	g := s.Game()
	return protocol.Extras{Endings: convert(g.Endings(), endingOf), Gallery: convert(g.Gallery(), s.media.exhibit), Credits: g.Credits()}, nil
}
