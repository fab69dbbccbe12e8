package main

import "strings"

const eighth = 0.25 // seconds, at 120 beats a minute

// score is sixteen bars in F major. A chord is its bass note, then the notes
// above. A melody is eight eighths: a note, "-" to hold it, or "." to rest.
var score = []struct{ chord, melody string }{
	{"F2 F4 A4 C5", "A4 - C5 F5 - E5 F5 G5"},
	{"C2 E4 G4 C5", "E5 - - C5 - - G4 ."},
	{"D2 D4 F4 A4", "A4 - D5 F5 - E5 F5 G5"},
	{"Bb1 D4 F4 Bb4", "F5 - - D5 - - . ."},
	{"F2 F4 A4 C5", "C5 - F5 A5 - G5 F5 ."},
	{"G2 D4 G4 Bb4", "G5 - F5 D5 - - Bb4 D5"},
	{"Bb1 D4 F4 Bb4", "F5 - D5 - Bb4 - C5 D5"},
	{"C2 E4 G4 C5", "C5 - - - - - . ."},

	{"Bb1 D4 F4 Bb4", "D5 - - F5 - - Bb5 -"},
	{"C2 E4 G4 C5", "G5 - - E5 - - C5 -"},
	{"A1 E4 A4 C5", "E5 - - G5 - - A5 G5"},
	{"D2 D4 F4 A4", "F5 - E5 D5 - - . ."},
	{"G2 D4 G4 Bb4", "Bb4 - D5 G5 - F5 D5 ."},
	{"C2 E4 G4 Bb4", "C5 - E5 G5 - A5 G5 E5"},
	{"F2 F4 A4 C5", "F5 - - - - - . ."},
	{"C2 E4 G4 Bb4", ". . . . C5 . Bb4 G4"},
}

func theme() track {
	tr := newTrack(float64(len(score)) * 8 * eighth)
	for bar, s := range score {
		melody(tr, bar, strings.Fields(s.melody))
		chord := strings.Fields(s.chord)[1:]
		for step, note := range []int{0, 2, 1, 2, 0, 2, 1, 2} {
			tr.add(when(bar, step), 0.5, 0.3-0.1*float64(step%2), 0.5-0.5*float64(note), marimba(hz(chord[note])))
		}
	}
	tr = tr.echo(3*eighth, 0.2)
	for bar, s := range score {
		rhythm(tr, bar, hz(strings.Fields(s.chord)[0]))
	}
	return tr
}

// when is the time of an eighth, with a little swing.
func when(bar, step int) float64 { return (float64(8*bar+step) + 0.12*float64(step%2)) * eighth }

func melody(tr track, bar int, steps []string) {
	for step, note := range steps {
		if note == "-" || note == "." {
			continue
		}
		end := step + 1
		for end < len(steps) && steps[end] == "-" {
			end++
		}
		tr.add(when(bar, step), when(bar, end)-when(bar, step)-0.02, 0.42, 0.15, flute(hz(note)))
	}
}

func rhythm(tr track, bar int, root float64) {
	tr.add(when(bar, 0), 2.4*eighth, 0.45, 0, bass(root))
	tr.add(when(bar, 3), 1.6*eighth, 0.36, 0, bass(2*root))
	tr.add(when(bar, 6), 1.6*eighth, 0.36, 0, bass(1.5*root))
	for step := range 8 {
		at := when(bar, step)
		tr.add(at, 0.08, 0.07+0.06*float64(step%2), -0.4, hiss(0.012, 0.9))
		switch step {
		case 0, 4:
			tr.add(at, 0.2, 0.5, 0, kick)
		case 2, 6:
			tr.add(at, 0.16, 0.4, 0.2, hiss(0.025, 0.4))
		}
	}
}
