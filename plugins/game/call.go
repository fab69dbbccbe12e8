package game

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The edits by which answers come in. Each peer of a room gets its own, so there they are local.
const (
	editAnswer      = "og.Answer"
	editLocalAnswer = "og.LocalAnswer"
)

// Calls is a game's handle on a call that some plugin serves.
type Calls[Request any] struct{ name string }

// answerers is what takes the outcome of each call, by the call's name.
type answerers map[string]func(*Tick, contract.GameCall)

// Caller lets a game make a call that a plugin serves, such as one to a store or a leaderboard. The outcome of
// each request comes to answered, between two ticks and through the journal, so a replay has it without the
// plugin. Unless the run is live, it comes straight after the tick that sent the request. In an online
// game, answered may write only local state.
func Caller[Request, Answer any](
	g *Game,
	call plugins.Call[Request, Answer],
	answered func(t *Tick, request Request, answer Answer, err error),
) Calls[Request] {
	all := *Module(g, declareAnswers)
	if all[call.Name] != nil {
		g.Refuse(fault.New("game-duplicate", "there are two callers of %q", call.Name).
			Fix("share one between the systems"))
	}
	all[call.Name] = func(t *Tick, outcome contract.GameCall) {
		var request Request
		var answer Answer
		_ = json.Unmarshal(outcome.Request, &request) // as Send encoded it
		if outcome.Error != nil {
			answered(t, request, answer, outcome.Error)
			return
		}
		err := json.Unmarshal(outcome.Answer, &answer)
		answered(t, request, answer, err)
	}
	return Calls[Request]{call.Name}
}

func declareAnswers(g *Game) *answerers {
	all := answerers{}
	apply := func(t *Tick, outcome contract.GameCall) (struct{}, error) {
		if answered := all[outcome.Method]; answered != nil { // a reload may have dropped the caller
			answered(t, outcome)
		}
		return struct{}{}, nil
	}
	Edit(g, editAnswer, Shared, apply)
	Edit(g, editLocalAnswer, Local, apply)
	return &all
}

// Send makes the call, once no rollback can undo this tick, and never for a replay or a seek.
// Calls are made one at a time, in the order that they were sent.
func (c Calls[Request]) Send(t *Tick, request Request) {
	encoded, err := json.Marshal(request)
	if err != nil {
		panic(fault.New(plugins.CodeInvalidParams, "the request to %s is not JSON: %w", c.name, err))
	}
	call := contract.GameCall{Method: c.name, Request: encoded, Reply: editAnswer}
	if t.game.online {
		call.Reply = editLocalAnswer
	}
	data, _ := json.Marshal(call) // its request has just been encoded
	t.Emit(contract.EffectCall, data)
}
