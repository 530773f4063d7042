package host

import (
	"bytes"
	"strconv"

	"github.com/weft/weft/internal/protocol"
)

// quickNextCompact is game.next for the bindings that are in a hurry: writing and parsing a line as JSON takes longer than playing it.
// A line that has only the fields below comes as those, each after a zero byte. Every other reply is as usual.
const quickNextCompact = 100

func (s *Server) nextCompact(id protocol.GameID) {
	g, err := s.game(id)
	if err != nil {
		s.fail(err)
		return
	}
	e, _ := g.Next() // it cannot fail
	if e != nil && s.writeCompact(e) {
		return
	}
	protocol.Begin(&s.out)
	if e != nil {
		e.Write(s.out.Key("result"))
	}
	s.out.EndObject()
}

// writeCompact reports whether the event could be written in that form.
func (s *Server) writeCompact(e *protocol.Event) bool {
	if e.Kind != protocol.EventLine || e.Owner != 0 || e.Again || !isPlain(&e.Line) {
		return false
	}
	buf := strconv.AppendInt(append(s.out.Buf[:0], 0), int64(e.Story), 10)
	buf = append(append(buf, 0), e.Script...)
	buf = append(append(buf, 0), e.Node...)
	buf = append(append(buf, 0), e.Speaker...)
	buf = append(append(buf, 0), e.Character...)
	const zeros = 5
	unambiguous := bytes.Count(buf, []byte{0}) == zeros // the text comes last, and may hold anything
	s.out.Buf = append(append(buf, 0), e.Text...)
	return unambiguous
}

func isPlain(l *protocol.Line) bool {
	return len(l.Runs) == 0 && l.Title == "" && l.Portrait == "" && len(l.Blocks) == 0 && !l.Picked && !l.Joined && len(l.Tags) == 0
}
