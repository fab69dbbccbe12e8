package main

// bar is a chord, from its bass note up, and six beats of melody in which 0 is a rest. Notes are MIDI's.
type bar struct {
	chord  [3]int
	melody [6]int
}

var (
	dMinor, cMajor, bFlat = [3]int{50, 57, 65}, [3]int{48, 55, 64}, [3]int{46, 53, 62}
	fMajor, gMajor        = [3]int{53, 60, 69}, [3]int{43, 55, 59}
	aMinor, eFlat         = [3]int{45, 52, 60}, [3]int{51, 58, 67}
)

var village = []bar{
	{dMinor, [6]int{69, 0, 74, 76, 0, 77}}, {cMajor, [6]int{76, 0, 72, 67, 0, 0}},
	{bFlat, [6]int{70, 0, 74, 77, 76, 74}}, {aMinor, [6]int{76, 0, 0, 69, 0, 0}},
	{dMinor, [6]int{69, 0, 74, 76, 0, 77}}, {fMajor, [6]int{81, 0, 79, 77, 0, 72}},
	{gMajor, [6]int{74, 0, 71, 67, 69, 71}}, {dMinor, [6]int{74, 0, 0, 0, 0, 0}},
	{fMajor, [6]int{77, 79, 81, 84, 0, 81}}, {cMajor, [6]int{79, 0, 76, 72, 0, 76}},
	{dMinor, [6]int{77, 76, 74, 81, 0, 77}}, {aMinor, [6]int{76, 0, 72, 69, 0, 0}},
	{bFlat, [6]int{74, 0, 77, 82, 0, 81}}, {fMajor, [6]int{81, 79, 77, 72, 0, 0}},
	{cMajor, [6]int{76, 0, 79, 76, 74, 72}}, {dMinor, [6]int{74, 0, 0, 0, 0, 0}},
}

var barrow = []bar{
	{dMinor, [6]int{74, 0, 0, 0, 69, 0}}, {eFlat, [6]int{70, 0, 0, 0, 0, 0}},
	{dMinor, [6]int{74, 0, 77, 0, 69, 0}}, {bFlat, [6]int{70, 0, 0, 65, 0, 0}},
	{dMinor, [6]int{81, 0, 0, 0, 77, 0}}, {eFlat, [6]int{79, 0, 75, 0, 70, 0}},
	{bFlat, [6]int{74, 0, 0, 0, 70, 0}}, {aMinor, [6]int{69, 0, 0, 0, 0, 0}},
}

// tune plays bars at some seconds to the beat, so many semitones up, with the chords picked at some gain.
func tune(bars []bar, beat float64, transpose int, picking float64) sound {
	s := silence(6 * beat * float64(len(bars)))
	for n, b := range bars {
		start := 6 * beat * float64(n)
		s.mix(start, 0.16, bow(b.chord[0]+transpose, 7*beat))
		s.mix(start, 0.08, bow(b.chord[1]+transpose, 7*beat))
		for i, note := range b.melody {
			at := start + beat*float64(i)
			s.mix(at, picking, pluck(b.chord[[]int{0, 1, 2, 1, 2, 1}[i]]+transpose, 1.2))
			if note != 0 {
				s.mix(at, 0.7, pluck(note+transpose, 2.4))
			}
		}
	}
	return make(sound, len(s)).mix(0, 1, s).mix(1.5*beat, 0.22, s)
}

func sounds() map[string]sound {
	return map[string]sound{
		"village": tune(village, 0.32, 0, 0.35),
		"barrow":  tune(barrow, 0.55, -7, 0.12),
		"swing":   rush(700, 2600, 0.16),
		"hit":     rush(1400, 200, 0.16).mix(0, 0.3, pluck(45, 0.16)),
		"hurt":    run(0.06, 0.3, 58, 53, 47),
		"poof":    rush(2400, 300, 0.4),
		"notice":  run(0.05, 0.25, 62, 68),
		"coin":    run(0.06, 0.4, 86, 93),
		"item":    run(0.09, 0.9, 74, 77, 81, 86),
		"open":    rush(120, 420, 0.7),
		"click":   pluck(81, 0.08),
		"won":     run(0.14, 2.5, 62, 66, 69, 74, 78, 81, 86),
	}
}
