// Package save writes a game as JSON and reads it back into a project that may have been edited since.
//
// A save holds names and sites, never addresses or slot numbers. docs/save-format.md describes the format.
package save

import (
	"math"
	"strconv"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/jsonout"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// The format's name and version. Every version from 1 on is read.
const (
	Format  = "weft-save"
	Version = 2
)

// encoder writes a save. It leaves out members whose value is a zero.
type encoder struct {
	out     jsonout.Writer
	program *ir.Program
	outline *ir.Outline
	excerpt anchor.Writer
	others  []*ir.Var // the shared slots that are no globals, which writing the globals notes
	aliases map[value.Value]int
	maps    []value.Value
}

// key starts a member of an object. With no name, what follows is an element of a list.
func (e *encoder) key(name string) {
	if name != "" {
		e.out.Member(name)
	}
}

// member starts a member whose name is the user's, and may be empty.
func (e *encoder) member(name string) { e.out.Member(name) }

func (e *encoder) object(name string, body func()) {
	before := e.out.Mark()
	e.key(name)
	e.out.Object()
	if e.keeps(name, before, body) {
		e.out.EndObject()
	}
}

func (e *encoder) list(name string, body func()) {
	before := e.out.Mark()
	e.key(name)
	e.out.List()
	if e.keeps(name, before, body) {
		e.out.EndList()
	}
}

// keeps writes the items of an open list or object. If it has a name and no items, it is dropped.
func (e *encoder) keeps(name string, before jsonout.Mark, body func()) bool {
	empty := e.out.Mark()
	body()
	if name == "" || e.out.Mark() != empty {
		return true
	}
	e.out.Rewind(before)
	return false
}

func (e *encoder) text(name, s string) {
	if s != "" || name == "" {
		e.key(name)
		e.out.String(s)
	}
}

func (e *encoder) number(name string, f float64) {
	if math.IsNaN(f) { // which JSON lacks
		f = 0
	}
	if f != 0 || name == "" {
		e.key(name)
		e.out.Float(max(min(f, math.MaxFloat64), -math.MaxFloat64))
	}
}

func (e *encoder) count(name string, n int) { e.number(name, float64(n)) }

func (e *encoder) flag(name string, b bool) {
	if b {
		e.key(name)
		e.out.Bool(true)
	}
}

// bits writes a 64-bit word as hexadecimal, which no JSON reader rounds.
func (e *encoder) bits(name string, word uint64) { e.text(name, strconv.FormatUint(word, 16)) }

// plain writes JSON data as it is.
func (e *encoder) plain(name string, v value.Value) {
	if !v.IsNull() {
		e.key(name)
		e.data(v)
	}
}

// data is value.AppendJSON, but keeps the sign of a zero, which an angle can depend on.
func (e *encoder) data(v value.Value) {
	switch {
	case v.Kind() == value.Number && v.Float() == 0 && math.Signbit(v.Float()):
		e.out.Raw("-0")
	case v.Kind() == value.Object:
		e.object("", func() {
			for key, item := range v.All() {
				e.member(key.String())
				e.data(item)
			}
		})
	default:
		e.out.Value(v)
	}
}

// variable writes a member whose value is a script's.
func (e *encoder) variable(name string, v value.Value) {
	e.member(name)
	e.value(v)
}

// value writes a script's value. What JSON lacks is an object that says what it is.
func (e *encoder) value(v value.Value) {
	if v.Kind() == value.Number && v.Float() >= 1 && v.Float() < 1<<31 && v.Float() == float64(int32(v.Float())) { // as most values are
		e.out.Int(int64(v.Float()))
		return
	}
	switch phrase, authored := value.Phrase(v); {
	case authored:
		e.object("", func() {
			e.text("phrase", e.program.Phrases[phrase].Key)
			e.variable("text", value.OfString(e.program.Phrases[phrase].Source.Plain))
		})
	case v.Kind() == value.Int:
		e.object("", func() { e.plain("integer", v) })
	case v.Kind() == value.Number && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		e.object("", func() { e.text("number", v.String()) })
	case v.Kind() == value.Object:
		e.object("", func() { e.plain("object", v) })
	case v.Kind() == value.List:
		e.list("", func() {
			for _, item := range value.Elements(v) {
				e.value(item)
			}
		})
	case v.Kind() == value.Map:
		e.object("", func() { e.mapValue(v) })
	default:
		e.data(v)
	}
}

func (e *encoder) mapValue(v value.Value) {
	if !value.Aliased(v) {
		e.key("map")
		e.entries(v)
		return
	}
	if e.aliases[v] == 0 {
		if e.aliases == nil {
			e.aliases = map[value.Value]int{}
		}
		e.maps = append(e.maps, v)
		e.aliases[v] = len(e.maps)
	}
	e.count("alias", e.aliases[v])
}

// entries writes a map as one list of keys and values in turn.
func (e *encoder) entries(m value.Value) {
	e.list("", func() {
		for k, v := range m.All() {
			e.value(k)
			e.value(v)
		}
	})
}

// decoder undoes encoder.value.
type decoder struct {
	program *ir.Program
	maps    []value.Value
	phrases map[string]int
	targets map[string]string // the texts that name a label, where that has a new name
}

func (d *decoder) value(j *source.JSON) value.Value {
	switch {
	case j.Is(value.List):
		list := value.New(value.List, len(j.Items))
		for item := range j.All {
			list = value.Append(list, flat(d.value(item)))
		}
		return value.Freeze(list)
	case d.targets != nil && d.targets[j.Str()] != "":
		return value.OfString(d.targets[j.Text])
	case !j.Is(value.Object):
		return j.Value()
	case len(j.Items) == 0:
		return value.Value{}
	}
	switch first := &j.Items[0]; first.Key {
	case "integer":
		return value.OfInt(first.Int())
	case "number":
		f, _ := strconv.ParseFloat(first.Text, 64)
		return value.OfNumber(f)
	case "object":
		return first.Value()
	case "map":
		return d.entries(first)
	case "alias":
		if i := first.Int(); i >= 1 && i <= int64(len(d.maps)) {
			return d.maps[i-1]
		}
		return value.Value{}
	}
	return d.phrase(j.Get("phrase").Str(), j.Get("text").Str())
}

// flat keeps maps out of collections, where no script can put them and nothing would copy them.
func flat(v value.Value) value.Value {
	if v.Kind() == value.Map {
		return value.Value{}
	}
	return v
}

func (d *decoder) entries(j *source.JSON) value.Value {
	m := value.New(value.Map, len(j.Items)/2)
	for i := 1; i < len(j.Items); i += 2 {
		if k := d.value(&j.Items[i-1]); k.Kind() < value.List {
			m = value.Put(m, k, flat(d.value(&j.Items[i])))
		}
	}
	return m
}

// phrase returns an authored string as it is now written, or as it was if its key is gone.
func (d *decoder) phrase(key, was string) value.Value {
	if d.phrases == nil {
		d.phrases = make(map[string]int, len(d.program.Phrases))
		for i := range d.program.Phrases {
			d.phrases[d.program.Phrases[i].Key] = i
		}
	}
	if i, ok := d.phrases[key]; ok {
		return d.program.Say(i, 0)
	}
	return value.OfString(was)
}

func readBits(j *source.JSON) uint64 {
	word, _ := strconv.ParseUint(j.Str(), 16, 64)
	return word
}

// readCount reads a whole number from 0 to most.
func readCount(j *source.JSON, most int) int { return int(min(max(j.Float(), 0), float64(most))) }
