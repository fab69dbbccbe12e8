package record

import (
	"encoding/binary"
	"fmt"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// NewBuses is the buses of a game that has changed nothing.
func NewBuses() (b sound.Buses) {
	for i := range b.Settings {
		b.Settings[i] = sound.BusSettings{Gain: 1, DelaySeconds: 0.3, DelayFeedback: 0.3, ReverbSeconds: 1.5}
	}
	return b
}

// ReadBuses returns the buses in a view, or plain ones if it has none that a mixer could use.
func ReadBuses(view *world.View) sound.Buses {
	if held := world.Reader[sound.Buses](view).Resource(); held != nil && CheckBuses(held) == nil {
		return *held
	}
	return NewBuses()
}

// AppendBuses appends the data of an [EffectBuses] command.
func AppendBuses(data []byte, b *sound.Buses) []byte {
	return append(data, (*[busesSize]byte)(unsafe.Pointer(b))[:]...)
}

// ParseBuses reads and checks the data of an [EffectBuses] command.
func ParseBuses(data []byte) (b sound.Buses, err error) {
	if _, err := binary.Decode(data, binary.LittleEndian, &b); err != nil {
		return sound.Buses{}, fmt.Errorf("buses command: %w", err)
	}
	return b, CheckBuses(&b)
}

// MaxDelay is the seconds of the longest delay.
const MaxDelay = 2

// CheckBuses names the first setting that a mixer could not use.
func CheckBuses(b *sound.Buses) error {
	for i, s := range b.Settings {
		err := check(
			bound{"low-pass", float64(s.LowPass), 0, 20000},
			bound{"delay", float64(s.Delay), 0, 1},
			bound{"delay seconds", float64(s.DelaySeconds), 0.001, MaxDelay},
			bound{"delay feedback", float64(s.DelayFeedback), 0, 0.95},
			bound{"reverb", float64(s.Reverb), 0, 1},
			bound{"reverb seconds", float64(s.ReverbSeconds), 0.1, 20},
			bound{"gain", float64(s.Gain), 0, MaxGain},
			bound{"duck", float64(s.Duck), 0, 1},
			bound{"bus to duck under", float64(s.DuckUnder), 0, MaxBuses - 1},
			bound{"bus that it goes into", float64(s.Into), 0, float64(max(i-1, 0))},
		)
		if err != nil {
			return fmt.Errorf("on %s, the %w", sound.Bus(i).EnumNames()[i], err)
		}
	}
	return nil
}
