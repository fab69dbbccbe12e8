package contract

import "context"

// Presenter is a plugin that follows the effect stream.
type Presenter interface {
	// Present receives the effects that [Info] asked for, in order, one batch at a
	// time; batches also come without effects, to tell the tick. All earlier effects
	// have been presented before a served call or Stop arrives, and before the
	// plugin's own Edit, Await or Advance returns. So Present may take a view, but
	// must not wait for any of those.
	Present(ctx context.Context, batch Batch) error
}

// Batch is a stretch of the effect stream.
type Batch struct {
	Effects []Effect
	Tick    uint64 // reached after these effects
	// Jumped says that the stream broke here (a restore, a seek, a reload, a restart
	// of this plugin or a gap), so the plugin resynchronises from a view. Such a
	// batch has no effects, and for an exact presenter the world waits at Tick.
	Jumped bool
}

// Effect is something that the game did for the outside: an event, a sound, a save.
type Effect struct {
	ID    uint64 // the same in every re-simulation that makes this effect
	Tick  uint64 // the world's tick when the step or edit that made it began
	Kind  string
	Data  []byte
	State EffectState
	// Settles says that the effect was sent before, as predicted.
	Settles bool
	// Replayed says that it comes from the journal, and so must change nothing
	// that outlasts the run.
	Replayed bool
}

// EffectState says how sure an effect is. Outside rollback, all are confirmed at once.
type EffectState int32

// The states of an effect.
const (
	Confirmed EffectState = iota
	Predicted
	Cancelled
)

// Effects that the kernel makes.
const (
	// EffectAssets says that assets changed; its data is a JSON array of paths.
	EffectAssets = "og.Assets"
	// EffectNotice is text for the screen, such as a compile error; empty clears it.
	EffectNotice = "og.Notice"
)
