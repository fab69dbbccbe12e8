package worker

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

const (
	// maxBodies is how many entities of one kind, without names, are bodies of their own. More are one variable.
	maxBodies = 4
	// maxNamed is how many named entities are bodies.
	maxNamed = 256
)

// readBodies notes where the entities are: each that is named or nearly alone of its kind, and the rest together.
func (s *sensor) readBodies(seen *sight) {
	crowds := map[string]*tally{}
	landmarks := s.landmarks(withoutScenery)
	s.readMeetings(seen, landmarks)
	for _, landmark := range landmarks {
		if landmark.Body != "" {
			seen.bodies[landmark.Body] = pointAt(landmark.At)
			continue
		}
		if crowds[landmark.Kind] == nil {
			crowds[landmark.Kind] = new(tally)
		}
		var place tally
		for _, x := range landmark.At {
			place.number(float64(x))
		}
		crowds[landmark.Kind].sum += place.sum
		crowds[landmark.Kind].digest += place.digest // in any order
	}
	delete(crowds, "") // they are scenery
	for kind, places := range crowds {
		seen.variables["places:"+kind] = places.reading()
	}
}

// readMeetings counts, for each kind of entity, the others that stand exactly where one does: a crate on its mark.
func (s *sensor) readMeetings(seen *sight, landmarks []landmark) {
	clear(s.spots)
	for _, l := range landmarks {
		if l.Kind != "" {
			s.spots[[2]float32{l.At[0], l.At[1]}] = l.Kind
		}
	}
	meetings := map[string]int{}
	transforms := world.Reader[scene.Transform](s.view.View)
	for _, table := range s.view.Tables() {
		column, kind := world.Column(transforms, table), kindOf(table)
		for _, at := range column[:min(len(column), maxRows)] {
			if other := s.spots[[2]float32{at.Position.X, at.Position.Y}]; other != "" && other != kind {
				meetings[other]++
			}
		}
	}
	for kind, count := range meetings {
		seen.variables["meetings:"+kind] = readingOf(float64(count))
	}
}

// kindOf returns the first of the game's own components in a table, if it has any.
func kindOf(table *world.Table) string {
	if i := slices.IndexFunc(table.Types, isGames); i >= 0 {
		return table.Types[i].Name
	}
	return ""
}

type landmark struct {
	entity world.Entity
	job.Landmark
}

// identified returns the landmarks with their ids, which a look has no use for.
func (s *sensor) identified() (all []job.Landmark) {
	for _, l := range s.landmarks(withScenery) {
		l.ID = cmp.Or(l.Name, l.entity.String())
		all = append(all, l.Landmark)
	}
	return all
}

// Scenery is the entities with neither a name nor a component of the game's own.
const withScenery, withoutScenery = true, false

// landmarks lists the entities that had a place of their own at the last look. A camera is none.
func (s *sensor) landmarks(scenery bool) (all []landmark) {
	transforms := world.Reader[scene.Transform](s.view.View)
	named, unnamed := 0, map[string]int{}
	for _, table := range s.view.Tables() {
		column := world.Column(transforms, table)
		if column == nil || hasType(table, "og.Camera") || hasType(table, "og.Parent") {
			continue
		}
		kind, hasNames := kindOf(table), hasType(table, "og.Name")
		if kind == "" && !hasNames && !scenery {
			continue
		}
		for row, e := range table.Entities[:min(len(column), maxRows)] {
			at := column[row].Position
			landmark := landmark{e, job.Landmark{Kind: kind, At: [3]float32{at.X, at.Y, at.Z}}}
			if hasNames && named < maxNamed {
				landmark.Name = strings.Clone(s.view.Name(e))
				landmark.Body = job.EntityPrefix + landmark.Name
				named++
			} else if kind != "" && len(column) <= maxBodies {
				unnamed[kind]++
				landmark.Body = job.EntityPrefix + kind + " " + strconv.Itoa(unnamed[kind])
			}
			all = append(all, landmark)
		}
	}
	return all
}

func hasType(table *world.Table, name string) bool {
	return slices.ContainsFunc(table.Types, func(typ *world.Type) bool { return typ.Name == name })
}
