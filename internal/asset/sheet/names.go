package sheet

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
)

// Stem returns a frame's name without the extension of the picture that it was packed from.
func Stem(name string) string {
	if extension := path.Ext(name); slices.Contains(picture.Extensions, strings.ToLower(extension)) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// numbered splits a name such as "walk_07.png" into "walk_" and 7.
func numbered(name string) (prefix string, number int, ok bool) {
	stem := Stem(name)
	prefix = strings.TrimRightFunc(stem, unicode.IsDigit)
	number, err := strconv.Atoi(stem[len(prefix):])
	return prefix, number, err == nil
}

// Sequences returns the animations that the frames' names imply: "walk" for "walk_1.png" and "walk_2.png".
func (s *Sheet) Sequences() (tags []Tag) {
	index := map[string]int{}
	for _, frame := range slices.Concat(s.Frames, s.Related) {
		prefix, _, ok := numbered(frame.Name)
		name := strings.TrimRight(prefix, " _-./")
		if !ok || name == "" {
			continue
		}
		if _, known := index[name]; !known {
			index[name] = len(tags)
			tags = append(tags, Tag{Name: name, Direction: Forward})
		}
		tags[index[name]].Frames = append(tags[index[name]].Frames, frame)
	}
	for _, tag := range tags {
		slices.SortStableFunc(tag.Frames, func(a, b Frame) int {
			_, first, _ := numbered(a.Name)
			_, second, _ := numbered(b.Name)
			return cmp.Compare(first, second)
		})
	}
	return tags
}

// restoreEmpty puts back the frames that Aseprite's Ignore Empty left out, since tags, slices and cels still
// count them. The numbers in the names tell which they were. Each lasts as long as the frame before it.
func (s *Sheet) restoreEmpty(tags []rawTag, p *page) {
	numbers, end := s.frameNumbers(tags)
	if numbers == nil || end > maxFrames {
		return
	}
	listed := s.Frames
	s.Frames = make([]Frame, 0, end)
	last := listed[0]
	for i := range end {
		if len(numbers) > 0 && numbers[0] == i {
			last = listed[0]
			s.Frames = append(s.Frames, last)
			listed = listed[1:]
			numbers = numbers[1:]
		} else {
			s.Frames = append(s.Frames, Frame{
				Image:    p.view(picture.Blank),
				Canvas:   last.Canvas,
				Duration: last.Duration,
			})
		}
	}
}

// frameNumbers returns the place of each frame in the sprite, and how many frames that had. It returns nil if the
// names do not tell, or the frames are all there.
func (s *Sheet) frameNumbers(tags []rawTag) (numbers []int, end int) {
	first, _, _ := numbered(s.Frames[0].Name)
	for i, frame := range s.Frames {
		prefix, number, ok := numbered(frame.Name)
		if !ok || prefix != first || number > maxFrames || i > 0 && number <= numbers[i-1] {
			return nil, 0
		}
		numbers = append(numbers, number)
	}
	tagged := 0
	for _, tag := range tags {
		tagged = max(tagged, min(tag.To, maxFrames)+1)
	}
	end = numbers[len(numbers)-1] + 1
	gaps := end-numbers[0] > len(numbers)
	if !gaps && tagged <= len(numbers) {
		// The first frames may be missing, or the names may count from 1. Aseprite's own names count from 0.
		own := strings.HasSuffix(first, " ") && strings.HasPrefix(strings.ToLower(path.Ext(s.Frames[0].Name)), ".ase")
		if !own || tagged <= numbers[0] {
			return nil, 0
		}
	}
	return numbers, max(end, tagged)
}
