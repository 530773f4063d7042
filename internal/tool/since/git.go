package since

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/weft/weft/internal/source"
)

// revision returns the files of a folder as they were in a git revision. Those that loading does not read are left empty.
func revision(dir, name string) (fs.FS, error) {
	listing, err := git(dir, "", "ls-tree", "-r", "-z", "-l", "--end-of-options", name)
	if err != nil {
		return nil, fmt.Errorf("there is no folder or file %q, and git does not know it as a revision: %w", name, err)
	}
	files := fstest.MapFS{}
	var wanted []*fstest.MapFile
	var objects strings.Builder
	for row := range strings.SplitSeq(string(listing), "\x00") {
		about, file, _ := strings.Cut(row, "\t")
		fields := strings.Fields(about) // mode, type, object, size
		if len(fields) != 4 || !strings.HasPrefix(fields[0], "100") {
			continue
		}
		files[file] = new(fstest.MapFile)
		if size, _ := strconv.Atoi(fields[3]); isSource(file) && size <= source.MaxSize {
			wanted = append(wanted, files[file])
			objects.WriteString(fields[2] + "\n")
		}
	}
	contents, err := git(dir, objects.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	for _, file := range wanted {
		heading, rest, _ := bytes.Cut(contents, []byte("\n"))
		size, err := strconv.Atoi(string(heading))
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("git does not have all the files of %s", name)
		}
		file.Data, contents = rest[:size], rest[size+1:]
	}
	return files, nil
}

func isSource(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".txt" || extension == ".json" || extension == ".meta" || strings.HasPrefix(extension, ".es")
}

func git(dir, input string, args ...string) ([]byte, error) {
	command := exec.Command("git", args...)
	command.Dir, command.Stdin = dir, strings.NewReader(input)
	out, err := command.Output()
	var failed *exec.ExitError
	if errors.As(err, &failed) {
		reason, _, _ := strings.Cut(string(failed.Stderr), "\n")
		return nil, errors.New(strings.TrimPrefix(reason, "fatal: "))
	}
	return out, err
}
