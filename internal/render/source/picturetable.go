package source

import (
	"image"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// pictureKey is a file, and the colour that is transparent in it.
type pictureKey struct {
	id    asset.Image
	clear [4]uint8 // unless its alpha is 0
}

// pictureEntry is all that is known of one picture. Its first three fields are read without a lock.
type pictureEntry struct {
	pictureKey
	size    atomic.Uint32  // the width above the height, or 0; it outlives the pixels
	used    atomic.Uint64  // the last frame for which picture was brought up to date
	picture *frame.Picture // nil when it is not in memory

	live    bool         // the picture is a video's or a camera's, and has no file
	loaded  *image.NRGBA // before a colour key was applied
	failure string       // what was last reported
}

// pictureTable is a hash table whose look-ups take no lock, since every sprite on every core makes one.
// Ids are hashes already. Only one goroutine at a time may add to it.
type pictureTable struct {
	slots atomic.Pointer[[]atomic.Pointer[pictureEntry]]
	all   []*pictureEntry
}

func (t *pictureTable) find(key pictureKey) *pictureEntry {
	slots := *t.slots.Load()
	for at := uint64(key.id); ; at++ {
		e := slots[at&uint64(len(slots)-1)].Load()
		if e == nil || e.id == key.id && e.clear == key.clear {
			return e
		}
	}
}

func (t *pictureTable) findOrAdd(key pictureKey) *pictureEntry {
	if e := t.find(key); e != nil {
		return e
	}
	e := &pictureEntry{pictureKey: key}
	t.all = append(t.all, e)
	if slots := *t.slots.Load(); 4*len(t.all) <= len(slots) {
		insert(slots, e)
	} else {
		t.resize(2 * len(slots))
	}
	return e
}

// resize gives the table a number of slots that is a power of two.
func (t *pictureTable) resize(size int) {
	slots := make([]atomic.Pointer[pictureEntry], size)
	for _, e := range t.all {
		insert(slots, e)
	}
	t.slots.Store(&slots)
}

func insert(slots []atomic.Pointer[pictureEntry], e *pictureEntry) {
	for at := uint64(e.id); !slots[at&uint64(len(slots)-1)].CompareAndSwap(nil, e); {
		at++
	}
}
