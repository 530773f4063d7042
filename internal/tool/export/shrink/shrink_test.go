package shrink

import (
	"encoding/hex"
	"strings"
	"testing"
)

// That a whole engine still does the same is tested in package export, against the native one.

func TestJoinsDataAndRefusesWhatIsCutShort(t *testing.T) {
	whole := header + "\x0b\x0e\x02" + "\x00\x41\x04\x0b\x01b" + "\x00\x41\x01\x0b\x02aa"
	want := header + "\x0b\x0b\x01\x00\x41\x00\x0b\x05\x00aa\x00b"
	if got, err := Module([]byte(whole), Options{DropLines: true}); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	for n := range len(whole) {
		if _, err := Module([]byte(whole[:n]), Options{}); err == nil {
			t.Errorf("the first %d bytes passed", n)
		}
	}
}

func TestFunctions(t *testing.T) {
	const (
		locals, withBase = "02 017f 017e ", "03 017f 017e 017e 42808004 2102 "
		// PC 0 is at the first end, 1 at the second and 2 at the third.
		head = "2300 2101 0240 0340 0240 0240 0240 2000 0e02000102 0b "
		tail = " 0b 00 0b 4101 0b"
	)
	for name, c := range map[string][2]string{
		"a forward jump":                 {locals + head + "4102 2100 0c02 0b 0b" + tail, locals + head + "0c01 0b 0b" + tail},
		"a conditional one":              {locals + head + "4100 0440 4101 2100 0c03 0b 0b 0b" + tail, locals + head + "4100 0d00 0b 0b" + tail},
		"a backward one stays":           {locals + head + "0b 4101 2100 0c01 0b" + tail, ""},
		"unwinding":                      {locals + head + "1005 0d03 0b 0b" + tail, locals + head + "1005 0440 4101 0f 0b 0b 0b" + tail},
		"an unknown opcode stops it all": {locals + head + "4102 2100 0c02 fd00 0b 0b" + tail, ""},
		"return addresses": {
			locals + head + "2400 2001 42818004 370300 0b 2400 2001 42c08004 370300 0b 2002" + tail,
			withBase + head + "2400 2001 2002 4201 7c 370300 0b 2400 2001 2002 42c000 7c 370300 0b 2003" + tail,
		},
	} {
		before, after := strings.ReplaceAll(c[0], " ", ""), strings.ReplaceAll(c[1], " ", "")
		if after == "" {
			after = before
		}
		body, err := hex.DecodeString(before)
		if got := hex.EncodeToString(function(body)); err != nil || got != after {
			t.Errorf("%s: %v\n got %s\nwant %s", name, err, got, after)
		}
	}
}
