package export

import (
	"bytes"
	"hash"
	"hash/fnv"
	"strconv"
)

// checksum tells one edition of a file from another. web/player/src/site/files.ts takes the same sum.
// It is FNV-1a without carriage returns, which Git takes out of a site on its way to some hosts.
type checksum struct{ hash.Hash32 }

func (c checksum) Write(data []byte) (int, error) {
	for part := range bytes.SplitSeq(data, []byte{'\r'}) {
		_, _ = c.Hash32.Write(part) // a hash never fails
	}
	return len(data), nil
}

func (f file) sum() (string, error) {
	c := checksum{fnv.New32a()}
	err := f.writeTo(c)
	return strconv.FormatUint(uint64(c.Sum32()), 16), err
}
