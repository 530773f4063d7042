package text

// Typing is the timetable of a text that is typed at a given speed.
type Typing struct {
	Marks    []Mark
	Clusters int
	Speed    float64 // clusters a second, above 0
}

// Duration returns the seconds that the whole text takes.
func (t Typing) Duration() float64 { return t.Until(len(t.Marks)) }

// Until returns the seconds that typing takes to reach batch tag n, from 0, or
// the end of the text if there is no such tag.
func (t Typing) Until(n int) float64 {
	seconds, at, speed := 0.0, 0, t.Speed
	for _, m := range t.Marks {
		seconds, at = seconds+float64(m.At-at)/speed, m.At
		switch m.Kind {
		case Pause:
			seconds += m.Amount
		case Speed:
			speed = t.Speed * m.Amount
		default:
			n--
			if n < 0 {
				return seconds
			}
		}
	}
	return seconds + float64(t.Clusters-at)/speed
}

// Shown returns the clusters that are typed after so many seconds.
func (t Typing) Shown(seconds float64) int {
	const rounding = 1e-6
	at, speed := 0, t.Speed
	for _, m := range t.Marks {
		stretch := float64(m.At-at) / speed
		if seconds < stretch {
			break
		}
		seconds, at = seconds-stretch, m.At
		switch m.Kind {
		case Pause:
			seconds = max(0, seconds-m.Amount)
		case Speed:
			speed = t.Speed * m.Amount
		}
	}
	return at + int(min(float64(seconds*speed)+rounding, float64(t.Clusters-at)))
}

// BatchAt returns the clusters before batch tag n, from 0. One that a translation has dropped stands at the end.
func BatchAt(d *Drawn, n int) int {
	for _, m := range d.Marks {
		if m.Kind == Batch {
			n--
			if n < 0 {
				return m.At
			}
		}
	}
	return Count(d.Text)
}
