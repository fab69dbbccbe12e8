package decoder

import (
	"encoding/gob"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"unsafe"

	"github.com/veandco/go-sdl2/mix"
	"github.com/veandco/go-sdl2/sdl"
)

// Serve is the helper process. It answers requests until its input closes,
// even if that happens in the middle of a file.
func Serve() {
	// These reach the whole process group, and a WAV file may still need its last sounds.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	requests := make(chan request)
	go func() {
		s := server{replies: gob.NewEncoder(os.Stdout)}
		for r := range requests {
			s.answer(r)
		}
	}()
	for in := gob.NewDecoder(os.Stdin); ; {
		var r request
		if in.Decode(&r) != nil {
			return
		}
		requests <- r
	}
}

type format struct{ rate, channels int }

type server struct {
	replies *gob.Encoder
	open    format // of the dummy device
}

// mixChunk is the start of the C struct Mix_Chunk, whose fields the binding hides.
type mixChunk struct {
	allocated int32
	samples   *byte
	size      uint32
}

func (s *server) answer(r request) {
	chunk, err := s.load(r)
	if err != nil && r.Channels > 2 { // before version 2.26, SDL knows only some numbers of channels
		r.Channels = 2
		chunk, err = s.load(r)
	}
	answer := reply{Channels: r.Channels}
	if err != nil {
		answer.Error = err.Error()
	} else {
		defer chunk.Free()
		raw := (*mixChunk)(unsafe.Pointer(chunk))
		answer.Samples = unsafe.Slice(raw.samples, raw.size)
	}
	_ = s.replies.Encode(answer) // it fails only when the plugin has gone, and then the input closes too
}

func (s *server) load(r request) (*mix.Chunk, error) {
	if want := (format{r.Rate, r.Channels}); s.open != want {
		mix.CloseAudio()
		s.open = format{}
		if err := mix.OpenAudioDevice(r.Rate, sdl.AUDIO_F32SYS, r.Channels, 256, "", 0); err != nil {
			return nil, err
		}
		s.open = want
	}
	source, err := sdl.RWFromMem(r.File)
	if err != nil {
		return nil, err
	}
	defer runtime.KeepAlive(r.File)
	return mix.LoadWAVRW(source, true)
}
