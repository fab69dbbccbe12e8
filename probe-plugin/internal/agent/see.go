package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// listed is how many entities one answer lists.
const listed = 40

type lookArgs struct {
	Picture bool `json:"picture,omitempty" jsonschema:"answer with a PNG instead"`
	Width   int  `json:"width,omitempty" jsonschema:"of the picture; default 640"`
	Offset  int  `json:"offset,omitempty" jsonschema:"how many entities to skip"`
}

func (a *agent) look(ctx context.Context, in lookArgs) (answer, error) {
	d, err := do[render.Description](ctx, a, "describe", nil)
	if err != nil {
		return answer{}, err
	}
	text := fmt.Sprintf("tick %d, surface %dx%d", d.Tick, d.Surface.Width, d.Surface.Height)
	if in.Picture {
		width := cmp.Or(in.Width, 640)
		height := max(1, width*d.Surface.Height/d.Surface.Width)
		picture, err := do[protocol.Capture](ctx, a, "capture", params{"width": width, "height": height})
		return answer{text, picture.PNG}, err
	}
	lines := []string{fmt.Sprintf("%s, %d entities visible (x,y wxh; y is down)", text, len(d.Entities))}
	from := min(max(in.Offset, 0), len(d.Entities))
	to := min(from+listed, len(d.Entities))
	for _, e := range d.Entities[from:to] {
		line := fmt.Sprintf("%s %s %s", e.ID, box(e.Box), strings.Join(distinctive(e), " "))
		if e.Occlusion >= 0.05 {
			line += fmt.Sprintf(" (%.0f%% hidden)", 100*e.Occlusion)
		}
		lines = append(lines, line)
	}
	if to < len(d.Entities) {
		lines = append(lines, fmt.Sprintf("[look with offset %d for the next]", to))
	}
	for _, e := range d.UI {
		if e.Text != "" || len(e.States) > 0 {
			states := strings.Join(e.States, " ")
			line := fmt.Sprintf("ui %s %s %s %q %s %s", e.ID, box(e.Box), e.Role, e.Text, e.Value, states)
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return answer{text: strings.Join(lines, "\n")}, nil
}

func box(b render.ScreenBox) string { return fmt.Sprintf("%g,%g %gx%g", b.X, b.Y, b.Width, b.Height) }

// distinctive returns the game's own components of an entity or, if it has none, what draws it.
func distinctive(e render.DescribedEntity) (names []string) {
	for _, name := range e.Archetype {
		if !strings.HasPrefix(name, "og.") {
			names = append(names, name)
		}
	}
	if names == nil {
		return e.Labels
	}
	return names
}

type inspectArgs struct {
	Path   string   `json:"path,omitempty" jsonschema:"Resource[.field] or entity[.Component[.field]]"`
	With   []string `json:"with,omitempty" jsonschema:"list the entities that have these components"`
	Search string   `json:"search,omitempty" jsonschema:"list the entities whose id or component names hold this"`
	Values bool     `json:"values,omitempty" jsonschema:"list their fields too"`
	Offset int      `json:"offset,omitempty" jsonschema:"how many to skip"`
}

func (a *agent) inspect(ctx context.Context, in inspectArgs) (answer, error) {
	switch {
	case in.Path != "":
		return a.call(ctx, callArgs{"get", params{"path": in.Path}})
	case in.With == nil && in.Search == "":
		return a.overview(ctx)
	}
	query := inspect.Query{With: in.With, Search: in.Search, Values: in.Values, Offset: in.Offset, Limit: listed}
	page, err := do[inspect.Page](ctx, a, "query", query)
	lines := []string{fmt.Sprint(page.Total, " entities")}
	for _, row := range page.Entities {
		lines = append(lines, row.ID+": "+list(row.Archetype))
		for _, name := range sortedKeys(row.Components) {
			lines = append(lines, fmt.Sprintf("  %s %s", name, row.Components[name]))
		}
	}
	if page.Next != nil {
		lines = append(lines, fmt.Sprintf("[inspect with offset %d for the next]", *page.Next))
	}
	return answer{text: strings.Join(lines, "\n")}, err
}

func (a *agent) overview(ctx context.Context) (answer, error) {
	dump, err := do[inspect.WorldDump](ctx, a, "dump", nil)
	lines := []string{fmt.Sprintf("tick %d, hash %s, %d entities", dump.Tick, dump.Hash, dump.Entities)}
	for _, table := range dump.Archetypes {
		lines = append(lines, fmt.Sprintf("%d with %s", table.Count, list(table.Components)))
	}
	var systems []string
	for _, system := range dump.Systems {
		systems = append(systems, system.Name)
	}
	lines = append(lines, "systems: "+list(systems), "resources: "+list(sortedKeys(dump.Resources)))
	return answer{text: strings.Join(lines, "\n")}, err
}

type tuneArgs struct {
	Path  string `json:"path" jsonschema:"entity.Component.field or Resource.field, such as player.Hero.jump"`
	Value any    `json:"value" jsonschema:"a number, bool, string, or array for a vector"`
	Save  bool   `json:"save,omitempty" jsonschema:"write the tuned values back to the scene's TOML"`
}

func (a *agent) tune(ctx context.Context, in tuneArgs) (answer, error) {
	if _, err := do[bool](ctx, a, "set", params{"path": in.Path, "value": in.Value}); err != nil {
		return answer{}, err
	}
	value, err := do[json.RawMessage](ctx, a, "get", params{"path": in.Path})
	text := fmt.Sprintf("%s is %s.", in.Path, value)
	if err != nil || !in.Save {
		return answer{text: text}, err
	}
	saved, err := do[inspect.SavedScene](ctx, a, "saveScene", params{"write": true})
	for _, file := range saved.Scenes {
		text += fmt.Sprintf("\n%s: changed lines %v", file.Source, file.Lines)
	}
	for _, reason := range saved.Skipped {
		text += "\nnot saved: " + reason
	}
	return answer{text: text}, err
}

type callArgs struct {
	Member string `json:"member"`
	Params params `json:"params,omitempty"`
}

func (a *agent) call(ctx context.Context, in callArgs) (answer, error) {
	result, err := do[json.RawMessage](ctx, a, in.Member, in.Params)
	return answer{text: string(result)}, err
}
