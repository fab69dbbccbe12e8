package input

import (
	"encoding/binary"
	"iter"
	"math"
)

// MaxRecord is the most bytes in a record: what one player did in one tick, as peers exchange it. A
// record is a run of entries. An idle player's is empty, and holding still gives equal ones.
const MaxRecord = 16 << 10

// Entry is one part of a record: the state of an action that is not at rest, or a one-shot command.
type Entry struct {
	Index uint8 // of the action or the one-shot, in the order that the game declared them

	X, Y              float32
	Pressed, Released bool

	OneShot bool
	Data    []byte // of a one-shot
}

// An entry starts with these flags and its index. An action's x and y follow, or a one-shot's length and data.
const (
	flagPressed = 1 << iota
	flagReleased
	flagOneShot
)

// Append adds the entry to a record, unless it is an action at rest.
func (e Entry) Append(record []byte) []byte {
	if e.OneShot {
		record = binary.LittleEndian.AppendUint16(append(record, flagOneShot, e.Index), uint16(len(e.Data)))
		return append(record, e.Data...)
	}
	var flags byte
	if e.Pressed {
		flags |= flagPressed
	}
	if e.Released {
		flags |= flagReleased
	}
	if flags == 0 && e.X == 0 && e.Y == 0 {
		return record
	}
	record = binary.LittleEndian.AppendUint32(append(record, flags, e.Index), math.Float32bits(e.X))
	return binary.LittleEndian.AppendUint32(record, math.Float32bits(e.Y))
}

// Entries yields a record's entries, stopping at one that is malformed.
func Entries(record []byte) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for e, n := firstEntry(record); n > 0 && yield(e); e, n = firstEntry(record) {
			record = record[n:]
		}
	}
}

// firstEntry returns the entry that starts a record, and its length, which is 0 if there is none.
func firstEntry(record []byte) (Entry, int) {
	if len(record) < 4 || len(record) > MaxRecord {
		return Entry{}, 0
	}
	e := Entry{Index: record[1], Pressed: record[0]&flagPressed != 0, Released: record[0]&flagReleased != 0}
	if record[0] == flagOneShot {
		end := 4 + int(binary.LittleEndian.Uint16(record[2:]))
		if end > len(record) {
			return Entry{}, 0
		}
		e.OneShot = true
		e.Data = record[4:end]
		return e, end
	}
	if len(record) < 10 || record[0] > flagPressed|flagReleased {
		return Entry{}, 0
	}
	e.X = math.Float32frombits(binary.LittleEndian.Uint32(record[2:]))
	e.Y = math.Float32frombits(binary.LittleEndian.Uint32(record[6:]))
	if sum := float64(e.X) + float64(e.Y); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return Entry{}, 0
	}
	return e, 10
}

// Predict returns the record to assume for the tick after this one: what was held stays held, and
// presses, releases and one-shots do not repeat.
func Predict(record []byte) []byte {
	var next []byte
	for e := range Entries(record) {
		if !e.OneShot {
			next = Entry{Index: e.Index, X: e.X, Y: e.Y}.Append(next)
		}
	}
	return next
}
