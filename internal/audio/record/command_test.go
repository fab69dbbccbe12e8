package record

import (
	"math"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/sound"
)

func FuzzCommands(f *testing.F) {
	desk := NewDesk()
	f.Add(AppendVoice(nil, &sound.Voice{ID: 7, Pitch: 1, Gain: Constant(1), Loop: true, Priority: -3}, "a.wav"))
	f.Add(AppendDesk(nil, &desk))
	f.Add(AppendBuses(nil, new(NewBuses())))
	f.Fuzz(func(t *testing.T, data []byte) {
		if b, err := ParseBuses(data); err == nil && b.Settings[3].Into >= 3 {
			t.Error("a bus goes into itself, or a later one")
		}
		if v, path, err := ParseVoice(data); err == nil {
			again, samePath, _ := ParseVoice(AppendVoice(nil, &v, path))
			if again.ID != v.ID || again.Gain != v.Gain || again.Loop != v.Loop || samePath != path {
				t.Errorf("%+v came back as %+v", v, again)
			}
		}
		if d, err := ParseDesk(data); err == nil && BarPosition(d.Transport, 1) == "" {
			t.Error("no position")
		}
	})
}

func TestCommandsRefuseWhatAMixerCannotUse(t *testing.T) {
	for field, v := range map[string]sound.Voice{
		"pitch": {},
		"bus":   {Pitch: 1, Bus: MaxBuses},
		"gain":  {Pitch: 1, Gain: Constant(float32(math.NaN()))},
	} {
		_, _, err := ParseVoice(AppendVoice(nil, &v, "a.wav"))
		if err == nil || !strings.HasPrefix(err.Error(), field) {
			t.Errorf("a bad %s: %v", field, err)
		}
	}
}

func TestTransportPosition(t *testing.T) {
	waltz := sound.Transport{Since: 1, BPM: 120, BeatsPerBar: 3, State: sound.TransportStarted}
	if got := BarPosition(waltz, 3.3125); got != "1:1:2.5" { // 4.625 beats
		t.Errorf("got %s", got)
	}
}
