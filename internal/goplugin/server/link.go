package server

import (
	"context"
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// link is the [contract.Link] that calls the Kernel service of plugin.proto.
type link struct {
	client wire.KernelClient
	views  viewMappings
}

func status(reply *wire.RunStatus, err error) (contract.Status, error) { return reply.Plain(), err }
func data(reply *wire.Bytes, err error) ([]byte, error)                { return reply.GetData(), err }
func nothing(_ *wire.Empty, err error) error                           { return err }

func (l *link) Status(ctx context.Context) (contract.Status, error) {
	return status(l.client.Status(ctx, &wire.StatusRequest{}))
}

func (l *link) Hashed(ctx context.Context) (contract.Hashed, error) {
	reply, err := l.client.Status(ctx, &wire.StatusRequest{Hashes: true})
	return contract.Hashed{Status: reply.Plain(), Hash: reply.GetHash(), NetHash: reply.GetNetHash()}, err
}

func (l *link) Agreements(ctx context.Context) ([]contract.Agreement, error) {
	list, err := l.client.Plugins(ctx, &wire.Empty{})
	return wire.Each(list.GetPlugins(), (*wire.PluginInfo).Plain), err
}

func (l *link) Logs(ctx context.Context, after uint64) ([]contract.LogLine, error) {
	list, err := l.client.Logs(ctx, &wire.Count{Value: after})
	return wire.Each(list.GetLines(), (*wire.LogLine).Plain), err
}

func (l *link) Image(ctx context.Context, r contract.ImageRequest) (contract.Image, error) {
	reply, err := l.client.View(ctx, &wire.ViewRequest{Have: r.Have, Wait: r.Wait, Json: r.JSON})
	if err != nil {
		return contract.Image{}, err
	}
	image := contract.Image{
		Moment: contract.Moment{
			Version: reply.Version, Tick: reply.Tick, Due: span.Time(reply.Due), Jumps: reply.Jumps,
		},
		Memory: contract.Memory{Bytes: reply.Data},
		Length: len(reply.Data),
	}
	if reply.Region != nil {
		image.Memory, err = l.views.open(reply.Region)
		image.Length = int(reply.Length)
	}
	return image, err
}

func (l *link) Asset(ctx context.Context, path string) ([]byte, error) {
	return data(l.client.Asset(ctx, &wire.Name{Name: path}))
}

func (l *link) Route(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	return data(l.client.Call(ctx, &wire.CallRequest{Method: method, Params: params}))
}

func (l *link) Record(ctx context.Context, records []span.Record) error {
	return nothing(l.client.Record(ctx, wire.SpanBatchOf(contract.Spans{Records: records})))
}

func (l *link) Print(ctx context.Context, line string) error {
	return nothing(l.client.Print(ctx, &wire.Name{Name: line}))
}

func (l *link) Publish(ctx context.Context, path string, file []byte) error {
	return nothing(l.client.Publish(ctx, &wire.NamedBytes{Name: path, Data: file}))
}

func (l *link) Offer(ctx context.Context, at span.Time, event []byte) error {
	return nothing(l.client.Offer(ctx, &wire.DeviceEvent{Time: int64(at), Data: event}))
}

func (l *link) Edit(ctx context.Context, name string, edit []byte) ([]byte, error) {
	return data(l.client.Edit(ctx, &wire.NamedBytes{Name: name, Data: edit}))
}

func (l *link) Post(ctx context.Context, name string, edit []byte) error {
	return nothing(l.client.Post(ctx, &wire.NamedBytes{Name: name, Data: edit}))
}

func (l *link) Quit(ctx context.Context) error { return nothing(l.client.Quit(ctx, &wire.Empty{})) }

func (l *link) MoveHold(ctx context.Context, tick uint64, cursor []byte) (contract.Status, error) {
	request := &wire.HoldRequest{Cursor: cursor}
	if tick != contract.Never {
		request.Tick = &tick
	}
	return status(l.client.Hold(ctx, request))
}

func (l *link) Await(ctx context.Context) (contract.Status, error) {
	return status(l.client.Await(ctx, &wire.Empty{}))
}

func (l *link) Pause(ctx context.Context, paused bool) (contract.Status, error) {
	return status(l.client.Pause(ctx, &wire.Switch{On: paused}))
}

func (l *link) Advance(ctx context.Context, ticks uint64, quiet bool) (contract.Status, error) {
	return status(l.client.Advance(ctx, &wire.AdvanceRequest{Ticks: ticks, Quiet: quiet}))
}

func (l *link) Frame(ctx context.Context) (contract.Status, error) {
	return status(l.client.Advance(ctx, &wire.AdvanceRequest{Frame: true}))
}

func (l *link) Snapshot(ctx context.Context, name string) (contract.SnapshotInfo, error) {
	info, err := l.client.Snapshot(ctx, &wire.Name{Name: name})
	return contract.SnapshotInfo{Tick: info.GetTick(), Hash: info.GetHash(), Bytes: int(info.GetBytes())}, err
}

func (l *link) Restore(ctx context.Context, name string) (contract.Status, error) {
	return status(l.client.Restore(ctx, &wire.Name{Name: name}))
}

func (l *link) Forget(ctx context.Context, name string) error {
	return nothing(l.client.Forget(ctx, &wire.Name{Name: name}))
}

func (l *link) Seek(ctx context.Context, tick uint64, everyTick bool) (contract.Status, error) {
	return status(l.client.Seek(ctx, &wire.SeekRequest{Tick: tick, EveryTick: everyTick}))
}

func (l *link) Reload(ctx context.Context) (json.RawMessage, error) {
	return data(l.client.Reload(ctx, &wire.Empty{}))
}

func (l *link) Swap(ctx context.Context, slot, command string, args ...string) error {
	return nothing(l.client.Swap(ctx, &wire.SwapRequest{Slot: slot, Command: command, Args: args}))
}

func (l *link) Replay(ctx context.Context) ([]byte, error) {
	return data(l.client.Replay(ctx, &wire.Empty{}))
}

func (l *link) Edits(ctx context.Context, from uint64) ([]contract.JournalEdit, error) {
	list, err := l.client.Edits(ctx, &wire.Count{Value: from})
	return wire.Each(list.GetEdits(), (*wire.JournalEdit).Plain), err
}

func (l *link) SharedSnapshot(ctx context.Context, tick uint64) ([]byte, error) {
	return data(l.client.SharedSnapshot(ctx, &wire.Count{Value: tick}))
}
