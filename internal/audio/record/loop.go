package record

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/sound"
)

// Loop is the part of a sound that a looping voice repeats, in seconds.
type Loop struct{ Start, End float64 }

// LoopOf is the loop between two frames.
func LoopOf(rate int, start, end int64) Loop {
	return Loop{float64(start) / float64(rate), float64(end) / float64(rate)}
}

// Position is how many seconds into its sound a voice is at a time. With no loop given, all of it repeats.
func Position(v *sound.Voice, now float64, loop Loop) float64 {
	if !v.Loop || !(loop.End > loop.Start) {
		return v.At(now)
	}
	unwound := *v
	unwound.Loop = false
	at := unwound.At(now)
	if at < loop.End {
		return at
	}
	return loop.Start + math.Mod(at-loop.Start, loop.End-loop.Start)
}
