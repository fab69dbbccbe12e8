package game_test

import (
	"encoding/json"
	"testing"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

func TestHistoryNamesWhoChangedAField(t *testing.T) {
	options := inScene(files("main.toml", mainScene))
	options.Settings.Verify = true // whose second runs must not count
	run := gametest.New(t, jumper, options)
	must(t, run.Call(inspect.CallWatch.Name, inspect.Path{Path: "player.Hero.jumps"}, nil))
	run.Step(4)
	run.Key(input.Space, input.Press)
	run.Step(3)
	tune(t, run, "player.Hero.jumps=9")
	run.Step(1)
	var history json.RawMessage
	must(t, run.Call(inspect.CallWatch.Name, inspect.Path{}, &history))
	equal(t, "the history", string(history), `{"path":"player.Hero.jumps","from":0,"to":8,"initial":0,"changes":[`+
		`{"tick":5,"system":"jump","value":1},{"tick":7,"system":"og.Set","value":9}],"truncated":false}`)
}
