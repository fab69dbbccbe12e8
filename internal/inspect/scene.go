package inspect

import "github.com/ogkernel/ogkernel/plugins/fault"

// SceneCheck is what a scene file needs and what is wrong with it.
type SceneCheck struct {
	Assets []string       `json:"assets"` // the paths that it names, its prefabs' too
	Errors []*fault.Error `json:"errors"`
}

// SaveScene asks for the scenes to be written back from the world.
type SaveScene struct {
	Write   bool `json:"write,omitempty"`   // replace the files, not just return their texts
	Spawned bool `json:"spawned,omitempty"` // add the entities spawned at run time to the first
}

// SavedScene is every scene written back, with the first one's fields repeated.
type SavedScene struct {
	Tick uint64 `json:"tick"`
	SavedFile
	Skipped []string    `json:"skipped"` // tuned fields that were not written, and why
	Spawned int         `json:"spawned"`
	Scenes  []SavedFile `json:"scenes"`
}

// SavedFile is one scene written back.
type SavedFile struct {
	Source  string `json:"source"`  // relative to the manifest
	Written string `json:"written"` // where it was written; empty when only returned
	Lines   []int  `json:"lines"`   // of Text that are changed or new, from 1
	Text    string `json:"text"`
}
