package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
)

const checkDoc = `Check the project without playing it: the manifest, the build, every scene, asset and Yarn script, and
code that would make runs differ. Each fault has its file, line and fix.`

func (a *agent) check(ctx context.Context, _ struct{}) (answer, error) {
	kernel, err := launch.Kernel("")
	if err != nil {
		return answer{}, err
	}
	manifest, err := launch.Manifest(a.manifest)
	if err != nil {
		return answer{}, err
	}
	var lines []string
	for _, command := range []string{"vet", "check"} { // check's list of files is long, so it goes last
		process, err := launch.Start(ctx, kernel, command, "--config", manifest)
		if err != nil {
			return answer{}, err
		}
		verdict := "passed"
		if process.Wait() != 0 {
			verdict = "FAILED"
		}
		lines = append(lines, command+" "+verdict, process.Output())
	}
	return answer{text: strings.Join(lines, "\n")}, nil
}

const editDoc = `Edit a scene's file as the editor does, all or none, and show it at tick 0. Comments in the file stay.
This ends play; act plays the edited scene. An edit is one of:
{"op":"add","name":..,"parent":..,"prefab":..,"components":{"og.Transform":{"position":[4,2]}}},
{"op":"set","id":"coin","path":"og.Collider.radius","value":0.5}, {"op":"attach" or "detach","id":..,"path":TYPE},
{"op":"duplicate" or "remove","id":..}, {"op":"rename","id":..,"name":..}, {"op":"parent","id":..,"parent":..}.`

type editArgs struct {
	Scene  string   `json:"scene,omitempty" jsonschema:"its path in the assets folder; default: the current one"`
	Create bool     `json:"create,omitempty" jsonschema:"make the scene if there is none"`
	Edits  []params `json:"edits,omitempty"`
	Save   bool     `json:"save,omitempty" jsonschema:"write the file, with any earlier edits"`
}

func (a *agent) edit(ctx context.Context, in editArgs) (answer, error) {
	if _, err := do[json.RawMessage](ctx, a, "scene.open", params{"path": in.Scene, "create": in.Create}); err != nil {
		return answer{}, err
	}
	var lines []string
	if len(in.Edits) > 0 {
		ids, err := do[json.RawMessage](ctx, a, "scene.edit", params{"edits": in.Edits})
		if err != nil {
			return answer{}, err
		}
		lines = append(lines, fmt.Sprintf("edited: %s", ids))
	}
	if in.Save {
		files, err := do[json.RawMessage](ctx, a, "scene.save", nil)
		if err != nil {
			return answer{}, err
		}
		lines = append(lines, fmt.Sprintf("saved: %s", files))
	}
	status, err := do[json.RawMessage](ctx, a, "scene.status", nil)
	return answer{text: strings.Join(append(lines, string(status)), "\n")}, err
}
