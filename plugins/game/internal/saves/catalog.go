package saves

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/savefile"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
)

// Menu is how the part of a game that lists saves takes part in writing them. A game has one, as a module.
// T is the game's Tick.
type Menu[T any] struct {
	// Label returns the title and time of a save that is about to be written.
	Label func(t T, name string) savefile.Label
	// Written is told of a save that a new tick has written, and Ended of any tick that asked for some.
	Written func(t T, name string)
	Ended   func()
}

// NoMenu returns the menu of a game that has no such part.
func NoMenu[T any]() *Menu[T] {
	return &Menu[T]{
		Label:   func(T, string) savefile.Label { return savefile.Label{} },
		Written: func(T, string) {},
		Ended:   func() {},
	}
}

// Catalog works on the files of saves, and never on the world. It is safe for concurrent use.
type Catalog struct{ saves *Saves }

// Catalog returns the game's.
func (s *Saves) Catalog() Catalog { return Catalog{s} }

// Entry is what a menu knows of one save.
type Entry struct {
	Name string `json:"name"`
	savefile.Label
	Thumbnail []byte `json:"thumbnail,omitempty"` // a PNG
	Error     string `json:"error,omitempty"`     // why it will not load
}

// Names lists the saves.
func (c Catalog) Names() (names []string, err error) {
	folder, err := c.saves.folder()
	if err != nil {
		return nil, err
	}
	files, err := folder.List()
	if err != nil {
		return nil, fault.New("save-read", "%w", err).At(folder.Locate(""), 0).Fix("check the folder's permissions")
	}
	for _, file := range files {
		if name, ok := strings.CutSuffix(file, extension); ok && CheckName(name) == nil {
			names = append(names, name)
		}
	}
	return names, nil
}

// Entry reads a save's label and thumbnail.
func (c Catalog) Entry(name string) Entry {
	entry, err := c.read(name)
	entry.Name = name
	if err != nil {
		entry.Error = err.Error()
	}
	return entry
}

func (c Catalog) read(name string) (Entry, error) {
	folder, file, err := c.saves.file(name)
	if err != nil {
		return Entry{}, err
	}
	data, err := readFile(folder, file)
	if err != nil {
		return Entry{}, err
	}
	about, thumbnail, err := savefile.Preview(data)
	if err == nil && about.Version > 1 {
		err = c.saves.checkGame(about.Game)
	}
	return Entry{Label: about.Label, Thumbnail: thumbnail}, err
}

// Delete removes a save, if there is one.
func (c Catalog) Delete(name string) error {
	folder, file, err := c.saves.file(name)
	if err != nil {
		return err
	}
	err = folder.Update(func() ([]storage.Change, error) { return []storage.Change{{Name: file, Delete: true}}, nil })
	if err != nil {
		return fault.New("save-delete", "the save was not deleted: %w", err).At(folder.Locate(file), 0).
			Fix("check the folder's permissions")
	}
	return nil
}

// SetThumbnail adds an entry's thumbnail to its save, unless that has since been deleted or replaced.
func (c Catalog) SetThumbnail(entry Entry) error {
	folder, file, err := c.saves.file(entry.Name)
	if err != nil {
		return err
	}
	err = folder.Update(func() ([]storage.Change, error) {
		data, err := folder.Read(file)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		about, _, err := savefile.Preview(data)
		if err != nil || about.Version == 1 || about.Label != entry.Label {
			return nil, err
		}
		data, err = savefile.WithThumbnail(data, entry.Thumbnail)
		return []storage.Change{{Name: file, Data: data}}, err
	})
	if err != nil {
		return fault.New("save-write", "the save has no thumbnail: %w", err).At(folder.Locate(file), 0)
	}
	return nil
}
