package protocol

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/jsonout"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// BadRequest is the error for a message that is not a request of the protocol.
type BadRequest string

func (b BadRequest) Error() string { return string(b) }

func badRequest(format string, args ...any) error { return BadRequest(fmt.Sprintf(format, args...)) }

// request is how one request is checked and carried out. Do writes the start of a reply if there is a result.
type request[T any] struct {
	op     string
	fields []field
	do     func(target T, r *source.JSON, w *jsonout.Writer) error
}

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

// handle carries out a message. Unless it fails, w then holds an object that is still open, with any result in it.
func handle[T any](requests []request[T], target T, message []byte, w *jsonout.Writer) error {
	r, problem := (&source.File{Text: string(message)}).JSON()
	if problem != nil {
		return BadRequest(problem.Message)
	}
	op := r.Get("op").Str()
	for i := range requests {
		if requests[i].op != op {
			continue
		}
		if err := check(r, requests[i].fields, op); err != nil {
			return err
		}
		return requests[i].do(target, r, w)
	}
	var ops []string
	for _, known := range requests {
		ops = append(ops, known.op)
	}
	return BadRequest(strings.TrimSpace(fmt.Sprintf("there is no request %q. %s", op, diag.Suggest(op, ops))))
}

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
	case !member.Given() && (f.optional || f.want == wantValue):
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

// Begin starts a reply in place of whatever w holds.
func Begin(w *jsonout.Writer) *jsonout.Writer {
	w.Reset()
	w.Object()
	return w
}

// done starts the reply to a request that has no result.
func done(err error, w *jsonout.Writer) error {
	Begin(w)
	return err
}

// HandleScreen carries out a message of the browser player. Unless it fails, w then holds a reply that is still open.
func HandleScreen(s Screen, message []byte, w *jsonout.Writer) error {
	return handle(screenRequests, s, message, w)
}
