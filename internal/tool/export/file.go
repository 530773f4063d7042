package export

import (
	"bytes"
	"io"
	"os"
)

// file is in memory, on disk if it has a path, or a pack of other files.
type file struct {
	data     []byte
	path     string
	parts    []file
	size     int64
	role     role
	language string // the only one that needs it, or ""
}

// role says who reads a file of the site.
type role uint8

const (
	program role = iota // the engine, the player and the page
	script              // the engine, at the start
	medium              // the page, when the story gets there
	linked              // the browser, by its path: the icon, the project's style and what that names
)

func inMemory(data []byte, r role) file { return file{data: data, size: int64(len(data)), role: r} }

func (f file) open() (io.ReadSeekCloser, error) {
	if f.path != "" {
		return os.Open(f.path)
	}
	data := bytes.NewBuffer(f.data)
	for _, part := range f.parts {
		if err := part.writeTo(data); err != nil {
			return nil, err
		}
	}
	return memory{bytes.NewReader(data.Bytes())}, nil
}

type memory struct{ io.ReadSeeker }

func (memory) Close() error { return nil }

func (f file) writeTo(w io.Writer) error {
	r, err := f.open()
	if err != nil {
		return err
	}
	defer r.Close()
	_, err = io.Copy(w, r)
	return err
}
