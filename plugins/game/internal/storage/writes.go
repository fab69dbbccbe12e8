package storage

import "sync/atomic"

// Writes joins the parts of a game that write a player's data to the run that they are in. A game has one, which
// they get as a module.
type Writes struct {
	// Warn logs an error. Post has an edit applied before the next tick. Both work from any goroutine.
	Warn func(err error)
	Post func(edit string, data []byte)

	flushes []func(last bool)
	failed  atomic.Bool
}

// OnFlush adds a function that is called after each batch of confirmed effects, and a last time when the run ends.
func (w *Writes) OnFlush(flush func(last bool)) { w.flushes = append(w.flushes, flush) }

// Flush has everything that is waiting written.
func (w *Writes) Flush(last bool) {
	for _, flush := range w.flushes {
		flush(last)
	}
}

// Fail logs that something was not written, and fails the run. Nil is ignored.
func (w *Writes) Fail(err error) {
	if err != nil {
		w.failed.Store(true)
		w.Warn(err)
	}
}

// Failed reports whether any write has failed.
func (w *Writes) Failed() bool { return w.failed.Load() }
