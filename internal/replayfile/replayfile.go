// Package replayfile is the wrapping of a replay: "OGREPLAY", a little-endian uint32 version, then gzipped JSON.
package replayfile

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	magic   = "OGREPLAY"
	version = 1
	// maxText is the most bytes that a replay may inflate to.
	maxText = 512 << 20
)

// NewWriter starts a replay in a buffer, and returns where its JSON goes. Close it at the end.
func NewWriter(file *bytes.Buffer) io.WriteCloser {
	file.Write(binary.LittleEndian.AppendUint32([]byte(magic), version))
	return gzip.NewWriter(file)
}

// Unmarshal decodes the JSON in the contents of the file of a name.
func Unmarshal(name string, file []byte, into any) error {
	body, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok || len(body) < 4 {
		return fault.New("replay-invalid", "this is not a replay").At(name, 0).Fix("name a file that --record wrote")
	}
	if v := binary.LittleEndian.Uint32(body); v != version {
		return fault.New("replay-version", "the replay has format version %d, and this engine reads %d", v, version).
			At(name, 0).Fix("play it with the newer engine that wrote it")
	}
	text, err := inflate(body[4:])
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fault.New("replay-truncated", "the replay is cut off").At(name, 0).Fix("copy the whole file again")
	}
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		return Corrupt(name, err)
	}
	return nil
}

// Corrupt returns the error of a replay whose contents make no sense.
func Corrupt(name string, cause error) error {
	return fault.New("replay-corrupt", "the replay is corrupt: %w", cause).
		At(name, 0).Fix("copy it again, as binary, or record it again")
}

func inflate(body []byte) ([]byte, error) {
	zip, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(zip, maxText+1))
	if len(text) > maxText {
		return nil, errors.New("it inflates past 512 MiB")
	}
	return text, err
}
