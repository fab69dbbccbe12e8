// Package roomfile is the file in which a dedicated server stores a room's world: the line "OGROOM" and its
// version, a line of JSON, and the shared snapshot in zstd.
package roomfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/net-plugin/internal/worldzip"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Extension ends the name of a room's file.
const Extension = ".ogroom"

const (
	magic   = "OGROOM "
	version = 1
)

// Room is what is stored of a room.
type Room struct {
	Name     string           `json:"name"`
	Identity session.Identity `json:"identity"` // of the game that wrote it
	Seating  session.Seating  `json:"seating"`
	Tick     uint64           `json:"tick"`
	Snapshot []byte           `json:"-"`
}

// Path returns a room's file in a folder. The checksum tells apart names that a file system would not.
func Path(dir, room string) string {
	return filepath.Join(dir, fmt.Sprintf("%s-%08x%s", room, crc32.ChecksumIEEE([]byte(room)), Extension))
}

// Write replaces a room's file. Whatever happens, the file is the old one or the new.
func Write(path string, r Room) error {
	header, err := json.Marshal(r)
	if err != nil {
		return err
	}
	file := fmt.Appendf(nil, "%s%d\n%s\n", magic, version, header)
	return atomicfile.WriteFile(path, worldzip.Append(file, r.Snapshot), 0o600)
}

// Read reads a room's file.
func Read(path string) (Room, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return Room{}, err
	}
	return decode(path, file)
}

func decode(path string, file []byte) (Room, error) {
	first, rest, _ := bytes.Cut(file, []byte("\n"))
	number, isRoom := bytes.CutPrefix(first, []byte(magic))
	if v, err := strconv.Atoi(string(number)); isRoom && err == nil && v > version {
		return Room{}, fault.New("room-file-version", "the room has format version %d, and this engine reads %d",
			v, version).
			At(path, 0).Fix("serve it with the newer engine that wrote it")
	}
	r, err := decodeBody(rest)
	if !isRoom {
		err = errors.New("it does not begin as one")
	}
	if err != nil {
		return Room{}, fault.New("room-file-corrupt", "this is not a whole room's file: %w", err).
			At(path, 0).Fix("put back a copy of it, or remove it to start the room afresh")
	}
	return r, nil
}

func decodeBody(body []byte) (r Room, err error) {
	header, packed, _ := bytes.Cut(body, []byte("\n"))
	if err := json.Unmarshal(header, &r); err != nil {
		return r, err
	}
	if r.Seating.Seats < 1 || r.Seating.Seats > protocol.MaxPeers {
		return r, fmt.Errorf("it has %d seats", r.Seating.Seats)
	}
	r.Snapshot, err = worldzip.Unpack(packed)
	return r, err
}
