// Package savefile is the format of a saved world: a line that names the format and its version, then a zip archive.
// In version 1 the line was followed by the snapshot alone, in gzip. The checksums of either catch damage.
package savefile

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	firstLine = "ogkernel save %d\n"
	version   = 2

	maxAbout  = 16 << 20 // bytes, unpacked
	maxAssets = 1 << 30  // bytes, as many as the kernel holds
)

// The entries of the archive. Assets are numbered, in the order of their paths in the about entry.
const (
	entryAbout     = "about.json"
	entryWorld     = "world"
	entryTunables  = "tunables.json"
	entryAsset     = "assets/"
	entryThumbnail = "thumbnail.png"
)

// Save is all that a file holds.
type Save struct {
	About
	Snapshot []byte
	Tunables Tunables
	Assets   map[string][]byte // that the game published, by path
}

// About is what can be read of a save without its world.
type About struct {
	Version int    `json:"-"`
	Game    string `json:"game"` // unknown in version 1
	Label
}

// Label is how a menu tells a save from the others.
type Label struct {
	Title   string  `json:"title,omitempty"`
	UnixMs  int64   `json:"unixMs,omitempty"`  // when it was saved
	Seconds float64 `json:"seconds,omitempty"` // of game time
}

type aboutEntry struct {
	About
	Assets []string `json:"assets"`
}

// Encode returns the file of a save.
func Encode(save *Save) ([]byte, error) {
	paths := slices.Sorted(maps.Keys(save.Assets))
	about, aboutErr := json.Marshal(aboutEntry{save.About, paths})
	tunables, tunablesErr := json.Marshal(save.Tunables)
	errs := []error{aboutErr, tunablesErr}

	file, archive := newArchive()
	var packer *flate.Writer
	archive.RegisterCompressor(zip.Deflate, func(to io.Writer) (_ io.WriteCloser, err error) {
		if packer == nil {
			packer, err = flate.NewWriter(to, flate.BestSpeed) // a save is made within a tick
		} else {
			packer.Reset(to)
		}
		return packer, err
	})
	add := func(name string, data []byte) {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = entry.Write(data)
		}
		errs = append(errs, err)
	}
	add(entryAbout, about)
	add(entryWorld, save.Snapshot)
	add(entryTunables, tunables)
	for i, path := range paths {
		add(entryAsset+strconv.Itoa(i), save.Assets[path])
	}
	err := errors.Join(append(errs, archive.Close())...)
	return file.Bytes(), err
}

func newArchive() (*bytes.Buffer, *zip.Writer) {
	file := bytes.NewBuffer(fmt.Appendf(nil, firstLine, version))
	archive := zip.NewWriter(file)
	archive.SetOffset(int64(file.Len()))
	return file, archive
}

// Decode returns the save in a file. Its snapshot is validated, and may be at most limit bytes.
func Decode(file []byte, limit int) (*Save, error) {
	found, body, err := versionOf(file)
	if err != nil {
		return nil, err
	}
	save := &Save{About: About{Version: found}}
	if found == 1 {
		save.Snapshot, err = gunzip(body, limit)
	} else {
		err = unzip(file, limit, save)
	}
	if errors.Is(err, errWorldTooLarge) {
		return nil, fault.New("world-full", "the save is larger than the world's %d KiB", limit>>10).
			Fix("raise game.memory_mb in the manifest")
	}
	if err != nil {
		return nil, damaged(err)
	}
	if err := world.Validate(save.Snapshot); err != nil {
		return nil, err
	}
	return save, nil
}

func versionOf(file []byte) (found int, body []byte, err error) {
	line, body, _ := bytes.Cut(file, []byte("\n"))
	if _, err := fmt.Sscanf(fmt.Sprintf("%.40s\n", line), firstLine, &found); err != nil || found < 1 {
		return 0, nil, fault.New("save-corrupt", "this is not a save").Fix("use another copy")
	}
	if found > version {
		return 0, nil, fault.New("save-version", "the save has format %d, and this engine reads up to %d",
			found, version).
			Fix("use the game that wrote it, or a newer one")
	}
	return found, body, nil
}

func damaged(err error) error {
	return fault.New("save-corrupt", "the save is damaged or cut short: %w", err).Fix("use another copy")
}

var (
	errWorldTooLarge = errors.New("its world is too large")
	errTooLarge      = errors.New("a part of it is too large")
)

func gunzip(body []byte, limit int) ([]byte, error) {
	packed, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	snapshot, err := io.ReadAll(io.LimitReader(packed, int64(limit)+1))
	if len(snapshot) > limit {
		return nil, errWorldTooLarge
	}
	return snapshot, err
}

func unzip(file []byte, limit int, save *Save) error {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return err
	}
	about := aboutEntry{About: save.About}
	if err := readJSON(archive, entryAbout, maxAbout, &about); err != nil {
		return err
	}
	save.About = about.About
	save.Snapshot, err = read(archive, entryWorld, limit)
	if errors.Is(err, errTooLarge) {
		return errWorldTooLarge
	}
	if err != nil {
		return err
	}
	save.Assets = map[string][]byte{}
	room := maxAssets
	for i, path := range about.Assets {
		data, err := read(archive, entryAsset+strconv.Itoa(i), room)
		if err != nil {
			return err
		}
		save.Assets[path] = data
		room -= len(data)
	}
	return readJSON(archive, entryTunables, max(limit, maxAbout), &save.Tunables)
}

// read returns an entry of at most limit bytes. The archive holds an entry to the size that it states.
func read(archive *zip.Reader, name string, limit int) ([]byte, error) {
	entry, err := archive.Open(name)
	if err != nil {
		return nil, err
	}
	defer entry.Close()
	info, err := entry.Stat()
	if err != nil {
		return nil, err
	}
	if uint64(info.Size()) > uint64(limit) {
		return nil, errTooLarge
	}
	return io.ReadAll(entry)
}

func readJSON(archive *zip.Reader, name string, limit int, into any) error {
	data, err := read(archive, name, limit)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
