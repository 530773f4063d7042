package shrink

import (
	"testing"
)

// That rewritten code still does the same is tested in package wasm, against native builds.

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

func TestSignedNumbers(t *testing.T) {
	for n, want := range map[int64]string{0: "\x00", 63: "\x3f", 64: "\xc0\x00", -64: "\x40", -65: "\xbf\x7f", -1 << 63: "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x7f"} {
		written := appendSigned(nil, n)
		if read := (&reader{rest: written}).signed(); string(written) != want || read != n {
			t.Errorf("%d is written as %q, and read as %d", n, written, read)
		}
	}
}

func TestOnlyCodeThatTheRuntimeCannotCallLosesItsBarriers(t *testing.T) {
	for name, want := range map[string]bool{
		"example.com/game/verbs.(*Bag).Add": true, "runtime.gcStart": false, "internal/runtime/maps.NewMap": false, "time.goFunc": false,
		"slices.Grow[example.com/game.Item]": false, "type:.eq.example.com/game.Item": false,
	} {
		if outsideRuntime(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
