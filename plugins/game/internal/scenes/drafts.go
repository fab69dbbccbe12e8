package scenes

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// draftFolder starts the path of the published asset that stands in for a file. Being published, a draft outlasts the
// game's process, goes back and forth in time with the world, and is in replays.
const draftFolder = "@og/drafts/"

// Drafts is the texts that scenes are read from in place of their files: an editor's unsaved work, and what tools
// have saved during the run. So ticks that ran before a save still find the file as it was, and can run again.
type Drafts struct {
	scenes  *Scenes
	publish func(path string, data []byte) error
	saving  map[string]string // the texts that tools have said they write
	earlier map[string][]byte // of the files that they wrote
}

// read returns the text of a scene.
func (d *Drafts) read(fsys fs.FS, path string) ([]byte, error) {
	if draft, exists := d.draft(fsys, path); exists {
		return draft, nil
	}
	return asset.Read(fsys, path)
}

func (d *Drafts) draft(fsys fs.FS, path string) (text []byte, exists bool) {
	text, err := fs.ReadFile(fsys, draftFolder+path)
	if err == nil {
		return text, true
	}
	text, exists = d.earlier[path]
	return text, exists
}

// Set has scenes read from some texts from now on. It changes no entity.
func (d *Drafts) Set(texts map[string]string) error {
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		text := []byte(texts[path])
		if old, err := fs.ReadFile(d.scenes.assets.FS(), draftFolder+path); err == nil && bytes.Equal(old, text) {
			continue
		}
		if err := d.publish(draftFolder+path, text); err != nil {
			return err
		}
		d.scenes.assets.Invalidate(draftFolder + path)
	}
	return nil
}

// Adopt is Set, unless a scene would then have errors.
func (d *Drafts) Adopt(scene string, texts map[string]string) error {
	before := map[string]string{}
	for path := range texts {
		text, _ := d.read(d.scenes.assets.FS(), path) // a new file is as good as an empty one
		before[path] = string(text)
	}
	err := d.Set(texts)
	if err == nil && scene != "" {
		_, err = d.scenes.loader.Load(d.scenes.assets, scene)
	}
	if err != nil {
		_ = d.Set(before) // there was room for these
	}
	return err
}

// Check returns the errors that a scene would have with some texts.
func (d *Drafts) Check(scene string, texts map[string]string) error {
	_, err := scenefile.LoadWith(d.scenes.world.World, scene, func(path string) ([]byte, error) {
		if text, given := texts[path]; given {
			return []byte(text), nil
		}
		return d.read(d.scenes.assets.FS(), path)
	})
	return err
}

// Saving is told of texts before a tool writes them to their files.
func (d *Drafts) Saving(texts map[string]string) {
	maps.Copy(d.saving, texts)
	for path := range texts {
		if _, exists := d.draft(d.scenes.assets.FS(), path); exists {
			continue
		}
		if text, err := asset.Read(d.scenes.assets.FS(), path); err == nil {
			d.earlier[path] = text
		}
	}
}

// Sift takes the paths of files that have changed. It returns the texts of those that tools saved, and which the
// world therefore reflects already, and the paths of the others.
func (d *Drafts) Sift(paths []string) (saved map[string]string, others []string) {
	saved = map[string]string{}
	for _, path := range paths {
		if text, announced := d.saving[path]; announced {
			if disk, err := asset.Read(d.scenes.assets.FS(), path); err == nil && string(disk) == text {
				saved[path] = text
				continue
			}
		}
		others = append(others, path)
	}
	return saved, others
}

// Supersede puts files that a person has changed in place of their drafts, and returns the paths of those drafts.
func (d *Drafts) Supersede(paths []string) (drafts []string) {
	for _, path := range paths {
		delete(d.saving, path)
		if _, exists := d.draft(d.scenes.assets.FS(), path); !exists {
			continue
		}
		if disk, err := asset.Read(d.scenes.assets.FS(), path); err == nil && d.publish(draftFolder+path, disk) == nil {
			drafts = append(drafts, draftFolder+path)
		}
	}
	return drafts
}
