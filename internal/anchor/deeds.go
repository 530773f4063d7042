package anchor

// deeds pairs assignments and commands, once the lines are paired. A deed is looked for
// on its own line, then on the lines close by, and last with other arguments on its own line.
func (m *matcher) deeds() {
	same := func(a, b *Part) bool { return a.Words == b.Words }
	changed := func(a, b *Part) bool { return a.Speaker == b.Speaker }
	for pass := range 3 {
		for i := range m.old.Parts {
			o := int32(i)
			if m.old.Parts[o].Kind != Deed || !m.sought(o) {
				continue
			}
			carrier := m.old.Parts[o].Parent
			switch pass {
			case 0:
				m.deedOn(o, m.image(carrier), same)
			case 1:
				m.deedNear(o, carrier, same)
			default:
				m.deedOn(o, m.image(carrier), changed)
			}
		}
	}
}

// deedOn pairs a deed with the first free one of a line, step or option that fits, and reports whether there is one.
func (m *matcher) deedOn(o, carrier int32, fits func(a, b *Part) bool) bool {
	if carrier == None {
		return false
	}
	from, to := m.now.Deeds(carrier)
	p := &m.old.Parts[o]
	if n := from + p.Nth; n < to && m.unchanged[o] && m.free(n) && fits(p, &m.now.Parts[n]) {
		m.pair(o, n)
		return true
	}
	for n := from; n < to; n++ {
		if fits(p, &m.now.Parts[n]) && m.free(n) {
			m.pair(o, n)
			return true
		}
	}
	return false
}

// deedNear looks on the siblings around where a deed's line is or was.
func (m *matcher) deedNear(o, carrier int32, fits func(a, b *Part) bool) {
	const reach = 3
	if m.old.Parts[carrier].Kind == Option {
		return
	}
	around := []int32{m.image(carrier)}
	if around[0] == None {
		siblings, at := m.old.Siblings(carrier)
		for step := 1; step <= reach; step++ {
			for _, i := range [...]int{at + step, at - step} {
				if i >= 0 && i < len(siblings) && !m.matches[siblings[i]].Moved {
					around = append(around, m.image(siblings[i]))
				}
			}
		}
	}
	for _, middle := range around {
		if middle == None || m.now.Parts[middle].Kind >= Passage {
			continue
		}
		siblings, at := m.now.Siblings(middle)
		for _, shift := range [...]int{0, 1, -1, 2, -2, 3, -3} {
			if i := at + shift; i >= 0 && i < len(siblings) && m.deedOn(o, siblings[i], fits) {
				return
			}
		}
	}
}
