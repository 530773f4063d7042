package ir

import (
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// Record is a character or a data asset: named shared slots.
type Record struct {
	Name   string
	Asset  bool
	Parent *Record // a null field of an asset reads as its parent's
	Fields []Var   // each with its shared slot as Index
	byName map[string]int
}

// Add gives the record a field, which is also known by an id if that is not empty.
func (r *Record) Add(id string, field Var) {
	if r.byName == nil {
		r.byName = map[string]int{}
	}
	r.byName[field.Name] = len(r.Fields)
	if id != "" {
		r.byName["\x00"+id] = len(r.Fields)
	}
	r.Fields = append(r.Fields, field)
}

// Field returns the field of that name, or nil. A character's Name and Image go by any letter case.
func (r *Record) Field(name string) *Var {
	if r == nil {
		return nil
	}
	for _, builtin := range [...]string{"Name", "Image"} {
		if !r.Asset && strings.EqualFold(name, builtin) {
			name = builtin
		}
	}
	if i, ok := r.byName[name]; ok {
		return &r.Fields[i]
	}
	return nil
}

// FieldByID returns the field with that id, or nil.
func (r *Record) FieldByID(id string) *Var { return r.Field("\x00" + id) }

// Read returns the present value of a field.
func (r *Record) Read(field *Var, shared []value.Value) value.Value {
	v := shared[field.Index]
	for v.IsNull() && r.Parent.Field(field.Name) != nil {
		r = r.Parent
		v = shared[r.Field(field.Name).Index]
	}
	return v
}

// Records is a project's characters and data assets.
type Records struct {
	All    []*Record
	byName map[string]*Record
}

func recordKey(name string) string { return strings.ToLower(source.Slashes(name)) }

// Add makes a record known by a name. It may have several.
func (rs *Records) Add(name string, r *Record) {
	if rs.byName == nil {
		rs.byName = map[string]*Record{}
	}
	if name == r.Name {
		rs.All = append(rs.All, r)
	}
	rs.byName[name], rs.byName[recordKey(name)] = r, r
}

// Find returns the record with that path or id, or nil.
func (rs *Records) Find(name string) *Record {
	if r := rs.byName[name]; r != nil || name == "" {
		return r
	}
	return rs.byName[recordKey(name)]
}

// Access is a read or write of a field of a record that is chosen at run time.
type Access struct {
	Kind    AccessKind
	Name    string
	ID      string // preferred to Name
	Want    Var    // the type that the script expects
	Default string // the record to use if the name is empty
}

// Missing is the warning for an access that finds nothing in a record.
func (a *Access) Missing(record string) *diag.Diagnostic {
	if a.Kind == OfCharacter {
		return diag.Warnf(diag.Eval, "there is no character %q with a variable %q", record, a.Name)
	}
	return diag.Warnf(diag.Eval, "there is no data asset %q with a variable %q of this type", record, a.Name)
}

// Find returns the field that an access names in a record, or nil.
func (a *Access) Find(r *Record) *Var {
	if r == nil || r.Asset != (a.Kind == OfAsset) {
		return nil
	}
	if a.Kind != OfAsset {
		return r.Field(a.Name)
	}
	field := r.FieldByID(a.ID)
	if a.ID == "" {
		field = r.Field(a.Name)
	}
	if field == nil || field.Type != a.Want.Type || field.Kind != a.Want.Kind || field.Element != a.Want.Element || field.KeyKind != a.Want.KeyKind {
		return nil
	}
	return field
}

// AccessKind says what an access is for.
type AccessKind uint8

// The kinds of access.
const (
	OfCharacter AccessKind = iota
	OfAsset
	InText     // a dotted path, giving null for what cannot be shown
	Quietly    // a character's field, giving "" and no warning if there is none
	FieldNames // the list of an asset's fields
)

// Printable reports whether text may show a variable of this type.
func (v *Var) Printable() bool {
	switch v.Type {
	case "image", "audio", "character", "dataAsset":
		return false
	}
	return v.Kind < value.List
}

// Follow reads a dotted path of fields from a record. It gives null for what cannot be shown.
func (rs *Records) Follow(r *Record, path string, shared []value.Value) value.Value {
	for r != nil {
		if field := r.Field(path); field != nil {
			if !field.Printable() {
				break
			}
			return r.Read(field, shared)
		}
		field, rest := r.hop(path)
		if field == nil {
			break
		}
		r, path = rs.Find(r.Read(field, shared).String()), rest
	}
	return value.Value{}
}

// hop returns the field with the longest name that starts a dotted path and refers to a record, and the rest of the path.
func (r *Record) hop(path string) (*Var, string) {
	for dot := strings.LastIndexByte(path, '.'); dot > 0; dot = strings.LastIndexByte(path[:dot], '.') {
		if field := r.Field(path[:dot]); field != nil && field.Kind == value.String && (field.Type == "character" || field.Type == "dataAsset") {
			return field, path[dot+1:]
		}
	}
	return nil, ""
}
