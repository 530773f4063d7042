//go:build hosts

package test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

type record = map[string]any

// puppet is a program that calls one binding's typed API as it is told, and prints what it got back.
// It holds one project and one game. A command is {"op", "story", "args"}, and a reply {"result"} or {"problems"}.
type puppet struct {
	t   *testing.T
	in  io.Writer
	out *bufio.Reader
}

// refusal is the problems of a request that failed.
type refusal []record

func (r refusal) Error() string { return fmt.Sprint([]record(r)) }

func startPuppet(t *testing.T, command string) *puppet {
	words := strings.Fields(command)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stderr = os.Stderr
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		in.Close()
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
	})
	return &puppet{t, in, bufio.NewReader(out)}
}

func (p *puppet) try(op string, story float64, args ...any) (any, error) {
	command, err := json.Marshal(record{"op": op, "story": story, "args": args})
	if err == nil {
		_, err = p.in.Write(append(command, '\n'))
	}
	line, readErr := p.out.ReadBytes('\n')
	var reply struct {
		Result   any     `json:"result"`
		Error    string  `json:"error"`
		Problems refusal `json:"problems"`
	}
	if err != nil || readErr != nil || json.Unmarshal(line, &reply) != nil {
		p.t.Fatalf("%.200s gave %.200q: %v, %v", command, line, err, readErr)
	}
	if reply.Error != "" && len(reply.Problems) == 0 {
		p.t.Fatalf("%.200s: %s", command, reply.Error)
	}
	if reply.Error != "" {
		return nil, reply.Problems
	}
	return reply.Result, nil
}

func (p *puppet) tell(op string, args ...any) error {
	_, err := p.try(op, 0, args...)
	return err
}

func (p *puppet) ask(op string, args ...any) any { return p.askStory(0, op, args...) }

func (p *puppet) askStory(story float64, op string, args ...any) any {
	result, err := p.try(op, story, args...)
	if err != nil {
		p.t.Fatalf("%s: %v", op, err)
	}
	return result
}
