package remote

import (
	"context"
	"encoding/json"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
)

// linkHandlers answers a plugin's calls with the kernel's link.
func linkHandlers(l contract.Link) handlers {
	type ctx = context.Context
	return handlers{
		"Agreements": l.Agreements, "Asset": l.Asset, "Edit": l.Edit, "Edits": l.Edits, "Forget": l.Forget,
		"Image": l.Image, "Logs": l.Logs, "Offer": l.Offer, "Post": l.Post, "Print": l.Print, "Publish": l.Publish,
		"Quit": l.Quit, "Reload": l.Reload, "Replay": l.Replay, "SharedSnapshot": l.SharedSnapshot,
		"Snapshot": l.Snapshot,

		"Advance":  func(c ctx, ticks uint64, quiet bool) (status, error) { return pack(l.Advance(c, ticks, quiet)) },
		"Await":    func(c ctx) (status, error) { return pack(l.Await(c)) },
		"Frame":    func(c ctx) (status, error) { return pack(l.Frame(c)) },
		"MoveHold": func(c ctx, to uint64, cursor []byte) (status, error) { return pack(l.MoveHold(c, to, cursor)) },
		"Pause":    func(c ctx, paused bool) (status, error) { return pack(l.Pause(c, paused)) },
		"Restore":  func(c ctx, name string) (status, error) { return pack(l.Restore(c, name)) },
		"Seek":     func(c ctx, tick uint64, every bool) (status, error) { return pack(l.Seek(c, tick, every)) },
		"Status":   func(c ctx) (status, error) { return pack(l.Status(c)) },

		"Record": func(c ctx, records []byte) error { return l.Record(c, recordsOf(records)) },
		"Route":  func(c ctx, method string, params []byte) ([]byte, error) { return l.Route(c, method, params) },
		"Swap":   func(c ctx, slot, command string, args []string) error { return l.Swap(c, slot, command, args...) },
		"Hashed": func(c ctx) (status, error) {
			hashed, err := l.Hashed(c)
			return status{hashed, failureOf(hashed.Failure)}, err
		},
	}
}

// status is a status, with or without hashes, whose error can travel.
type status struct {
	contract.Hashed
	Failure *failure
}

func pack(s contract.Status, err error) (status, error) {
	return status{contract.Hashed{Status: s}, failureOf(s.Failure)}, err
}

func (s status) unpack() contract.Hashed {
	s.Hashed.Failure = s.Failure.error()
	return s.Hashed
}

// Records travel as their bytes, whose layout is part of the protocol.
const recordSize = int(unsafe.Sizeof(span.Record{}))

func bytesOf(records []span.Record) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*recordSize)
}

func recordsOf(data []byte) []span.Record {
	records := make([]span.Record, len(data)/recordSize)
	copy(bytesOf(records), data)
	return records
}

// link is the [contract.Link] of a process whose kernel is in a page.
type link struct{ peer *peer }

func (l link) status(ctx context.Context, method string, args ...any) (contract.Status, error) {
	s, err := call[status](ctx, l.peer, method, args...)
	return s.unpack().Status, err
}

func (l link) Advance(ctx context.Context, ticks uint64, quiet bool) (contract.Status, error) {
	return l.status(ctx, "Advance", ticks, quiet)
}

func (l link) Frame(ctx context.Context) (contract.Status, error) { return l.status(ctx, "Frame") }

func (l link) Agreements(ctx context.Context) ([]contract.Agreement, error) {
	return call[[]contract.Agreement](ctx, l.peer, "Agreements")
}

func (l link) Asset(ctx context.Context, path string) ([]byte, error) {
	return call[[]byte](ctx, l.peer, "Asset", path)
}

func (l link) Await(ctx context.Context) (contract.Status, error) { return l.status(ctx, "Await") }

func (l link) Edit(ctx context.Context, name string, data []byte) ([]byte, error) {
	return call[[]byte](ctx, l.peer, "Edit", name, data)
}

func (l link) Edits(ctx context.Context, from uint64) ([]contract.JournalEdit, error) {
	return call[[]contract.JournalEdit](ctx, l.peer, "Edits", from)
}

func (l link) Forget(ctx context.Context, name string) error { return do(ctx, l.peer, "Forget", name) }

func (l link) Hashed(ctx context.Context) (contract.Hashed, error) {
	s, err := call[status](ctx, l.peer, "Hashed")
	return s.unpack(), err
}

func (l link) Image(ctx context.Context, request contract.ImageRequest) (contract.Image, error) {
	return call[contract.Image](ctx, l.peer, "Image", request)
}

func (l link) Logs(ctx context.Context, after uint64) ([]contract.LogLine, error) {
	return call[[]contract.LogLine](ctx, l.peer, "Logs", after)
}

func (l link) MoveHold(ctx context.Context, tick uint64, cursor []byte) (contract.Status, error) {
	return l.status(ctx, "MoveHold", tick, cursor)
}

func (l link) Offer(ctx context.Context, at span.Time, event []byte) error {
	return do(ctx, l.peer, "Offer", at, event)
}

func (l link) Pause(ctx context.Context, paused bool) (contract.Status, error) {
	return l.status(ctx, "Pause", paused)
}

func (l link) Post(ctx context.Context, name string, data []byte) error {
	return do(ctx, l.peer, "Post", name, data)
}

func (l link) Print(ctx context.Context, line string) error { return do(ctx, l.peer, "Print", line) }

func (l link) Publish(ctx context.Context, path string, data []byte) error {
	return do(ctx, l.peer, "Publish", path, data)
}

func (l link) Quit(ctx context.Context) error { return do(ctx, l.peer, "Quit") }

func (l link) Record(ctx context.Context, records []span.Record) error {
	return do(ctx, l.peer, "Record", bytesOf(records))
}

func (l link) Reload(ctx context.Context) (json.RawMessage, error) {
	return call[json.RawMessage](ctx, l.peer, "Reload")
}

func (l link) Replay(ctx context.Context) ([]byte, error) { return call[[]byte](ctx, l.peer, "Replay") }

func (l link) Restore(ctx context.Context, name string) (contract.Status, error) {
	return l.status(ctx, "Restore", name)
}

func (l link) Route(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	return call[[]byte](ctx, l.peer, "Route", method, []byte(params))
}

func (l link) Seek(ctx context.Context, tick uint64, everyTick bool) (contract.Status, error) {
	return l.status(ctx, "Seek", tick, everyTick)
}

func (l link) SharedSnapshot(ctx context.Context, tick uint64) ([]byte, error) {
	return call[[]byte](ctx, l.peer, "SharedSnapshot", tick)
}

func (l link) Snapshot(ctx context.Context, name string) (contract.SnapshotInfo, error) {
	return call[contract.SnapshotInfo](ctx, l.peer, "Snapshot", name)
}

func (l link) Status(ctx context.Context) (contract.Status, error) { return l.status(ctx, "Status") }

func (l link) Swap(ctx context.Context, slot, command string, args ...string) error {
	return do(ctx, l.peer, "Swap", slot, command, args)
}
