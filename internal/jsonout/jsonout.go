// Package jsonout writes JSON for traces, saves and the host protocol.
//
// It uses no reflection, which would add a third to the browser's engine, and allocates only to grow its buffer.
package jsonout

import (
	"strconv"

	"github.com/weft/weft/internal/value"
)

// Writer appends JSON to Buf, and puts in the commas. Its zero value is ready.
type Writer struct {
	Buf  []byte
	more bool // an item has been written in the open list or object, so the next one needs a comma
}

// Reset empties the writer, and keeps its storage.
func (w *Writer) Reset() { w.Buf, w.more = w.Buf[:0], false }

// Item returns the buffer, ready for one value or key to be appended and stored in Buf.
func (w *Writer) Item() []byte {
	if w.more {
		return append(w.Buf, ',')
	}
	w.more = true
	return w.Buf
}

// Key starts a member whose name is a literal that needs no escaping.
func (w *Writer) Key(name string) *Writer {
	buf := append(w.Item(), '"')
	buf = append(buf, name...)
	w.Buf, w.more = append(buf, '"', ':'), false
	return w
}

// Member starts a member of any name.
func (w *Writer) Member(name string) *Writer {
	w.Buf = append(value.AppendQuoted(w.Item(), name), ':')
	w.more = false
	return w
}

// Object opens an object.
func (w *Writer) Object() {
	w.Buf = append(w.Item(), '{')
	w.more = false
}

// EndObject closes an object.
func (w *Writer) EndObject() { w.Buf, w.more = append(w.Buf, '}'), true }

// List opens a list.
func (w *Writer) List() {
	w.Buf = append(w.Item(), '[')
	w.more = false
}

// EndList closes a list.
func (w *Writer) EndList() { w.Buf, w.more = append(w.Buf, ']'), true }

// EndLine ends one document of JSON Lines.
func (w *Writer) EndLine() { w.Buf, w.more = append(w.Buf, '\n'), false }

// String writes text.
func (w *Writer) String(s string) { w.Buf = value.AppendQuoted(w.Item(), s) }

// Word writes text that needs no escaping.
func (w *Writer) Word(s string) {
	buf := append(w.Item(), '"')
	buf = append(buf, s...)
	w.Buf = append(buf, '"')
}

// Strings writes a list of texts.
func (w *Writer) Strings(list []string) {
	w.List()
	for _, s := range list {
		w.String(s)
	}
	w.EndList()
}

// Bool writes true or false.
func (w *Writer) Bool(b bool) { w.Buf = strconv.AppendBool(w.Item(), b) }

// Int writes a whole number.
func (w *Writer) Int(n int64) { w.Buf = strconv.AppendInt(w.Item(), n, 10) }

// Float writes a number, or null for one that is not finite.
func (w *Writer) Float(f float64) { w.Value(value.OfNumber(f)) }

// Value writes a script's value as [value.AppendJSON] does.
func (w *Writer) Value(v value.Value) { w.Buf = value.AppendJSON(w.Item(), v) }

// Raw writes one value that is JSON already.
func (w *Writer) Raw(json string) { w.Buf = append(w.Item(), json...) }

// Mark is a place in the output, to go back to.
type Mark struct {
	size int
	more bool
}

// Mark returns the place that the writer has reached.
func (w *Writer) Mark() Mark { return Mark{len(w.Buf), w.more} }

// Rewind drops all that was written after a mark.
func (w *Writer) Rewind(to Mark) { w.Buf, w.more = w.Buf[:to.size], to.more }
