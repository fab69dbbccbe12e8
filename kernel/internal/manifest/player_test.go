package manifest

import (
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

func TestAPublishedGameTakesOnlyAPlayersKeys(t *testing.T) {
	for pair, allowed := range map[string]bool{
		"game.size=640x360":                        true,
		"run.locale=fr":                            true,
		"plugins.render.config.vsync=false":        true,
		"plugins.net.config.room=ws://relay/a":     true,
		"plugins.probe.config.port=0":              true,
		"plugins.probe.config.commands=0:quit":     false,
		`plugins.probe.config.setup=["level:9"]`:   false,
		"plugins.probe.config.inspect=true":        false,
		"game.build=dev":                           false,
		`"game"."build"=dev`:                       false,
		`game={size="1x1", build="dev"}`:           false,
		"platform.linux.game.build=dev":            false,
		"game.assets=.":                            false,
		"game.scene=last.toml":                     false,
		"plugins.render.command=sh":                false,
		"plugins.cheat={}":                         false,
		"run.watch=true":                           false,
		"run.locale='fr'\n[game]\nbuild = \"dev\"": false,
	} {
		key, value, _ := strings.Cut(pair, "=")
		overrides := []Override{{Flag: "--set", Key: key, Value: value}}
		_, err := Parse("game.toml", []byte("[game]\nbuild = 'publish'"), "linux-amd64", overrides)
		if allowed && err != nil || !allowed && fault.Code(err) != "manifest-published" {
			t.Errorf("%s gives %v", pair, err)
		}
	}
}
