package vm

import (
	"math"
	mathbits "math/bits"

	"github.com/weft/weft/internal/value"
)

// forced asks the dice to decide a draw. Each draw takes one number from the
// stream whether or not it is forced, so forcing one leaves the later ones alone.
func (m *Machine) forced(d Draw) (float64, bool) {
	if m.Dice == nil || m.Random != &m.Game.Random {
		return 0, false
	}
	d.PC = m.PC - 1
	f, ok := m.Dice(d)
	return min(max(f, d.Low), d.High), ok
}

// kept returns the result of a draw as the machine's keeper has it.
func (m *Machine) kept(low, high, drawn float64) float64 {
	if m.Keeper == nil {
		return drawn
	}
	return m.Keeper.Keep(Draw{Low: min(low, high), High: max(low, high), PC: m.PC - 1}, drawn)
}

func (m *Machine) roll(a, b int64) int64 {
	drawn := m.drawInt(a, b)
	if kept := m.kept(float64(a), float64(b), float64(drawn)); kept != float64(drawn) { // a float cannot hold every integer
		return value.Round(kept)
	}
	return drawn
}

func (m *Machine) rollFloat(low, high float64) float64 {
	return m.kept(low, high, m.drawFloat(low, high))
}

func (m *Machine) rollIndex(weights []value.Value) int {
	return int(m.kept(0, float64(max(0, len(weights)-1)), float64(m.drawIndex(weights))))
}

func (m *Machine) drawInt(a, b int64) int64 {
	low, high, r := min(a, b), max(a, b), m.Random.Next()
	if low == high {
		return low
	}
	if f, ok := m.forced(Draw{Low: float64(low), High: float64(high), Whole: true}); ok {
		return value.Round(f)
	}
	if span := uint64(high-low) + 1; span != 0 {
		r, _ = mathbits.Mul64(r, span)
	}
	return low + int64(r)
}

func (m *Machine) drawFloat(low, high float64) float64 {
	drawn := m.Random.Between(low, high)
	if low != high {
		if f, ok := m.forced(Draw{Low: min(low, high), High: max(low, high)}); ok {
			return f
		}
	}
	return drawn
}

// drawIndex draws in proportion to the weights. With none above zero it gives the first.
func (m *Machine) drawIndex(weights []value.Value) int {
	total, possible, last := 0.0, 0, 0
	for i, w := range weights {
		if w.Float() > 0 {
			total, possible, last = total+w.Float(), possible+1, i
		}
	}
	r := float64(m.Random.Float() * total)
	if possible < 2 {
		return last
	}
	if f, ok := m.forced(Draw{Low: 1, High: float64(len(weights)), Whole: true, Weights: weights}); ok {
		return int(math.Round(f)) - 1
	}
	for i, w := range weights {
		r -= max(0, w.Float())
		if r < 0 {
			return i
		}
	}
	return last
}
