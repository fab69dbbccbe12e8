package soundfile

import (
	"math"
	"slices"
)

// Speakers is where each channel of a file belongs, as the bits of a WAV file's channel mask.
type Speakers []uint32

const (
	frontLeft = 1 << iota
	frontRight
	frontCenter
	lowFrequency
	backLeft
	backRight
	frontLeftOfCenter
	frontRightOfCenter
	backCenter
	sideLeft
	sideRight
)

// usualSpeakers is the order of FLAC, and of a WAV file with no mask, by the number of channels.
var usualSpeakers = map[int]Speakers{
	3: {frontLeft, frontRight, frontCenter},
	4: {frontLeft, frontRight, backLeft, backRight},
	5: {frontLeft, frontRight, frontCenter, backLeft, backRight},
	6: {frontLeft, frontRight, frontCenter, lowFrequency, backLeft, backRight},
	7: {frontLeft, frontRight, frontCenter, lowFrequency, backCenter, sideLeft, sideRight},
	8: {frontLeft, frontRight, frontCenter, lowFrequency, backLeft, backRight, sideLeft, sideRight},
}

// vorbisSpeakers is the order of Vorbis and Opus.
var vorbisSpeakers = map[int]Speakers{
	3: {frontLeft, frontCenter, frontRight},
	4: {frontLeft, frontRight, backLeft, backRight},
	5: {frontLeft, frontCenter, frontRight, backLeft, backRight},
	6: {frontLeft, frontCenter, frontRight, backLeft, backRight, lowFrequency},
	7: {frontLeft, frontCenter, frontRight, sideLeft, sideRight, backCenter, lowFrequency},
	8: {frontLeft, frontCenter, frontRight, sideLeft, sideRight, backLeft, backRight, lowFrequency},
}

// speakersOf lists the bits of a mask, unless it does not have one for each channel.
func speakersOf(mask uint32, channels int) Speakers {
	var speakers Speakers
	for bit := range 32 {
		if mask>>bit&1 != 0 {
			speakers = append(speakers, 1<<bit)
		}
	}
	if len(speakers) != channels {
		return usualSpeakers[channels]
	}
	return speakers
}

// sides is how much of a speaker goes to the left and the right, as ITU-R BS.775 has it.
func sides(speaker uint32) [2]float32 {
	const halfPower = math.Sqrt2 / 2
	switch speaker {
	case frontLeft, frontLeftOfCenter:
		return [2]float32{1, 0}
	case frontRight, frontRightOfCenter:
		return [2]float32{0, 1}
	case backLeft, sideLeft:
		return [2]float32{halfPower, 0}
	case backRight, sideRight:
		return [2]float32{0, halfPower}
	case frontCenter:
		return [2]float32{halfPower, halfPower}
	case lowFrequency:
		return [2]float32{}
	}
	return [2]float32{0.5, 0.5}
}

// Downmix turns interleaved samples into stereo, at the level at which all channels together just reach full scale.
func (s Speakers) Downmix(samples []float32) []float32 {
	gains := make([][2]float32, len(s))
	var total [2]float32
	for i, speaker := range s {
		gains[i] = sides(speaker)
		total[0] += gains[i][0]
		total[1] += gains[i][1]
	}
	scale := 1 / max(total[0], total[1], 1)
	stereo := make([]float32, 0, 2*len(samples)/len(s))
	for frame := range slices.Chunk(samples, len(s)) {
		var left, right float32
		for i, sample := range frame {
			left += gains[i][0] * sample
			right += gains[i][1] * sample
		}
		stereo = append(stereo, left*scale, right*scale)
	}
	return stereo
}
