// Package record is how the records of package sound are made, checked and carried: what the audio
// module and the player share.
package record

import (
	"encoding/binary"
	"fmt"
	"math"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// The kinds of effect that carry commands. The data of each is its record as it
// lies in memory, little-endian.
const (
	EffectPrefix = "sound."
	EffectVoice  = EffectPrefix + "voice" // a [sound.Voice], then the path of its sound
	EffectDesk   = EffectPrefix + "desk"  // a [sound.Desk]
	EffectBuses  = EffectPrefix + "buses" // a [sound.Buses]
)

// The layouts are part of the protocol: a new size stops the build.
const (
	voiceSize = 112
	deskSize  = 88
	busesSize = 36 * MaxBuses
)

var (
	_ [voiceSize]byte = [unsafe.Sizeof(sound.Voice{})]byte{}
	_ [deskSize]byte  = [unsafe.Sizeof(sound.Desk{})]byte{}
	_ [busesSize]byte = [unsafe.Sizeof(sound.Buses{})]byte{}
)

// AppendVoice appends the data of a [EffectVoice] command.
func AppendVoice(data []byte, v *sound.Voice, path string) []byte {
	return append(append(data, (*[voiceSize]byte)(unsafe.Pointer(v))[:]...), path...)
}

// AppendDesk appends the data of a [EffectDesk] command.
func AppendDesk(data []byte, d *sound.Desk) []byte {
	return append(data, (*[deskSize]byte)(unsafe.Pointer(d))[:]...)
}

// ParseVoice reads and checks the data of a [EffectVoice] command.
func ParseVoice(data []byte) (v sound.Voice, path string, err error) {
	n, err := binary.Decode(data, binary.LittleEndian, &v)
	if err != nil {
		return sound.Voice{}, "", fmt.Errorf("voice command: %w", err)
	}
	return v, string(data[n:]), CheckVoice(&v)
}

// ParseDesk reads and checks the data of a [EffectDesk] command.
func ParseDesk(data []byte) (d sound.Desk, err error) {
	if _, err := binary.Decode(data, binary.LittleEndian, &d); err != nil {
		return sound.Desk{}, fmt.Errorf("desk command: %w", err)
	}
	return d, CheckDesk(&d)
}

// CheckVoice names the first field that a mixer could not use.
func CheckVoice(v *sound.Voice) error {
	return check(
		bound{"bus", float64(v.Bus), 0, MaxBuses - 1},
		bound{"since", v.Since, 0, maxTime},
		bound{"offset", v.Offset, 0, maxTime},
		bound{"length", v.Length, 0, soundfile.MaxSeconds},
		bound{"fade", v.Gain.Start, 0, maxTime},
		bound{"fade", v.Gain.End, 0, maxTime},
		bound{"gain", float64(v.Gain.From), 0, MaxGain},
		bound{"gain", float64(v.Gain.To), 0, MaxGain},
		bound{"pitch", float64(v.Pitch), MinPitch, MaxPitch},
		bound{"pan", float64(v.Pan), -1, 1},
		bound{"range", float64(v.Range), 0, math.MaxFloat32},
	)
}

// CheckDesk names the first field that a mixer could not use.
func CheckDesk(d *sound.Desk) error {
	return check(
		bound{"master gain", float64(d.Mix.Master.Gain), 0, MaxGain},
		bound{"music gain", float64(d.Mix.Music.Gain), 0, MaxGain},
		bound{"sfx gain", float64(d.Mix.SFX.Gain), 0, MaxGain},
		bound{"voice gain", float64(d.Mix.Voice.Gain), 0, MaxGain},
		bound{"length of the listener's right", float64(d.Listener.Right.Len()), 0, 1.01},
		bound{"transport state", float64(d.Transport.State), 0, float64(sound.TransportStopped)},
		bound{"transport seconds", d.Transport.Since + d.Transport.Seconds, 0, maxTime},
		bound{"transport beats", d.Transport.Beats, 0, maxTime},
		bound{"bpm", float64(d.Transport.BPM), 0, MaxBPM},
	)
}

// The limits of the settings in a record.
const (
	MinPitch = 1.0 / 16
	MaxPitch = 16
	MaxGain  = 16
	MaxBPM   = 1000

	StandardBuses = 3
	MaxBuses      = 16 // with a game's own
)

const maxTime = 1e10 // seconds: three centuries

type bound struct {
	name          string
	value, lo, hi float64
}

func check(bounds ...bound) error {
	for _, b := range bounds {
		if !(b.value >= b.lo && b.value <= b.hi) {
			return fmt.Errorf("%s is %v; it must be from %v to %v", b.name, b.value, b.lo, b.hi)
		}
	}
	return nil
}
