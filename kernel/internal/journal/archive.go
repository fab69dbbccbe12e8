package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// Archive keeps on disk what is trimmed from the journal of a run that is recorded, so that its replay is whole.
type Archive struct {
	file *os.File
	size int64
}

// NewArchive makes an archive in a folder. Where the system allows, it leaves no file however the run ends.
func NewArchive(dir string) (*Archive, error) {
	file, err := os.CreateTemp(dir, ".replay")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // Windows refuses while it is open
	return &Archive{file: file}, nil
}

// Close removes the archive. A nil archive is closed already.
func (a *Archive) Close() {
	if a != nil {
		_ = a.file.Close()
		_ = os.Remove(a.file.Name())
	}
}

// stretch is a part of a journal.
type stretch struct {
	Entries []Entry
	Marks   []Mark
}

// archived is the start of a journal, and where the stretches that followed it lie. It never changes.
type archived struct {
	base      State
	first     uint64
	stretches []*io.SectionReader
	err       error // why one is missing
}

// store adds the first stretch of a journal to what is archived of it. A nil archive keeps nothing.
func (a *Archive) store(j *Journal, part stretch) *archived {
	if a == nil {
		return nil
	}
	all := archived{base: j.Base, first: j.First}
	if j.archived != nil {
		all = *j.archived
	}
	text, _ := json.Marshal(part) // plain data
	_, err := a.file.WriteAt(text, a.size)
	all.stretches = append(slices.Clip(all.stretches), io.NewSectionReader(a.file, a.size, int64(len(text))))
	all.err = errors.Join(all.err, err)
	a.size += int64(len(text))
	return &all
}

// stretches yields the whole journal: what is archived, and then what is in memory.
func (j *Journal) stretches(yield func(stretch, error) bool) {
	var all archived
	if j.archived != nil {
		all = *j.archived
	}
	for _, section := range all.stretches {
		var part stretch
		err := json.NewDecoder(io.NewSectionReader(section, 0, section.Size())).Decode(&part)
		err = errors.Join(all.err, err)
		if err != nil {
			err = fmt.Errorf("its beginning could not be kept on disk: %w", err)
		}
		if !yield(part, err) {
			return
		}
	}
	yield(stretch{j.Entries, j.Marks}, nil)
}
