package inspect

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The edits with which an editor shows a scene, each with its data and its answer.
const (
	EditRestart = "og.Restart" // Restart → Restarted
	EditLook    = "og.Look"    // Look
	EditIsolate = "og.Isolate" // Isolate
)

// The calls that a game serves to an editor.
var (
	CallSurvey      = call[none, Survey]("survey", "What the game has added to the current scene, or moved in it.")
	CallTunings     = call[none, []Tuning]("tunings", "What tools have set, the latest last.")
	CallCheckDrafts = call[Drafts, none]("checkDrafts", "Check a scene, with some texts in place of their files.")
	CallSaving      = call[Drafts, none]("saving", "Say that some texts are about to be written to their files.")
)

// Drafts is texts that stand in for scene files, by their paths in the assets folder.
type Drafts struct {
	Scene string            `json:"scene,omitempty"`
	Texts map[string]string `json:"texts"`
}

// Restart makes a new world at tick 0, as the run's start did, and then loads a scene unless it is current. The game
// goes on reading the drafts in place of their files. A scene with errors is refused.
type Restart struct {
	Drafts
	Boot  json.RawMessage `json:"boot,omitempty"` // a replay's, in place of the run's own
	Setup []Recorded      `json:"setup,omitempty"`
}

// Recorded is an edit from a journal.
type Recorded struct {
	Tick uint64 `json:"tick"`
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Restarted answers a Restart.
type Restarted struct {
	// Failure is why the game's own code could not start with the scene, which was therefore loaded without it.
	Failure *fault.Error `json:"failure,omitempty"`
}

// Look readies the world to be pictured for an editor, and so is followed by a restore. The UI is gone, and the
// camera is the editor's.
type Look struct {
	Camera  Camera       `json:"camera"`
	Width   int          `json:"width"`
	Height  int          `json:"height"`
	Preview []Assignment `json:"preview,omitempty"`
}

// Camera is an editor's point of view.
type Camera struct {
	Position [3]float32 `json:"position"`
	Rotation [4]float32 `json:"rotation,omitempty"`
	Height   float32    `json:"height,omitempty" doc:"How much of the world shows from top to bottom."`
	Fov      float32    `json:"fov,omitempty" doc:"In degrees; above 0 it is perspective."`
	Far      float32    `json:"far,omitempty"`
}

// IsolatedName is the name of the entity that an Isolate leaves.
const IsolatedName = "subject"

// Isolate empties the world but for an instance of a prefab, or else an entity with some components. Like a Look, it
// is followed by a restore.
type Isolate struct {
	Prefab     string                     `json:"prefab,omitempty"`
	Components map[string]json.RawMessage `json:"components,omitempty"`
}

// Survey is how the world differs from the file of its current scene.
type Survey struct {
	Made  []Made                `json:"made"`  // up to a limit
	Moved map[string][3]float32 `json:"moved"` // where in the world the file's entities are, if not where it puts them
}

// Made is an entity that the game's code made.
type Made struct {
	ID         string      `json:"id"`
	Parent     string      `json:"parent,omitempty"`
	Prefab     string      `json:"prefab,omitempty"`
	Components []string    `json:"components"`
	Position   *[3]float32 `json:"position,omitempty"`
}

// Tuning is a value that a tool gave to a part of an entity or of a resource.
type Tuning struct {
	ID    string          `json:"id,omitempty"`   // empty for a resource
	File  string          `json:"file,omitempty"` // that made the entity, or was current
	Key   string          `json:"key,omitempty"`  // what the file calls the entity
	Copy  bool            `json:"copy,omitempty"` // the game made it from that file as a prefab
	Path  string          `json:"path,omitempty"` // "Type.field"; empty if the entity was despawned
	Value json.RawMessage `json:"value,omitempty"`
	Tick  uint64          `json:"tick"`
}
