package main

func effect(seconds float64, w wave) track {
	tr := newTrack(seconds)
	tr.add(0, seconds, 1, 0, w)
	return tr
}

func jump() track {
	return effect(0.2, func(t float64) float64 { return reed(glide(t, 260, 820, 0.1)) * decay(t, 0.06) })
}

// coin and goal are in the key of the theme.
func coin() track {
	tr := newTrack(0.36)
	tr.add(0, 0.08, 0.8, 0, bell(hz("C6")))
	tr.add(0.06, 0.3, 1, 0, bell(hz("F6")))
	return tr
}

func goal() track {
	tr := newTrack(1.1)
	for i, note := range []string{"C5", "F5", "A5", "C6"} {
		tr.add(0.09*float64(i), 0.4, 1, 0, bell(hz(note)))
	}
	for _, note := range []string{"F4", "C5", "A5", "F6"} {
		tone := flute(hz(note))
		tr.add(0.4, 0.7, 0.5, 0, func(t float64) float64 { return tone(t) * (1 - t/0.7) })
	}
	return tr
}

func stomp() track {
	thud := hiss(0.015, 0.25)
	return effect(0.18, func(t float64) float64 { return sin(glide(t, 420, 90, 0.03))*decay(t, 0.04) + thud(t) })
}

func hurt() track {
	return effect(0.42, func(t float64) float64 {
		return reed(glide(t, 520, 110, 0.16)+0.3*sin(24*t)) * decay(t, 0.11)
	})
}

func click() track {
	return effect(0.07, func(t float64) float64 { return sin(glide(t, 1400, 880, 0.008)) * decay(t, 0.012) })
}
