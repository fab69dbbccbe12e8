package search

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// UnsentEvents returns the game's own events that never happened.
func (s *Search) UnsentEvents() []string {
	sent := map[string]bool{}
	s.model.Ever(job.EventPrefix, func(name string, greatest float32) { sent[name] = greatest > 0 })
	return slices.DeleteFunc(slices.Clone(s.Survey.Events), func(name string) bool {
		return sent[name] || strings.HasPrefix(name, "og.")
	})
}

// UnusedWidgets returns the buttons and their like that were on show, and were always disabled or never clicked.
func (s *Search) UnusedWidgets() (ids []string) {
	s.model.Ever(job.WidgetPrefix, func(id string, _ float32) {
		if !s.tour.clicked[id] && !s.tour.clicked[path.Base(id)] {
			ids = append(ids, id)
		}
	})
	slices.Sort(ids)
	return ids
}

// UnrunCode returns the stretches of the game's own code that never ran, and how many of its blocks did.
func (s *Search) UnrunCode() (stretches []job.Block, ran int) {
	var unrun []job.Block
	for i, block := range s.Survey.Blocks {
		if !s.model.HasRun(i) {
			unrun = append(unrun, block)
		}
	}
	slices.SortFunc(unrun, func(a, b job.Block) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.First, b.First))
	})
	for _, block := range unrun {
		last := len(stretches) - 1
		if last >= 0 && stretches[last].File == block.File && block.First <= stretches[last].Last {
			stretches[last].Last = max(stretches[last].Last, block.Last)
		} else {
			stretches = append(stretches, block)
		}
	}
	return stretches, len(s.Survey.Blocks) - len(unrun)
}

// Reached reports whether the hero came near a landmark of an area.
func (s *Search) Reached(area *Area, landmark job.Landmark) bool {
	const near = 2 // tiles
	centre := s.tour.hero.TileOf(landmark.At)
	for x := int32(-near); x <= near; x++ {
		for y := int32(-near); y <= near; y++ {
			for z := int32(-near); z <= near; z++ {
				if area.Visits[[3]int32{centre[0] + x, centre[1] + y, centre[2] + z}] > 0 {
					return true
				}
			}
		}
	}
	return false
}
