package value

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func TestAnyByteAnywhereIsQuotedAsJSON(t *testing.T) {
	for size := 1; size <= 25; size++ {
		for at := range size {
			for c := range 256 {
				s := strings.Repeat("a", at) + string([]byte{byte(c)}) + strings.Repeat("b", size-at-1)
				if want, _ := jsontext.AppendQuote(nil, s); string(AppendQuoted(nil, s)) != string(want) {
					t.Fatalf("%q is quoted as %s", s, AppendQuoted(nil, s))
				}
			}
		}
	}
}
