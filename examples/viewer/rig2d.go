package main

import (
	"regexp"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/rig2d"
)

func init() { kinds = append(kinds, rigKind) }

func rigKind(g *game.Game) kind {
	rigs := rig2d.Use(g)
	return kind{
		name:       "rig2d",
		extensions: []string{".json"},
		claims: func(t *game.Tick, path string) bool {
			return rigFile.MatchString(path) || holds(t, path, `"armature"`) && holds(t, path, `"bone"`)
		},
		open: func(t *game.Tick, path string) error {
			skeleton := rig2d.New(t, skeletonOf(path))
			if _, err := game.AssetStatus(t, skeleton.Rig); err != nil {
				return err
			}
			e := t.Spawn(t.Named("rig"), game.At(0, 0), skeleton, Shown{})
			bounds := rigs.Info(t, skeleton.Rig).Bounds
			for _, box := range rigs.Boxes(t, nil, e) {
				bounds = bounds.Union(box.Bounds())
			}
			frameFlat(t, bounds.Grow(bounds.Height()/5), backdrop)
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			info := rigs.Info(t, game.Asset[rig2d.Rig](t, skeletonOf(path)))
			facts["bones"] = len(info.Bones)
			facts["slots"] = len(info.Slots)
			facts["animations"] = len(info.Clips)
			facts["triangles"] = info.Triangles
		},
	}
}

// A rig is two files, a skeleton and its atlas, and either opens it.
var (
	rigFile   = regexp.MustCompile(`(?i)_(ske|tex(_\d+)?)\.json(#|$)`)
	atlasFile = regexp.MustCompile(`(?i)_tex(?:_\d+)?(\.json)$`)
)

func skeletonOf(path string) string { return atlasFile.ReplaceAllString(path, "_ske$1") }
