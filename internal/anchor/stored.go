package anchor

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"math"
	"slices"
)

// The bits of a stored part's first byte, above its kind.
const (
	uniqueBit = 1 << 4
	lastBit   = 1 << 5
	bodyShift = 6 // how many samples follow
)

// hasText is the bit of the second byte that follows those of the fingerprints.
const hasText = 1 << 7

func (p *Part) fingerprints() [7]*uint32 {
	return [...]*uint32{&p.ID, &p.Words, &p.Speaker, &p.Does, &p.Leads, &p.Lands, &p.Content}
}

// appendPart writes a part but for its parent. docs/save-format.md gives the layout.
func appendPart(buf []byte, p Part) []byte {
	samples := len(p.Body)
	for samples > 0 && p.Body[samples-1] == 0 {
		samples--
	}
	head, present := byte(p.Kind)|byte(samples)<<bodyShift, byte(0)
	if p.Unique {
		head |= uniqueBit
	}
	if p.Last {
		head |= lastBit
	}
	if p.Text != "" {
		present, p.Words = hasText, 0
	}
	at := len(buf)
	buf = append(buf, head, 0)
	for bit, fingerprint := range p.fingerprints() {
		if *fingerprint != 0 {
			present |= 1 << bit
			buf = binary.BigEndian.AppendUint32(buf, *fingerprint)
		}
	}
	buf[at+1] = present
	for _, words := range p.Body[:samples] {
		buf = binary.BigEndian.AppendUint32(buf, words)
	}
	buf = binary.AppendUvarint(binary.AppendUvarint(buf, uint64(p.Nth)), uint64(p.Rank))
	if p.Kind >= Label {
		buf = binary.AppendUvarint(buf, uint64(p.Size))
	}
	if p.Text != "" {
		buf = append(binary.AppendUvarint(buf, uint64(len(p.Text))), p.Text...)
	}
	return buf
}

// scanner reads stored parts. Once the data has failed it, it gives zeros.
type scanner struct {
	rest   []byte
	failed bool
}

func (s *scanner) take(size int) []byte {
	if size > len(s.rest) {
		s.rest, s.failed = nil, true
		return make([]byte, min(size, 4))
	}
	taken := s.rest[:size]
	s.rest = s.rest[size:]
	return taken
}

func (s *scanner) number() int32 {
	n, size := binary.Uvarint(s.rest)
	if size <= 0 || n > math.MaxInt32/2 {
		s.rest, s.failed = nil, true
		return 0
	}
	s.rest = s.rest[size:]
	return int32(n)
}

func (s *scanner) part() Part {
	head := s.take(2)
	p := Part{Kind: Kind(head[0] % uniqueBit), Unique: head[0]&uniqueBit != 0, Last: head[0]&lastBit != 0}
	for bit, fingerprint := range p.fingerprints() {
		if head[1]>>bit&1 != 0 {
			*fingerprint = binary.BigEndian.Uint32(s.take(4))
		}
	}
	for i := range head[0] >> bodyShift {
		p.Body[i] = binary.BigEndian.Uint32(s.take(4))
	}
	p.Nth = s.number()
	p.Rank = s.number()
	if p.Kind >= Label {
		p.Size = s.number()
	}
	if head[1]&hasText != 0 {
		p.Text = string(s.take(int(s.number())))
		p.Words = Hash(p.Text)
	}
	return p
}

// canHold reports whether a part of one kind can be directly inside one of another.
func canHold(outer, inner Kind) bool {
	switch inner {
	case Passage:
		return outer == Script
	case Option:
		return outer == Menu
	case Arm:
		return outer == Step || outer == Line
	case Deed:
		return outer == Line || outer == Step || outer == Option
	case Line, Step, Menu, Label:
		return outer == Passage || outer == Option || outer == Arm
	}
	return false
}

// Writer gathers an excerpt of an outline, as base64. It is made of rows that stand alone, in any order.
type Writer struct {
	Outline *Outline
	Terse   bool // leave out the texts, so that only unchanged lines can be found again

	added []uint64 // two bits for each part: that it is in, and that it is in whole
	parts []int32  // those that are in
}

// Add puts a part in the excerpt, with all that it is inside.
func (w *Writer) Add(part int32) {
	for ; part != None && w.mark(2*part); part = w.Outline.Parts[part].Parent {
		w.parts = append(w.parts, part)
	}
}

// mark sets a bit of added, and reports whether it was clear.
func (w *Writer) mark(bit int32) bool {
	if w.added == nil {
		w.added, w.parts = make([]uint64, len(w.Outline.Parts)/32+1), make([]int32, 0, 256)
	}
	wasClear := w.added[bit/64]>>(bit%64)&1 == 0
	w.added[bit/64] |= 1 << (bit % 64)
	return wasClear
}

// AddWhole puts in a part with its deeds, and with its options or arms, since one of those is only known beside its rivals.
func (w *Writer) AddWhole(part int32) {
	if !w.mark(2*part + 1) {
		return
	}
	w.Add(part)
	from, to := w.Outline.Deeds(part)
	for deed := from; deed < to && !w.Terse; deed++ {
		w.Add(deed)
	}
	if kind := w.Outline.Parts[part].Kind; kind <= Menu && kind != Option {
		for _, alternative := range w.Outline.Children(part) {
			w.Add(alternative)
		}
	}
}

// AddAround puts in a part and so many siblings on each side, and a few around each menu and block that it is inside.
func (w *Writer) AddAround(part int32, reach int) {
	o := w.Outline
	for ; o.Parts[part].Kind != Script; part = o.Parts[part].Parent {
		switch o.Parts[part].Kind {
		case Deed, Option, Arm:
			w.AddWhole(part)
			continue
		case Passage:
			reach = 1
		}
		siblings, at := o.Siblings(part)
		for _, sibling := range siblings[max(0, at-reach):min(len(siblings), at+reach+1)] {
			w.AddWhole(sibling)
		}
		reach = 2
	}
	w.Add(part)
}

func (w *Writer) row(part int32) string {
	o := w.Outline
	cached := !w.Terse && o.rows != nil
	if cached {
		if row := o.rows[part].Load(); row != nil {
			return *row
		}
	}
	p := o.Parts[part]
	if w.Terse && p.Kind < Label {
		p.Text = ""
	}
	var room [160]byte
	raw := appendPart(binary.AppendUvarint(binary.AppendUvarint(room[:0], uint64(part+1)), uint64(part-p.Parent)), p)
	for len(raw)%3 != 0 {
		raw = append(raw, 0) // so that rows can be joined as they are
	}
	row := base64.RawURLEncoding.EncodeToString(raw)
	if cached {
		o.rows[part].Store(&row)
	}
	return row
}

// Append appends the excerpt.
func (w *Writer) Append(buf []byte) []byte {
	for _, part := range w.parts {
		buf = append(buf, w.row(part)...)
	}
	return buf
}

// Excerpt is a stored excerpt.
type Excerpt struct {
	*Outline
	numbers []int32 // of each part, in the outline that it came from
}

// ReadExcerpt reads what a [Writer] made. It reports whether that is whole.
func ReadExcerpt(stored string) (*Excerpt, bool) {
	raw, err := base64.RawURLEncoding.DecodeString(stored)
	type row struct {
		Part
		number int32
	}
	var rows []row
	s := scanner{raw, err != nil}
	for len(s.rest) > 0 {
		if number := s.number() - 1; number != None {
			parent := number - s.number()
			rows = append(rows, row{s.part(), number})
			rows[len(rows)-1].Parent = parent
		}
	}
	order := make([]int32, len(rows))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(rows[a].number, rows[b].number) })
	x := &Excerpt{numbers: make([]int32, len(rows))}
	parts := make([]Part, len(rows))
	for i, at := range order {
		parts[i], x.numbers[i] = rows[at].Part, rows[at].number
		if parts[i].Kind != Script {
			parts[i].Parent = x.find(parts[i].Parent, i)
		} else {
			parts[i].Parent = None
		}
	}
	if s.failed || !nested(parts) {
		return nil, false
	}
	x.Outline = excerpt(parts)
	return x, true
}

// nested reports whether each part comes right after its parent or what else is inside that, and is of a kind that belongs there.
func nested(parts []Part) bool {
	const deepest = 2000
	var open []int32
	for i := range parts {
		p := &parts[i]
		sibling := int32(None)
		for len(open) > 0 && open[len(open)-1] != p.Parent {
			sibling, open = open[len(open)-1], open[:len(open)-1]
		}
		if p.Kind != Script && (len(open) == 0 || !canHold(parts[p.Parent].Kind, p.Kind)) || len(open) > deepest ||
			p.Kind == Deed && sibling != None && parts[sibling].Kind != Deed {
			return false
		}
		open = append(open, int32(i))
	}
	return true
}

// Find returns the part that had a number in the whole outline, or None.
func (x *Excerpt) Find(number int32) int32 { return x.find(number, len(x.numbers)) }

func (x *Excerpt) find(number int32, among int) int32 {
	if i, ok := slices.BinarySearch(x.numbers[:among], number); ok {
		return int32(i)
	}
	return None
}
