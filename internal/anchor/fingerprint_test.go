package anchor

import (
	"hash/fnv"
	"math/rand/v2"
	"testing"
)

func TestEachHashIsFNV1a(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var texts [4]string
		var want, single, together [4]uint32
		for i := range texts {
			data := make([]byte, random.IntN(20))
			for j := range data {
				data[j] = byte(random.Uint32())
			}
			h := fnv.New32a()
			h.Write(data)
			texts[i], want[i], single[i] = string(data), h.Sum32(), Hash(string(data))
		}
		together[0], together[1], together[2], together[3] = HashFour(texts[0], texts[1], texts[2], texts[3])
		if single != want || together != want {
			t.Fatalf("%q hash to %x singly and %x together, want %x", texts, single, together, want)
		}
	}
}
