// Package device plays samples on the system's default output through SDL2.
package device

import (
	"errors"
	"time"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/sound/mixer"
)

const (
	frameBytes   = 2 * 4
	bufferFrames = 512 // what SDL hands to the system at a time
	stallLimit   = time.Second
)

// Device is an open output.
type Device struct {
	id    sdl.AudioDeviceID
	ahead int // frames to keep queued
}

// Open opens the default output, to be kept about so far ahead of what is heard.
func Open(latency time.Duration) (*Device, error) {
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	// Starting the subsystem afresh is what finds a device that has just appeared.
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		return nil, err
	}
	want := sdl.AudioSpec{Freq: mixer.Rate, Format: sdl.AUDIO_F32SYS, Channels: 2, Samples: bufferFrames}
	id, err := sdl.OpenAudioDevice("", false, &want, nil, 0)
	if err != nil {
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
		return nil, err
	}
	sdl.PauseAudioDevice(id, false)
	return &Device{id, max(int(latency.Seconds()*mixer.Rate), bufferFrames)}, nil
}

// Write queues stereo samples, then waits until the device needs more.
func (d *Device) Write(samples []float32) error {
	if err := sdl.QueueAudio(d.id, unsafe.Slice((*byte)(unsafe.Pointer(&samples[0])), 4*len(samples))); err != nil {
		return err
	}
	for start := time.Now(); ; {
		excess := int(sdl.GetQueuedAudioSize(d.id))/frameBytes - d.ahead
		switch {
		case sdl.GetAudioDeviceStatus(d.id) == sdl.AUDIO_STOPPED:
			return errors.New("it was unplugged")
		case excess <= 0:
			return nil
		case time.Since(start) > stallLimit:
			return errors.New("it stopped taking samples")
		}
		time.Sleep(time.Duration(max(excess, bufferFrames/2)) * time.Second / mixer.Rate)
	}
}

// Close releases the output.
func (d *Device) Close() {
	sdl.CloseAudioDevice(d.id)
	sdl.QuitSubSystem(sdl.INIT_AUDIO)
}
