package folder

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// encodingOf returns the encoding that a file's byte-order mark names, so that a save can write the same.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return unicode.UTF8
}

// decode refuses a file that could not be written back as it is.
func decode(name string, data []byte) (string, error) {
	e := encodingOf(data)
	text, _ := e.NewDecoder().Bytes(data) // what fails here does not come back below
	if again, _ := e.NewEncoder().Bytes(text); !bytes.Equal(again, data) && len(text) > 0 || bytes.IndexByte(text, 0) >= 0 {
		return "", fmt.Errorf("%s is not UTF-8 text: save it as UTF-8, and open it again", name)
	}
	return string(text), nil
}

// WithLineEnds gives edited, whose lines end in LF, the line ends of original.
// Unchanged lines at the start and the end keep their own, and the others take the first line's.
func WithLineEnds(original, edited string) string {
	at := strings.IndexAny(original, "\r\n")
	if !strings.Contains(original, "\r") {
		return edited
	}
	usual := original[at : at+1]
	if strings.HasPrefix(original[at:], "\r\n") {
		usual = "\r\n"
	}
	if !strings.Contains(original, "\n") {
		return strings.ReplaceAll(edited, "\n", usual)
	}
	old, lines := strings.SplitAfter(original, "\n"), strings.SplitAfter(edited, "\n")
	same := func(was, now string) bool { return strings.Replace(was, "\r\n", "\n", 1) == now }
	head, tail, shorter := 0, 0, min(len(old), len(lines))
	for head < shorter && same(old[head], lines[head]) {
		head++
	}
	for head+tail < shorter && same(old[len(old)-1-tail], lines[len(lines)-1-tail]) {
		tail++
	}
	changed := strings.ReplaceAll(strings.Join(lines[head:len(lines)-tail], ""), "\n", usual)
	return strings.Join(old[:head], "") + changed + strings.Join(old[len(old)-tail:], "")
}

// Like returns a text whose lines end in LF as the bytes of a file with the encoding and the line ends of another.
func Like(original []byte, text string) ([]byte, error) {
	old, err := decode("the file", original)
	if err != nil {
		return nil, err
	}
	return encodingOf(original).NewEncoder().Bytes([]byte(WithLineEnds(old, text)))
}
