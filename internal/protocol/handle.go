package protocol

import (
	"fmt"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/jsonout"
	"github.com/weft/weft/internal/source"
)

// BadRequest is the error for a message that is not a request of the protocol.
type BadRequest string

func (b BadRequest) Error() string { return string(b) }

func badRequest(format string, args ...any) error { return BadRequest(fmt.Sprintf(format, args...)) }

// request is how one request is checked and carried out.
type request[T any] struct {
	op     string
	fields []field
	do     func(target T, r *source.JSON, w *jsonout.Writer) error
}

// Handle carries out a message of a host. Unless it fails, w then holds a reply that is still open, with any result in it.
func Handle(s Server, message []byte, w *jsonout.Writer) error {
	return handle(requests, s, message, w)
}

// HandleScreen is [Handle] for a message of the browser player.
func HandleScreen(s Screen, message []byte, w *jsonout.Writer) error {
	return handle(screenRequests, s, message, w)
}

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
	if mend := diag.Suggest(op, ops); mend != "" {
		return badRequest("there is no request %q (%s)", op, mend)
	}
	return badRequest("there is no request %q", op)
}

// Begin starts a reply in place of whatever w holds. A request's handler may have used w for questions, so that comes last.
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
