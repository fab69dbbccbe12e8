package manifest

import (
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// playerKeys is what the command line may set in a published game: how it is shown and heard, where its
// files go, whom it plays with, and its evidence. A key that ends in a dot stands for all those under it.
var playerKeys = []string{
	"game.size", "game.seed", "game.lanes",
	"run.headless", "run.realtime", "run.ticks", "run.locale", "run.store", "run.out",
	"run.record", "run.replay", "run.json", "run.log_level", "run.rewind_mb",
	"plugins.render.enabled", "plugins.render.config.",
	"plugins.audio.enabled", "plugins.audio.required", "plugins.audio.config.",
	"plugins.net.config.room", "plugins.net.config.name", "plugins.net.config.relay",
	"plugins.net.config.token", "plugins.net.config.spectate",
	"plugins.probe.config.port", "plugins.trace.enabled",
}

// refuseAuthorKeys checks the command line of a game that is published.
func refuseAuthorKeys(layers []layer) error {
	for _, l := range layers {
		if l.flag == nil {
			continue
		}
		// The table, unlike the flag's text, shows what quoted keys and inline tables come to.
		if slices.ContainsFunc(leafKeys("", l.table), isAuthorKey) {
			return fault.New("manifest-published", "a published game does not take this").
				At(l.flag.Flag, 0).Fix("leave it out, or run the game from its project")
		}
	}
	return nil
}

func isAuthorKey(key string) bool {
	return !slices.ContainsFunc(playerKeys, func(allowed string) bool {
		return key == allowed || strings.HasSuffix(allowed, ".") && strings.HasPrefix(key, allowed)
	})
}

// leafKeys lists the dotted keys of all the values in a table. An empty table counts as a value.
func leafKeys(prefix string, table map[string]any) (keys []string) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if inner, _ := table[name].(map[string]any); len(inner) > 0 {
			keys = append(keys, leafKeys(prefix+name+".", inner)...)
		} else {
			keys = append(keys, prefix+name)
		}
	}
	return keys
}
