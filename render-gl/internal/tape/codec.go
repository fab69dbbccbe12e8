package tape

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gowebpki/jcs"
	"github.com/klauspost/compress/gzip"
)

// A file is the magic; the version and two lengths, as little-endian uint32; JSON; blobs.
const (
	magic       = "RHITAPE"
	prefixBytes = len(magic) + 12
)

type document struct {
	Header    Header       `json:"header"`
	Bootstrap []Bootstrap  `json:"bootstrap"`
	Events    []Event      `json:"events"`
	Blobs     []storedBlob `json:"blobs"`
}

type storedBlob struct {
	Hash        string      `json:"hash"`
	Offset      float64     `json:"offset"`
	Length      float64     `json:"length"`
	Compression Compression `json:"compression"`
	Digest      string      `json:"digest"` // of the stored bytes
}

// Encode returns the file for a valid tape. Equal tapes give equal bytes.
func Encode(t *Tape, compression Compression) ([]byte, error) {
	if err := t.validate(); err != nil {
		return nil, err
	}
	doc := document{t.Header, append([]Bootstrap{}, t.Bootstrap...), append([]Event{}, t.Events...), []storedBlob{}}
	var payload bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // fails only for an unknown level
	for _, blob := range t.Blobs {
		start := payload.Len()
		if compression == Gzip {
			zipper.Reset(&payload)
			_, err := zipper.Write(blob.Bytes)
			err = errors.Join(err, zipper.Close())
			if err != nil {
				return nil, err
			}
		} else {
			payload.Write(blob.Bytes)
		}
		stored := payload.Bytes()[start:]
		doc.Blobs = append(doc.Blobs, storedBlob{
			blob.Hash, float64(start), float64(len(stored)), compression, Digest(stored),
		})
	}
	text, err := json.Marshal(doc)
	if err == nil {
		text, err = jcs.Transform(text)
	}
	if err != nil {
		return nil, Invalid.At("validate", "the tape has no canonical JSON: %v", err)
	}
	prefix := []byte(magic)
	for _, n := range []int{Version, len(text), payload.Len()} {
		prefix = binary.LittleEndian.AppendUint32(prefix, uint32(n))
	}
	return slices.Concat(prefix, text, payload.Bytes()), nil
}

// Decode reads and validates a file. Its error is an [*Error]. Uncompressed blobs share its memory.
func Decode(file []byte) (*Tape, error) {
	text, payload, err := split(file)
	if err != nil {
		return nil, err
	}
	var doc document
	if err := json.Unmarshal(text, &doc); err != nil {
		if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType {
			return nil, Invalid.At("validate", "%v", err)
		}
		return nil, Invalid.At("decode", "its JSON is broken: %v", err)
	}
	if doc.Header.FormatVersion != Version || doc.Events == nil || doc.Blobs == nil {
		return nil, Invalid.At("validate", "its JSON lacks a version 7 header, events or blobs")
	}
	t := &Tape{Header: doc.Header, Bootstrap: doc.Bootstrap, Events: doc.Events}
	room := MaxBytes
	for _, stored := range doc.Blobs {
		blob, err := stored.load(payload, room)
		if err != nil {
			return nil, err
		}
		room -= len(blob.Bytes)
		t.Blobs = append(t.Blobs, blob)
	}
	t.Header.BlobCount = len(t.Blobs)
	if err := t.validate(); err != nil {
		return nil, err
	}
	return t, nil
}

func split(file []byte) (text, payload []byte, err error) {
	unsupported := func(found float64) error {
		return VersionUnsupported.With(Detail{FoundVersion: &found, ExpectedVersion: Version})
	}
	if bytes.HasPrefix(file, []byte("{")) { // versions before 7 were plain JSON
		if found := peek[struct{ FormatVersion *float64 }](file).FormatVersion; found != nil && *found != Version {
			return nil, nil, unsupported(*found)
		}
	}
	if len(file) < prefixBytes {
		return nil, nil, Invalid.At("decode", "the file ends after %d bytes, inside its header", len(file))
	}
	if !bytes.HasPrefix(file, []byte(magic)) {
		return nil, nil, Invalid.At("decode", "the file does not start with %s", magic)
	}
	word := func(i int) int { return int(binary.LittleEndian.Uint32(file[len(magic)+4*i:])) }
	if word(0) != Version {
		return nil, nil, unsupported(float64(word(0)))
	}
	if size := prefixBytes + word(1) + word(2); size != len(file) {
		return nil, nil, Invalid.At("decode", "the file has %d bytes, and its header says %d", len(file), size)
	}
	return file[prefixBytes:][:word(1)], file[prefixBytes+word(1):], nil
}

func (s storedBlob) load(payload []byte, room int) (Blob, error) {
	whole := func(n float64) bool { return n >= 0 && n == math.Trunc(n) }
	if !whole(s.Offset) || !whole(s.Length) || s.Offset+s.Length > float64(len(payload)) {
		return Blob{}, Invalid.At("validate", "blob %s lies outside the file", s.Hash)
	}
	data := payload[int(s.Offset):][:int(s.Length)]
	if len(data) > room {
		return Blob{}, Invalid.At("decode", "blob %s: %v", s.Hash, errTooLarge)
	}
	if Digest(data) != s.Digest {
		return Blob{}, Invalid.At("validate", "blob %s does not match its digest", s.Hash)
	}
	if s.Compression != Gzip {
		return Blob{s.Hash, data, None}, nil
	}
	data, err := inflate(data, room)
	if err != nil {
		return Blob{}, Invalid.At("decode", "blob %s: %v", s.Hash, err)
	}
	return Blob{s.Hash, data, Gzip}, nil
}

var errTooLarge = fmt.Errorf("the blobs inflate past the limit of %d MiB", MaxBytes>>20)

// inflate believes gzip's trailer about the size, so that a bomb is refused before
// any of it is inflated, and holds the stream to that size.
func inflate(data []byte, room int) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size := int64(binary.LittleEndian.Uint32(data[len(data)-4:]))
	if size > int64(room) {
		return nil, errTooLarge
	}
	raw, err := io.ReadAll(io.LimitReader(r, size+1))
	if err == nil && int64(len(raw)) > size {
		err = fmt.Errorf("it inflates past its own stated size, %d bytes", size)
	}
	return raw, err
}
