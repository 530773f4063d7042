package host

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"iter"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/jsonout"
	"github.com/weft/weft/internal/protocol"
)

// maxQuestions is how many questions may be open at once: a verb that makes a request which calls a verb, and so on.
const maxQuestions = 32

// Server answers the published requests. It is for one goroutine at a time.
//
// It never calls its host. When it needs a verb run or a file read, the request stops where it is and the reply is
// that question. So no exception of a host's crosses the engine, and a pipe can carry all that a library call can.
// For this each request runs on a worker, which is a coroutine.
type Server struct {
	// Disk, if set, opens the folders that hosts name.
	Disk func(folder string) (fs.FS, error)

	handles
	verbs    weft.Registry
	hasVerbs bool // that call the host
	hasSaver bool

	out     jsonout.Writer
	event   protocol.Event // reused for each one
	job     job
	workers []worker
	open    int // questions, each of which keeps one worker waiting
	answer  *protocol.Answer

	direct bool // the job runs on no worker, so it cannot ask
}

// job is a request: a message, or else a quick request's number and fields.
type job struct {
	message []byte
	op      int
	args    [3]float64
}

type worker struct {
	resume func() (struct{}, bool)
	pause  func(struct{}) bool
	stop   func()
}

// NewServer returns a server with the verbs that a Go program has of its own, which may be nil. It takes them over.
func NewServer(verbs *weft.Registry) *Server {
	s := &Server{handles: newHandles()}
	if verbs != nil {
		s.verbs = *verbs
	}
	return s
}

// Close ends the server's workers. Each question that is open fails.
func (s *Server) Close() {
	for i := len(s.workers) - 1; i >= 0; i-- {
		s.workers[i].stop()
	}
}

// Handle carries out a request, and returns the reply, which is valid until the next request.
func (s *Server) Handle(message []byte) []byte {
	s.job.message, s.job.op = message, 0
	s.workers[s.hire()].resume()
	if s.answer != nil {
		s.workers[s.open-1].resume()
	}
	return s.out.Buf
}

// Quick is [Server.Handle] for a quick request.
func (s *Server) Quick(op int, a, b, c float64) []byte {
	s.job.message, s.job.op = nil, op
	s.job.args[0], s.job.args[1], s.job.args[2] = a, b, c
	if s.hasVerbs && s.runsScripts(op, protocol.GameID(a)) {
		s.workers[s.hire()].resume()
		return s.out.Buf
	}
	s.direct = true
	s.work()
	s.direct = false
	return s.out.Buf
}

// runsScripts reports whether a quick request might. One that cannot needs no worker, and in WebAssembly
// the switch to one costs more than such a request does.
func (s *Server) runsScripts(op int, id protocol.GameID) bool {
	switch op {
	case protocol.QuickGameUpdate, protocol.QuickWorldTick:
		g, err := s.game(id)
		return err == nil && g.game.World().InUse()
	case protocol.QuickStoryAdvance, protocol.QuickStoryWaiting, protocol.QuickStoryTyped, protocol.QuickStoryTimeLeft, protocol.QuickWorldSetPointer:
		return false
	}
	return true
}

// hire returns the first worker that waits for no answer.
func (s *Server) hire() int {
	i := s.open
	if i == len(s.workers) {
		resume, stop := iter.Pull(func(pause func(struct{}) bool) {
			s.workers[i].pause = pause
			for s.work(); pause(struct{}{}); {
				s.work()
			}
		})
		s.workers = append(s.workers, worker{resume: resume, stop: stop})
	}
	return i
}

// work carries out the job, and leaves its reply in out.
func (s *Server) work() {
	defer s.survive()
	var err error
	switch s.job.op {
	case 0:
		err = s.handle(s.job.message)
	case quickNextCompact:
		s.nextCompact(protocol.GameID(s.job.args[0]))
		return
	default:
		err = protocol.Quick(requests{s}, s.job.op, &s.job.args, &s.out)
	}
	if err != nil {
		s.fail(err)
		return
	}
	s.out.EndObject()
}

func (s *Server) handle(message []byte) error {
	isAnswer := s.open > 0 && bytes.HasPrefix(message, []byte(`{"op":"engine.return"`))
	err := protocol.Handle(requests{s}, message, &s.out)
	if err != nil && isAnswer { // a binding cannot mend what its host's function returned, so the question fails
		s.answer = &protocol.Answer{Error: err.Error()}
	}
	return err
}

// survive turns a panic, which is a bug in Weft, into a reply.
func (s *Server) survive() {
	if cause := recover(); cause != nil {
		s.fail(fmt.Errorf("%w: %v", errInternal, cause))
	}
}

func (s *Server) fail(err error) {
	reply := protocol.Reply{Error: err.Error(), Code: codeOf(err)}
	if errors.As(err, new(*weft.Diagnostic)) {
		reply.Problems = convert(weft.Problems(err), problemOf)
	}
	s.out.Reset()
	reply.Write(&s.out)
}

// ask replies with a question, and returns once the host has answered.
func (s *Server) ask(question protocol.Reply) (*protocol.Answer, error) {
	if s.direct {
		return nil, fmt.Errorf("%w: request %d was not expected to run a script", errInternal, s.job.op)
	}
	if s.open == maxQuestions {
		return nil, fmt.Errorf("verbs call one another more than %d deep", maxQuestions)
	}
	s.out.Reset()
	question.Write(&s.out)
	asker, game := s.open, s.current
	s.open++
	answered := s.workers[asker].pause(struct{}{})
	answer := s.answer
	s.open, s.current, s.answer = asker, game, nil
	switch {
	case !answered:
		return nil, errors.New("the host has gone")
	case answer.Error != "":
		return nil, errors.New(answer.Error)
	}
	return answer, nil
}

var (
	errStale    = errors.New("the handle is stale")
	errInternal = errors.New("this is a bug in Weft")
)

// codeOf returns the word by which a host tells one kind of failure from another. docs/protocol.md lists them.
func codeOf(err error) string {
	for _, known := range []struct {
		err  error
		code string
	}{
		{errStale, "stale_handle"}, {errInternal, "internal"}, {weft.ErrBusy, "busy"}, {weft.ErrGone, "gone"},
		{weft.ErrNotWaiting, "not_waiting"}, {weft.ErrPaused, "paused"}, {weft.ErrNotOffered, "not_offered"}, {weft.ErrNotHeld, "not_held"},
		{weft.ErrNoHistory, "no_history"}, {weft.ErrWrongType, "wrong_type"},
	} {
		if errors.Is(err, known.err) {
			return known.code
		}
	}
	if d, ok := errors.AsType[*weft.Diagnostic](err); ok {
		return string(d.Code)
	}
	if errors.As(err, new(protocol.BadRequest)) {
		return "bad_request"
	}
	return "refused"
}
