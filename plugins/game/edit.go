package game

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/edits"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Edit handles a named change that another plugin, or [Tick.Ask], sends through the journal. It is applied
// between ticks, with its data and its answer in JSON. If apply returns an error, whatever it changed is
// undone. A Local edit may not write shared state, and its events and effects are local.
func Edit[Data, Answer any](g *Game, name string, side world.Partition, apply func(*Tick, Data) (Answer, error)) {
	handle := inJSON(name, func(data Data) (Answer, error) { return apply(&g.tick, data) })
	addEdit(g, name, edits.Edit{Side: side, Apply: handle})
}

// carefulEdit declares an edit with no answer that checks all before it writes, and so costs no snapshot.
func carefulEdit[Data any](g *Game, name string, side world.Partition, apply func(Data) error) {
	handle := inJSON(name, func(data Data) (struct{}, error) { return struct{}{}, apply(data) })
	addEdit(g, name, edits.Edit{Side: side, Apply: handle, Careful: true})
}

func addEdit(g *Game, name string, e edits.Edit) {
	g.declaring("edit " + name)
	g.Refuse(g.edits.Add(name, e))
}

func inJSON[Data, Answer any](name string, apply func(Data) (Answer, error)) func([]byte) ([]byte, error) {
	return func(raw []byte) ([]byte, error) {
		var data Data
		if err := decodeParams(name, raw, &data); err != nil {
			return nil, err
		}
		answer, err := apply(data)
		if err != nil {
			return nil, err
		}
		return json.Marshal(answer)
	}
}

func decodeParams(name string, data []byte, into any) error {
	if len(data) == 0 {
		return nil
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fault.New(plugins.CodeInvalidParams, "%s: %w", name, err)
	}
	return nil
}

// Barrier says that the running edit depends on more than its data, such as a file, so that the journal
// must keep a snapshot of its outcome and nothing may re-simulate across it.
func (t *Tick) Barrier() { t.game.edits.Barrier() }
