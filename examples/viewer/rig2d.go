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
		claims:     func(_ *game.Tick, path string) bool { return rigFile.MatchString(path) },
		open: func(t *game.Tick, path string) error {
			skeleton := rig2d.New(t, skeletonOf(path))
			if _, err := game.AssetStatus(t, skeleton.Rig); err != nil {
				return err
			}
			t.Spawn(t.Named("rig"), game.At(0, 0), skeleton, Shown{})
			bounds := rigs.Info(t, skeleton.Rig).Bounds
			frameFlat(t, bounds.Grow(bounds.Height()/5), game.Hex(0x8793a8))
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			info := rigs.Info(t, game.Asset[rig2d.Rig](t, skeletonOf(path)))
			facts["bones"], facts["slots"], facts["animations"] = len(info.Bones), len(info.Slots), len(info.Clips)
		},
	}
}

// A rig is two files, a skeleton and its atlas, and either opens it.
var (
	rigFile   = regexp.MustCompile(`(?i)_(ske|tex)\.json$`)
	atlasFile = regexp.MustCompile(`(?i)_tex(\.json)$`)
)

func skeletonOf(path string) string { return atlasFile.ReplaceAllString(path, "_ske$1") }
