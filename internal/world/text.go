package world

import (
	"encoding/binary"
	"path"
	"strings"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxText is the longest text, in bytes.
const maxText = 1 << 20

// Source is a [World] or a [View]: what text, lists and asset paths are read from.
type Source interface {
	// Name returns an entity's name, or "".
	Name(e Entity) string
	// AssetPath returns the path that an asset's id was made from, or "".
	AssetPath(id uint64) string

	memory() []byte
	text(t Text) string
}

// Store is a [World], or something that embeds one, such as a [Driver] or a game's Tick.
type Store interface {
	Source
	// Text stores a string.
	Text(s string) Text

	world() *World
}

func (w *World) memory() []byte     { return w.mem }
func (w *World) world() *World      { return w }
func (w *World) text(t Text) string { return w.texts.index[uint64(t)].text }

// Text is a string in the world, held as a hash of its bytes. It is immutable, so it may be copied
// freely, and equal strings are equal Texts. The zero value is "". The world keeps the bytes for as
// long as a component, resource or event holds the Text.
type Text uint64

// TextOf returns the Text of a string without storing it, for comparing.
func TextOf(s string) Text {
	if s == "" {
		return 0
	}
	return Text(xxh3.HashString(s))
}

// In returns the string.
func (t Text) In(s Source) string { return s.text(t) }

// Is reports whether the text is s.
func (t Text) Is(s string) bool { return t == TextOf(s) }

// Text stores a string, which it copies. A Text made before the world is formatted lasts for ever.
func (w *World) Text(s string) Text { return w.intern(s, w.hdr == nil) }

// TextBytes is Text for bytes, such as those of strconv.AppendInt.
func (w *World) TextBytes(b []byte) Text { return w.Text(unsafe.String(unsafe.SliceData(b), len(b))) }

func (w *World) intern(s string, pin bool) Text {
	if len(s) > maxText {
		panic(fault.New("world-text", "a text is %d bytes; the limit is %d", len(s), maxText).Fix("shorten it"))
	}
	t := TextOf(s)
	if t != 0 {
		w.mustBeAlone()
		w.texts.add(&w.region, uint64(t), s, pin)
	}
	return t
}

// Asset returns the id of an asset, the same as asset.IDOf does, and records its path in a table that goes
// with every view and snapshot but is not hashed. It reads no file, and may be called before the world is
// formatted. A field holds such an id if its type is a uint64 with a method AssetKind() string.
func (w *World) Asset(name string) uint64 {
	if name == "" {
		return 0
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	id := uint64(TextOf(name))
	w.mustBeAlone()
	w.assets.add(&w.region, id, name, true)
	return id
}

// WatchAssets has the world call seen with each asset path as it learns of it, perhaps more than once.
func (w Driver) WatchAssets(seen func(path string)) { w.assets.seen = seen }

// AssetPath returns the path that an id was made from, or "".
func (w *World) AssetPath(id uint64) string { return w.assets.index[id].text }

// A dictionary indexes a log of strings in the region. An entry of a log is an id of 8 bytes, a length
// of 4, and the string.
type dictionary struct {
	log     *vector // nil until the region is known to be formatted
	epoch   uint64
	indexed uint64 // bytes of the log
	index   map[uint64]definition
	pinned  []uint64 // put back whenever the log starts again
	seen    func(string)
	chunk   []byte // strings are cut from chunks, so that a changing score does not allocate every tick
}

type definition struct {
	text   string
	pinned bool
}

const entryHeader = 12

// entries yields the entries of a log, stopping at one that is cut short.
func entries(log []byte) func(yield func(id uint64, text []byte) bool) {
	return func(yield func(uint64, []byte) bool) {
		for log := log; len(log) >= entryHeader; {
			end := entryHeader + int(binary.LittleEndian.Uint32(log[8:]))
			if end > len(log) || !yield(binary.LittleEndian.Uint64(log), log[entryHeader:end]) {
				return
			}
			log = log[end:]
		}
	}
}

func putEntry(dst []byte, id uint64, s string) {
	binary.LittleEndian.PutUint64(dst, id)
	binary.LittleEndian.PutUint32(dst[8:], uint32(len(s)))
	copy(dst[entryHeader:], s)
}

// sync indexes what another process added to the log.
func (d *dictionary) sync(r *region, log *vector) {
	if d.log != log || d.epoch != r.hdr.logEpoch {
		old := d.index
		d.log = log
		d.epoch = r.hdr.logEpoch
		d.indexed = 0
		d.index = make(map[uint64]definition, len(d.pinned))
		d.sync(r, log)
		pinned := d.pinned
		d.pinned = d.pinned[:0]
		for _, id := range pinned {
			d.add(r, id, old[id].text, true)
		}
	}
	for id, text := range entries(r.bytes(*log)[d.indexed:]) {
		d.index[id] = definition{text: d.keep(unsafe.String(unsafe.SliceData(text), len(text)))}
	}
	d.indexed = log.len
}

func (d *dictionary) add(r *region, id uint64, s string, pin bool) {
	def, known := d.index[id]
	if known && (def.pinned || !pin) {
		return
	}
	if !known {
		def.text = d.keep(s)
		if d.log != nil {
			putEntry(r.extend(Local, d.log, uint64(entryHeader+len(s))), id, s)
			d.indexed = d.log.len
		}
	}
	def.pinned = pin
	if pin {
		d.pinned = append(d.pinned, id)
	}
	if d.index == nil {
		d.index = map[uint64]definition{}
	}
	d.index[id] = def
}

// keep returns a copy of s.
func (d *dictionary) keep(s string) string {
	if len(s) > cap(d.chunk)-len(d.chunk) {
		d.chunk = make([]byte, 0, max(len(s), 16<<10))
	}
	start := len(d.chunk)
	d.chunk = append(d.chunk, s...)
	kept := unsafe.String(unsafe.SliceData(d.chunk[start:]), len(s))
	if d.seen != nil {
		d.seen(kept)
	}
	return kept
}
