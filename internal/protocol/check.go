package protocol

import (
	"encoding/base64"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// field is what one member of a request must be.
type field struct {
	name     string
	want     want
	list     bool
	optional bool
	words    []string // that an enum allows
	fields   []field  // of an object
}

// want is a type, as a message names it.
type want string

const (
	wantValue  want = "any value"
	wantBool   want = "true or false"
	wantInt    want = "a whole number"
	wantFloat  want = "a number"
	wantString want = "text"
	wantBytes  want = "bytes in base64"
	wantObject want = "an object"
)

// check returns why an object lacks a field, or has one that is unknown or of the wrong type.
func check(object *source.JSON, fields []field, where string) error {
	for member := range object.All {
		if member.Key != "op" && !slices.ContainsFunc(fields, func(f field) bool { return f.name == member.Key }) {
			return badRequest("%s has no field %q", where, member.Key)
		}
	}
	for i := range fields {
		if err := fields[i].check(object.Get(fields[i].name), where); err != nil {
			return err
		}
	}
	return nil
}

func (f *field) check(member *source.JSON, where string) error {
	switch {
	case !member.Given() && (f.optional || f.want == wantValue && !f.list):
		return nil
	case !member.Given():
		return badRequest("%s needs the field %q", where, f.name)
	case !f.list:
		return f.checkItem(member, where)
	case !member.Is(value.List):
		return badRequest("in %s, %q must be a list", where, f.name)
	}
	for item := range member.All {
		if err := f.checkItem(item, where); err != nil {
			return err
		}
	}
	return nil
}

func (f *field) checkItem(item *source.JSON, where string) error {
	fits := true
	switch f.want {
	case wantBool:
		fits = item.Is(value.Bool)
	case wantInt:
		fits = item.Is(value.Number) && item.Float() == math.Trunc(item.Float())
	case wantFloat:
		fits = item.Is(value.Number)
	case wantString:
		fits = item.Is(value.String)
	case wantBytes:
		_, err := base64.StdEncoding.DecodeString(item.Str())
		fits = item.Is(value.String) && err == nil
	case wantObject:
		fits = item.Is(value.Object) || item.Is(value.List) && len(item.Items) == 0 // Lua has one empty table for both
	}
	switch {
	case !fits:
		return badRequest("in %s, %q must be %s", where, f.name, f.want)
	case f.words != nil && !slices.Contains(f.words, item.Str()):
		return badRequest("in %s, %q must be one of %s", where, f.name, strings.Join(f.words, ", "))
	case f.want == wantObject:
		return check(item, f.fields, where+"."+f.name)
	}
	return nil
}

func readBytes(j *source.JSON) []byte {
	data, _ := base64.StdEncoding.DecodeString(j.Str()) // it has been checked
	return data
}

// readList returns nil for a list that is not given, which an empty one is not.
func readList[T any](j *source.JSON, read func(*source.JSON) T) []T {
	if !j.Given() {
		return nil
	}
	items := make([]T, 0, len(j.Items))
	for item := range j.All {
		items = append(items, read(item))
	}
	return items
}
