// Package worldzip compresses shared snapshots with zstd, for the wire and for a room's file.
package worldzip

import (
	"errors"

	"github.com/klauspost/compress/zstd"
)

// maxSnapshot is the most that a snapshot may unpack to.
const maxSnapshot = 512 << 20

var (
	encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	decoder, _ = zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxSnapshot), zstd.WithDecoderConcurrency(1))
)

// Append appends a snapshot to a buffer, compressed.
func Append(buffer, snapshot []byte) []byte { return encoder.EncodeAll(snapshot, buffer) }

// Unpack returns the snapshot that Append wrote. An empty one is an error.
func Unpack(packed []byte) ([]byte, error) {
	snapshot, err := decoder.DecodeAll(packed, nil)
	if err == nil && len(snapshot) == 0 {
		err = errors.New("it has no world")
	}
	return snapshot, err
}
