// Package source turns a user's file into text or JSON, and offsets into places.
package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/weft/weft/internal/diag"
)

// MaxSize is the largest file that Weft reads, in bytes.
const MaxSize = 64 << 20

// File is a text file with LF line ends.
type File struct {
	Name string // from the project root
	Text string

	once   sync.Once
	starts []int32
}

// Keeper is a file system that has some files read already.
type Keeper interface {
	// Kept returns one of those, or nil.
	Kept(name string) *File
}

// Read loads a file. The result is usable, though perhaps empty, even beside a problem.
func Read(fsys fs.FS, name string) (*File, *diag.Diagnostic) {
	if keeper, ok := fsys.(Keeper); ok && keeper.Kept(name) != nil {
		return keeper.Kept(name), nil
	}
	empty := &File{Name: name}
	var text strings.Builder
	if err := readInto(&text, fsys, name); err != nil {
		var path *fs.PathError
		if errors.As(err, &path) {
			err = path.Err
		}
		d := diag.Errorf(diag.MissingFile, "cannot read this file: %v", err)
		if errors.Is(err, ErrTooLarge) {
			d = diag.Mended(diag.Errorf(diag.Limit, "%v", err), "split it into several files")
		}
		d.File = name
		return empty, d
	}
	return decode(name, text.String())
}

// ErrTooLarge is the error for a file past [MaxSize].
var ErrTooLarge = errors.New("the file is larger than 64 MB")

// ReadBytes reads a regular file of at most [MaxSize] bytes.
func ReadBytes(fsys fs.FS, name string) ([]byte, error) {
	var data bytes.Buffer
	err := readInto(&data, fsys, name)
	return data.Bytes(), err
}

type buffer interface {
	io.Writer
	Grow(bytes int)
}

func readInto(b buffer, fsys fs.FS, name string) error {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Size() > MaxSize:
		return ErrTooLarge
	}
	f, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	size := int(info.Size()) + bytes.MinRead
	b.Grow(size)
	_, err = io.CopyBuffer(b, io.LimitReader(f, MaxSize), make([]byte, min(size, 32<<10)))
	return err
}

// Decode reads UTF-8, or UTF-16 with a byte-order mark.
func Decode(name string, data []byte) (*File, *diag.Diagnostic) { return decode(name, string(data)) }

func decode(name, data string) (*File, *diag.Diagnostic) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), data)
	f := &File{Name: name, Text: text}
	if strings.Contains(f.Text, "\r") {
		f.Text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(f.Text)
	}
	const mend = "save it as UTF-8 text"
	if at := strings.IndexByte(f.Text, 0); at >= 0 || err != nil {
		return f, f.At(max(at, 0), 1, diag.Mended(diag.Errorf(diag.Syntax, "this is not a text file"), mend))
	}
	if !utf8.ValidString(f.Text) {
		at := 0
		for r, n := utf8.DecodeRuneInString(f.Text); r != utf8.RuneError || n != 1; r, n = utf8.DecodeRuneInString(f.Text[at:]) {
			at += n
		}
		return f, f.At(at, 1, diag.Mended(diag.Errorf(diag.Syntax, "this character is not UTF-8"), mend))
	}
	if strings.TrimSpace(f.Text) == "" {
		return f, f.At(0, 0, diag.Mended(diag.Errorf(diag.Syntax, "the file is empty"), "write something in it, or delete it"))
	}
	return f, nil
}

// Line returns the 1-based line that holds a byte offset.
func (f *File) Line(offset int) int {
	f.once.Do(func() {
		f.starts = append(f.starts, 0)
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.starts = append(f.starts, int32(i+1))
			}
		}
	})
	return sort.Search(len(f.starts), func(i int) bool { return int(f.starts[i]) > offset })
}

// At places d on the given bytes of the file, and returns it.
func (f *File) At(offset, length int, d *diag.Diagnostic) *diag.Diagnostic {
	offset = min(max(offset, 0), len(f.Text))
	d.File, d.Line = f.Name, f.Line(offset)
	start, end := int(f.starts[d.Line-1]), len(f.Text)
	if d.Line < len(f.starts) {
		end = int(f.starts[d.Line]) - 1
	}
	const widest = 4096 // past this, as in minified JSON, the column is in bytes and no text is quoted
	d.Column = offset - start + 1
	if end-start <= widest {
		d.Source = f.Text[start:end]
		d.Column = utf8.RuneCountInString(f.Text[start:offset]) + 1
		d.Length = utf8.RuneCountInString(f.Text[offset:min(offset+length, end)])
	}
	return d
}

// Find returns the offset of s at or soon after from, or from itself.
func (f *File) Find(from int, s string) int {
	const reach = 2048
	from = min(from, len(f.Text))
	if strings.HasPrefix(f.Text[from:], s) {
		return from
	}
	return from + max(0, strings.Index(f.Text[from:min(from+reach+len(s), len(f.Text))], s))
}

// Slashes returns a path as people type it with / for separators and nothing before its first name.
func Slashes(p string) string {
	p = strings.ReplaceAll(strings.TrimSpace(p), `\`, "/")
	for strings.HasPrefix(p, "./") || strings.HasPrefix(p, "/") {
		_, p, _ = strings.Cut(p, "/")
	}
	return p
}
