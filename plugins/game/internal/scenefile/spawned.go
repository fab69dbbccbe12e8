package scenefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
)

// spawnedMarker starts the part of a scene that saving it with spawned entities replaces.
const spawnedMarker = "# Spawned at run time. Saving with `spawned` replaces everything below this line."

func (e *Editor) spawnedAt() int {
	if i := bytes.Index(e.Text, []byte(spawnedMarker)); i >= 0 {
		return i
	}
	return len(e.Text)
}

// SpawnedKeys returns the keys of the entities that stand below the marker.
func (e *Editor) SpawnedKeys() map[string]bool {
	keys, start := map[string]bool{}, e.spawnedAt()
	entities, _ := e.lookup([]string{"entities"}).(map[string]any)
	for key := range entities {
		if place, _ := e.file.Place("entities", key); place.Start >= start {
			keys[key] = true
		}
	}
	return keys
}

// Spawned is an entity to write below the marker.
type Spawned struct {
	Key, Parent, Prefab string
	Components          []Change
}

// Change is a component, with what it would be if the file gave it no fields.
type Change struct{ Value, Base world.Value }

// SpawnedSection returns the text from the marker on.
func (e *Editor) SpawnedSection() string { return string(e.Text[e.spawnedAt():]) }

// SetSpawned replaces the marked section. It returns the fields that could not be written, with the reasons.
func (e *Editor) SetSpawned(entities []Spawned) (skipped []string, err error) {
	start := e.spawnedAt()
	if e.lastHeaderEnd([]string{"resources"}) > start {
		return nil, errors.New("the file sets resources below the marker; move them above it")
	}
	var section strings.Builder
	if len(entities) > 0 && start == len(e.Text) && start > 0 {
		section.WriteString("\n")
		if !bytes.HasSuffix(e.Text, []byte("\n")) {
			section.WriteString("\n")
		}
	}
	if len(entities) > 0 {
		section.WriteString(spawnedMarker + "\n")
	}
	for _, s := range entities {
		skipped = append(skipped, e.writeSpawned(&section, s)...)
	}
	return skipped, e.splice(start, len(e.Text), section.String())
}

func (e *Editor) writeSpawned(section *strings.Builder, s Spawned) (skipped []string) {
	fmt.Fprintf(section, "\n[%s]\n", header([]string{"entities", s.Key}))
	for _, line := range [][2]string{{"prefab", s.Prefab}, {"parent", s.Parent}} {
		if line[1] != "" {
			quoted, _ := json.Marshal(line[1])
			fmt.Fprintf(section, "%s = %s\n", line[0], quoted)
		}
	}
	for _, c := range s.Components {
		fmt.Fprintf(section, "[%s]\n", header([]string{"entities", s.Key, c.Value.Field.Name}))
		for i, f := range c.Value.Field.Fields {
			if c.Value.Index(i).Equal(c.Base.Index(i)) {
				continue
			}
			text, err := e.format(c.Value.Index(i), nil)
			if err != nil {
				skipped = append(skipped, fmt.Sprintf("%s.%s.%s: %v", s.Key, c.Value.Field.Name, f.Name, err))
				continue
			}
			fmt.Fprintf(section, "%s = %s\n", header([]string{f.Name}), text)
		}
	}
	return skipped
}
