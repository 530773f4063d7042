package cli

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type record = map[string]any

// conformanceCase is a case.json: a command line, and the part of its output that matters.
type conformanceCase struct {
	About, Command      string
	Before              [][]string
	Args, Events, Codes []string
	Expect              any
}

func TestConformance(t *testing.T) {
	root, _ := filepath.Abs("../testdata/cases")
	files, _ := fs.Glob(os.DirFS(root), "*/*/case.json")
	if len(files) == 0 {
		t.Fatal("there are no cases")
	}
	for _, file := range files {
		t.Run(filepath.Dir(file), func(t *testing.T) {
			var c conformanceCase
			data, _ := os.ReadFile(filepath.Join(root, file))
			if err := json.Unmarshal(data, &c); err != nil {
				t.Fatal(err)
			}
			got, failed, status := c.run(t, filepath.Join(root, filepath.Dir(file)))
			if !covers(c.Expect, got, c.Command != "" && c.Command != "trace") {
				t.Errorf("%s\n got %v\nwant %v", c.About, got, c.Expect)
			}
			if failed != (status == exitFailed) || status > exitFailed {
				t.Errorf("the exit status is %d", status)
			}
		})
	}
}

// run returns what the case looks at, and whether the output tells of a failure.
func (c *conformanceCase) run(t *testing.T, dir string) (seen any, failed bool, status int) {
	scratch := t.TempDir()
	weft := func(command string, args []string) outcome {
		line := []string{command}
		for _, arg := range args {
			line = append(line, strings.ReplaceAll(arg, "$TMP", scratch))
		}
		return weftIn(t, dir, line...)
	}
	for _, args := range c.Before {
		if before := weft("trace", args); before.status != 0 {
			t.Fatal(before.stderr)
		}
	}
	done, kept := weft(cmp.Or(c.Command, "trace"), c.Args), []any{}
	for line := range strings.Lines(done.stdout) {
		var r record
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		if c.Command == "explore" {
			problems, _ := r["problems"].([]any)
			return r, len(problems) > 0, done.status
		}
		event, _ := r["event"].(string)
		code, _ := r["code"].(string)
		isError := event == "error" || r["severity"] == "error"
		failed = failed || isError
		if isError || slices.Contains(c.Events, event) || slices.Contains(c.Codes, code) {
			kept = append(kept, r)
		}
	}
	return kept, failed, done.status
}

// covers reports whether got has all that want has. Objects may have further keys, and lists no further items.
func covers(want, got any, anyOrder bool) bool {
	switch want := want.(type) {
	case record:
		object, ok := got.(record)
		for key := range want {
			_, has := object[key]
			ok = ok && has && covers(want[key], object[key], anyOrder)
		}
		return ok
	case []any:
		left, ok := got.([]any)
		left = slices.Clone(left)
		for _, item := range want {
			at := slices.IndexFunc(left, func(have any) bool { return covers(item, have, anyOrder) })
			if at < 0 || at > 0 && !anyOrder {
				return false
			}
			left = slices.Delete(left, at, at+1)
		}
		return ok && len(left) == 0
	case float64:
		number, ok := got.(float64)
		return ok && (number == want || want != math.Trunc(want) && math.Abs(number-want) <= 1e-6*math.Abs(want))
	}
	return want == got
}
