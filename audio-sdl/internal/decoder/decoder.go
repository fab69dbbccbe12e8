// Package decoder decodes sound files with SDL2_mixer, in a helper process.
//
// SDL2_mixer decodes only to the format of a device that it has open. The helper
// opens a dummy one at each file's own rate, which leaves resampling to our
// mixer and works where there is no sound card. And a decoder that crashes or
// hangs on a bad file costs that one sound.
package decoder

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/sound"
)

// Command is the argument with which a program must call [Serve].
const Command = "decode"

const deadline = time.Minute // for one file

type request struct {
	File           []byte
	Rate, Channels int
}

type reply struct {
	Samples  []byte // float32
	Channels int
	Error    string
}

// Decoder starts helpers as it needs them, one for each concurrent call, and
// keeps them for the next. A helper ends when this process does.
type Decoder struct {
	mu   sync.Mutex
	idle []*helper
}

type helper struct {
	cmd      *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
}

// Decode returns the interleaved samples of a file at its own rate, in its own channels if SDL can have that many.
func (d *Decoder) Decode(
	ctx context.Context, file []byte, info sound.Info,
) (samples []float32, channels int, err error) {
	h, err := d.take()
	if err != nil {
		return nil, 0, fmt.Errorf("start the decoder: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	spare := context.AfterFunc(ctx, h.end)

	var r reply
	err = h.requests.Encode(request{file, info.Rate, info.Channels})
	if err == nil {
		err = h.replies.Decode(&r)
	}
	if !spare() {
		return nil, 0, ctx.Err()
	}
	if err != nil {
		h.end()
		return nil, 0, fmt.Errorf("the decoder stopped: %w", err)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.idle = append(d.idle, h)
	if r.Error != "" {
		return nil, 0, errors.New(r.Error)
	}
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(r.Samples))), len(r.Samples)/4), r.Channels, nil
}

// Close ends the helpers that are idle.
func (d *Decoder) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, h := range d.idle {
		h.end()
	}
	d.idle = nil
}

func (d *Decoder) take() (*helper, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if last := len(d.idle) - 1; last >= 0 {
		h := d.idle[last]
		d.idle = d.idle[:last]
		return h, nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, Command)
	cmd.Env = append(os.Environ(), "SDL_AUDIODRIVER=dummy", "SDL_NO_SIGNAL_HANDLERS=1")
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &helper{cmd, gob.NewEncoder(in), gob.NewDecoder(out)}, cmd.Start()
}

func (h *helper) end() {
	_ = h.cmd.Process.Kill() // it may have died already
	_ = h.cmd.Wait()         // which reports only that it was killed
}
