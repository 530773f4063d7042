package main

import (
	"math"
	"math/rand/v2"
)

func sine(hz, t float64) float64 { return math.Sin(2 * math.Pi * hz * t) }

// pitch returns the frequency of a MIDI note.
func pitch(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }

// A partial is one overtone: its multiple of the pitch, its level, and the seconds in which it falls to a third.
type partial struct{ ratio, level, decay float64 }

func struck(hz float64, partials ...partial) voice {
	return func(t float64) (sum float64) {
		for _, p := range partials {
			sum += p.level * math.Exp(-t/p.decay) * sine(hz*p.ratio, t)
		}
		return sum
	}
}

// noise returns a hiss that is duller for a smaller brightness, from 0 to 1.
func noise(brightness float64) voice {
	random, level := rand.New(rand.NewPCG(9, 40)), 0.0
	return func(float64) float64 {
		level += brightness * (2*random.Float64() - 1 - level)
		return level
	}
}

// waltz plays a music box over one low note a bar. A bar is three notes, and 0 is a rest.
func waltz(beat float64, bass []int, melody ...int) clip {
	c := silence(beat * float64(len(melody)))
	for i, note := range melody {
		if note == 0 {
			continue
		}
		box := struck(pitch(note), partial{1, 1, 0.7}, partial{2, 0.25, 0.3}, partial{4, 0.08, 0.1})
		c.add(float64(i)*beat, 3, 1, box).add((float64(i)+1.5)*beat, 3, 0.18, box)
	}
	for bar, note := range bass {
		length, hz := 4*beat, pitch(note)
		c.add(float64(bar)*3*beat, length, 0.35, func(t float64) float64 {
			return math.Sin(math.Pi*t/length) * (sine(hz, t) + 0.5*sine(1.5*hz, t) + 0.3*sine(2.004*hz, t))
		})
	}
	return c
}

// fog and morning are one tune, in D minor and in F major.
func fog() clip {
	return waltz(0.66, []int{50, 46, 53, 45, 50, 43, 45, 50},
		69, 0, 74, 77, 0, 74, 72, 0, 69, 64, 0, 0, 69, 0, 74, 70, 0, 67, 69, 0, 64, 62, 0, 0)
}

func morning() clip {
	return waltz(0.5, []int{53, 50, 46, 48, 53, 46, 48, 53},
		72, 0, 77, 81, 0, 77, 74, 77, 74, 67, 0, 0, 72, 0, 77, 74, 72, 70, 72, 0, 67, 65, 0, 0)
}

// bell has the partials of a church bell: hum, prime, minor third, fifth, nominal and above.
func bell() clip {
	return silence(3.5).add(0, 3.5, 1, struck(pitch(62),
		partial{0.5, 0.5, 1}, partial{1, 0.7, 0.9}, partial{1.006, 0.3, 0.9}, partial{1.19, 0.6, 0.7}, partial{1.5, 0.25, 0.5},
		partial{2, 1, 0.6}, partial{3.01, 0.4, 0.3}, partial{4.17, 0.3, 0.15}, partial{5.43, 0.2, 0.08}))
}

func horn() clip {
	const length = 2.2
	return silence(length).add(0, length, 1, func(t float64) (sum float64) {
		sag := t - 0.06*math.Pow(t/length, 8) // the pitch drops as the steam runs out
		for n := 1.0; n <= 12; n++ {
			sum += (sine(86*n, sag) + 0.6*sine(86.7*n, sag)) / n
		}
		return sum * min(1, t/0.2, (length-t)/0.6)
	})
}

func phone() clip {
	c := silence(1.4)
	for _, burst := range []float64{0, 0.65} {
		for stroke := range 9 {
			gong := struck(1040+230*float64(stroke%2), partial{1, 1, 0.07}, partial{2.4, 0.3, 0.03})
			c.add(burst+float64(stroke)*0.045, 0.35, 1, gong)
		}
	}
	return c
}

func crash() clip {
	water := noise(0.3)
	return silence(1.8).
		add(0, 1.8, 1, func(t float64) float64 { return water(t) * math.Exp(-2*t) }).
		add(0, 0.8, 0.7, struck(58, partial{1, 1, 0.2}, partial{2.3, 0.6, 0.08}))
}

// water is waves against a hull. Each swells and ebbs over the next.
func water() clip {
	c, hiss := silence(6), noise(0.12)
	for _, start := range []float64{0, 1.3, 3.1, 4.4} {
		c.add(start, 3, 1, func(t float64) float64 { return hiss(t) * math.Pow(math.Sin(math.Pi*t/3), 2) })
	}
	return c
}

func pen() clip {
	nib := noise(0.9)
	return silence(0.5).add(0, 0.5, 1, func(t float64) float64 { return nib(t) * math.Pow(sine(3, t), 4) })
}

func clink(hz float64) clip {
	tap := struck(hz, partial{1, 1, 0.04}, partial{1.83, 0.5, 0.02})
	return silence(0.35).add(0, 0.25, 0.5, tap).add(0.08, 0.25, 1, tap)
}
