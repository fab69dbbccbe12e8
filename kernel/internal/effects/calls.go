package effects

import (
	"encoding/json"
	"iter"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Route takes a call to the plugin that serves it.
type Route func(method string, params json.RawMessage) (json.RawMessage, error)

// Answers makes the game's calls in a batch, and yields the edit that answers each. A call is
// made once it is confirmed, and never from the journal, which has its answer already.
func Answers(batch contract.Batch, route Route) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, effect := range batch.Effects {
			var call contract.GameCall
			isDue := effect.Kind == contract.EffectCall && effect.State == contract.Confirmed && !effect.Replayed
			if isDue && json.Unmarshal(effect.Data, &call) == nil && !yield(call.Reply, answer(call, route)) {
				return
			}
		}
	}
}

func answer(call contract.GameCall, route Route) []byte {
	result, err := route(call.Method, call.Request)
	if err == nil && !json.Valid(result) {
		err = fault.New("plugin-answer", "the answer to %s is not JSON", call.Method)
	}
	if err != nil {
		call.Error = fault.List(err)[0]
	} else {
		call.Answer = result
	}
	data, _ := json.Marshal(call) // all of its JSON has been checked
	return data
}

// Timeless is a stream whose subscriber wants its effects, but not to be told of ticks and jumps.
type Timeless struct{ *Stream }

// Push queues the wanted effects, if there are any.
func (t Timeless) Push(effects []contract.Effect, _ uint64) {
	for i := range effects {
		if t.wants(effects[i]) {
			t.Stream.Push(effects[i:], 0)
			return
		}
	}
}

// Jump does nothing.
func (Timeless) Jump(uint64) {}
