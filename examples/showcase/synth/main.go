// Synth writes the showcase's music and sound effects. From examples/showcase:
//
//	go run ./synth
package main

import (
	"encoding/binary"
	"log"
	"math"
	"os"
	"path/filepath"
)

// rate is in samples a second. Nothing here has a partial above half of it.
const rate = 8000

func main() {
	for name, c := range map[string]clip{
		"music/fog": fog(), "music/morning": morning(), "ambient/water": water(),
		"sfx/bell": bell(), "sfx/horn": horn(), "sfx/phone": phone(), "sfx/crash": crash(),
		"sfx/pen": pen(), "sfx/lid": clink(1480), "sfx/coin": clink(1975),
	} {
		file := filepath.Join("assets", name+".wav")
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(file, c.wav(), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// A clip is mono samples, at any level.
type clip []float64

// A voice gives a sound's sample t seconds after it starts.
type voice func(t float64) float64

func silence(seconds float64) clip { return make(clip, int(seconds*rate)) }

// add mixes in a voice. What runs past the end wraps round, so that music loops with no seam.
func (c clip) add(start, seconds, level float64, v voice) clip {
	for i := range int(seconds * rate) {
		t := float64(i) / rate
		edges := min(1, t/0.003, (seconds-t)/0.05) // a hard edge would click
		c[(int(start*rate)+i)%len(c)] += level * edges * v(t)
	}
	return c
}

// wav encodes the clip as 16-bit PCM that peaks at 70% of full scale.
func (c clip) wav() []byte {
	peak := 0.0
	for _, sample := range c {
		peak = max(peak, math.Abs(sample))
	}
	le, size := binary.LittleEndian, uint32(2*len(c))
	out := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	const formatSize, monoPCM, twoBytesOf16Bits = 16, 1<<16 | 1, 16<<16 | 2
	for _, field := range []uint32{formatSize, monoPCM, rate, 2 * rate, twoBytesOf16Bits} {
		out = le.AppendUint32(out, field)
	}
	out = le.AppendUint32(append(out, "data"...), size)
	for _, sample := range c {
		out = le.AppendUint16(out, uint16(int16(sample/peak*0.7*math.MaxInt16)))
	}
	return out
}
