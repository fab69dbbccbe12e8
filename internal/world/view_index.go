package world

import (
	"bytes"
	"slices"
	"sync"
)

// A logIndex finds the strings in a view's log of text or of asset paths. It is made at its first use, and
// serves the view's next image too if that has the same log.
type logIndex struct {
	log     []byte
	once    sync.Once
	indexed []byte // a copy of the log that byID was made from
	byID    map[uint64]string
}

func (x *logIndex) reset(log []byte) {
	x.log = log
	x.once = sync.Once{}
}

func (x *logIndex) strings() map[uint64]string {
	x.once.Do(x.update)
	return x.byID
}

func (x *logIndex) update() {
	if bytes.Equal(x.log, x.indexed) {
		return
	}
	x.indexed = append(x.indexed[:0], x.log...)
	x.byID = map[uint64]string{}
	for id, text := range entries(x.indexed) {
		x.byID[id] = string(text)
	}
}

// A nameIndex finds a view's entities by their names. It is made at its first use.
type nameIndex struct {
	once     sync.Once
	entities map[Text]Entity
}

func (x *nameIndex) find(v *View, name Text) Entity {
	x.once.Do(func() {
		x.entities = map[Text]Entity{}
		for _, t := range slices.Backward(v.tables) { // so that the first of several is left
			for row, name := range slices.Backward(v.names(t)) {
				x.entities[name] = t.Entities[row]
			}
		}
	})
	return x.entities[name]
}
