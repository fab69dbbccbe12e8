package inspect

import "github.com/ogkernel/ogkernel/plugins/fault"

// CodeUnknownAction refuses an [Action] that the game does not declare.
const CodeUnknownAction = "action-unknown"

// EventPrefix starts the kind of the effect that carries a game's event, as JSON. The event's name follows.
const EventPrefix = "event:"

// CallCheckScene reads the scene at a [Path] against the game's types, changing nothing. It answers a [SceneCheck].
const CallCheckScene = "og.scene.check"

// SceneCheck is what a scene file needs and what is wrong with it.
type SceneCheck struct {
	Assets []string       `json:"assets"` // the paths that it names, its prefabs' too
	Errors []*fault.Error `json:"errors"`
}
