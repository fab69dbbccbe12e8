package run

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/effects"
	"github.com/ogkernel/ogkernel/kernel/internal/pump"
	"github.com/ogkernel/ogkernel/kernel/internal/views"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxAsset is the most bytes of a file that are sent to a plugin that does not read it itself.
const maxAsset = 1 << 30

// link is the [contract.Link] of one plugin. It copies what it keeps, since a linked plugin's memory is its own.
// This file and image.go have the calls that any plugin may make, and steer.go those that need a role.
type link struct {
	run    *Run
	slot   *slot
	plugin contract.Description
	stream *effects.Stream // nil unless it presents
	views  *views.Buffers

	spareQuestion atomic.Pointer[imageQuestion]
}

func (l *link) Status(ctx context.Context) (contract.Status, error) {
	return pump.Ask(ctx, l.run.pump, func() (contract.Status, error) { return l.run.loop.Status(), nil })
}

func (l *link) Hashed(ctx context.Context) (contract.Hashed, error) {
	return pump.Ask(ctx, l.run.pump, func() (contract.Hashed, error) { return l.run.loop.Hashed(), nil })
}

func (l *link) Agreements(context.Context) ([]contract.Agreement, error) {
	return l.run.slots.agreements(), nil
}

func (l *link) Logs(_ context.Context, after uint64) ([]contract.LogLine, error) {
	return l.run.log.After(after), nil
}

func (l *link) Print(_ context.Context, line string) error {
	l.run.print(line)
	return nil
}

func (l *link) Asset(_ context.Context, path string) ([]byte, error) {
	if data, ok := l.run.published.Get(path); ok {
		return data, nil
	}
	file, err := folder.Open(l.run.manifest.Game.Assets).Open(path)
	if err != nil {
		return nil, fault.New("asset-missing", "%w", err).At(path, 0).Fix("name a file inside the assets folder")
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxAsset))
}

func (l *link) Publish(_ context.Context, path string, data []byte) error {
	replaced, err := l.run.published.Put(path, data, l.plugin.Plays(contract.Simulate))
	if replaced {
		paths, _ := json.Marshal([]string{path})
		l.run.announce(contract.EffectAssets, paths)
	}
	return err
}

func (l *link) Route(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	answer, err := l.run.slots.route(ctx, l.slot, method, params)
	return bytes.Clone(answer), err
}

func (l *link) Record(_ context.Context, records []span.Record) error {
	l.run.tracer.Record(records, l.slot.track)
	return nil
}

func (l *link) Quit(ctx context.Context) error {
	l.run.end()
	_, err := l.Status(ctx) // which is answered after that
	return err
}
