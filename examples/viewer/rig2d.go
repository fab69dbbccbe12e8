package main

import (
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset/dragonbones"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/rig2d"
)

func init() { kinds = append(kinds, rigKind) }

func rigKind(g *game.Game) kind {
	rig2d.Use(g)
	return kind{
		name:       "rig2d",
		extensions: []string{".json"},
		claims:     func(_ *game.Tick, path string) bool { return strings.HasSuffix(strings.ToLower(path), "_ske.json") },
		open: func(t *game.Tick, path string) error {
			rig, err := dragonbones.Rigs.Load(t.Assets(), path)
			if err != nil {
				return err
			}
			t.Spawn(t.Named("rig"), game.At(0, 0), rig2d.New(t, path), Shown{})
			frameFlat(t, rig.Bounds.Grow(rig.Bounds.Height()/5), game.Hex(0x8793a8))
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			if rig, err := dragonbones.Rigs.Load(t.Assets(), path); err == nil {
				facts["bones"], facts["slots"], facts["animations"] = len(rig.Bones), len(rig.Slots), len(rig.Clips)
			}
		},
	}
}
