package wire

import "github.com/ogkernel/ogkernel/internal/contract"

// EffectBatchOf encodes a stretch of the effect stream.
func EffectBatchOf(b contract.Batch) *EffectBatch {
	return &EffectBatch{Effects: Each(b.Effects, effectOf), Tick: b.Tick, Jumped: b.Jumped}
}

// Plain decodes a stretch of the effect stream.
func (b *EffectBatch) Plain() contract.Batch {
	return contract.Batch{Effects: Each(b.Effects, (*Effect).plain), Tick: b.Tick, Jumped: b.Jumped}
}

func effectOf(e contract.Effect) *Effect {
	return &Effect{
		Id: e.ID, Tick: e.Tick, Kind: Text(e.Kind), Data: e.Data,
		State: Effect_State(e.State), Settles: e.Settles, Replayed: e.Replayed,
	}
}

func (e *Effect) plain() contract.Effect {
	return contract.Effect{
		ID: e.Id, Tick: e.Tick, Kind: e.Kind, Data: e.Data,
		State: contract.EffectState(e.State), Settles: e.Settles, Replayed: e.Replayed,
	}
}
