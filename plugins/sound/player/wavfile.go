package player

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	frameBytes   = 2 * 2
	maxWAVFrames = 6 * 60 * 60 * mixer.Rate // sizes in a WAV file have 32 bits
)

// draftExt marks a recording in progress, which replaces an earlier file only when it is whole.
const draftExt = ".part"

// wavFile is a recording in progress. Its header is rewritten after its samples,
// so that the draft is a valid file whenever the process dies.
type wavFile struct {
	*os.File
	path    string // that it will have
	resumed bool   // an earlier process of this run began it
	frames  int64  // in the file
	pending []byte // not yet in the file
	err     error  // the first failure; nothing is written after it
}

func openWAV(path string, resume bool) (*wavFile, error) {
	w := &wavFile{resumed: resume}
	if err := w.open(path); err != nil {
		return nil, unwritable(path, err)
	}
	return w, nil
}

func (w *wavFile) open(path string) (err error) {
	w.path, err = filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	flags := os.O_RDWR | os.O_CREATE
	if !w.resumed {
		flags |= os.O_TRUNC
	}
	w.File, err = os.OpenFile(w.path+draftExt, flags, 0o666)
	if err != nil {
		return err
	}
	size, err := w.Seek(0, io.SeekEnd)
	w.frames = max(size-soundfile.WAVHeaderSize, 0) / frameBytes
	w.err = err
	w.flush()
	if w.err != nil && w.frames == 0 {
		return errors.Join(w.err, w.Close(), os.Remove(w.Name()))
	}
	return w.err
}

func (w *wavFile) write(samples []float32) {
	w.pending = soundfile.AppendPCM16(w.pending, samples)
	if len(w.pending) >= 1<<18 {
		w.flush()
	}
}

// fillTo adds silence for the time in which no process was recording.
func (w *wavFile) fillTo(frames int64) {
	w.resumed = false
	if w.err == nil && frames > w.frames {
		w.frames = min(frames, maxWAVFrames)
		w.err = w.Truncate(soundfile.WAVHeaderSize + w.frames*frameBytes)
	}
}

func (w *wavFile) flush() {
	samples := w.pending
	w.pending = w.pending[:0]
	frames := w.frames + int64(len(samples))/frameBytes
	if w.err == nil && frames > maxWAVFrames {
		w.err = errors.New("it is full, at 6 hours")
	}
	if w.err == nil {
		_, w.err = w.WriteAt(samples, soundfile.WAVHeaderSize+w.frames*frameBytes)
	}
	if w.err == nil {
		w.frames = frames
		_, w.err = w.WriteAt(soundfile.AppendWAVHeader(nil, mixer.Rate, 2, frames), 0)
	}
}

// finish puts the file in its place and returns its SHA-256. A draft that fell short stays where it is.
func (w *wavFile) finish() (string, error) {
	w.flush()
	sum := sha256.New()
	_, err := io.Copy(sum, io.NewSectionReader(w, 0, soundfile.WAVHeaderSize+w.frames*frameBytes))
	if err := errors.Join(w.err, err, w.Close()); err != nil {
		return "", unwritable(w.Name(), err)
	}
	if err := os.Rename(w.Name(), w.path); err != nil {
		return "", unwritable(w.path, err)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), nil
}

func unwritable(path string, err error) error {
	return fault.New("audio-write", "the recording cannot be written: %w", err).At(path, 0).
		Fix("choose a writable place with room")
}
