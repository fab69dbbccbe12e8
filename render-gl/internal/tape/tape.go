// Package tape reads, writes and explains frame tapes: one frame's GPU calls, with
// every resource that they need, in the .rhitape format, version 7. It needs no
// GPU and no cgo. Package devicetape records and replays them.
package tape

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
)

// Version is the one format version that is read and written.
const Version = 7

// MaxBytes bounds a tape's file, and also all its blobs together once inflated.
const MaxBytes = 1 << 30

// Tape is one recorded frame.
type Tape struct {
	Header    Header
	Bootstrap []Bootstrap // resources older than the frame, dependencies first
	Events    []Event
	Blobs     []Blob
}

// Header describes a tape.
type Header struct {
	FormatVersion int                        `json:"formatVersion"`
	Caps          map[string]json.RawMessage `json:"rhiCaps"` // JSON scalars; replay needs all that are true
	EventCount    int                        `json:"eventCount"`
	BlobCount     int                        `json:"blobCount"`
}

// Bootstrap is a resource as it stood when the frame began.
type Bootstrap struct {
	ID          string       `json:"handleId"`
	Kind        ResourceKind `json:"kind"`
	Create      Event        `json:"create"`
	InitialData []Slice      `json:"initialData"`
}

// Slice is a run of bytes in a blob.
type Slice struct {
	Hash   string `json:"hash"`
	Offset int    `json:"byteOffset"`
	Length int    `json:"byteLength"`
}

// Compression is how a blob is stored.
type Compression string

// Compressions.
const (
	None Compression = "none"
	Gzip Compression = "gzip"
)

// Blob is bulk data that events refer to by its hash, which is an opaque key.
type Blob struct {
	Hash        string
	Bytes       []byte
	Compression Compression
}

// Digest names bytes by their SHA-256.
func Digest(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }
