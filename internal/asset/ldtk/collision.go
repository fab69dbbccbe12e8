package ldtk

import (
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
)

var (
	solid    = mapdata.Properties{boolean("solid", true)}
	oneWay   = mapdata.Properties{boolean("oneWay", true)}
	trigger  = mapdata.Properties{boolean("trigger", true)}
	passable = mapdata.Properties{boolean("solid", false)}

	// behaviours are the words by which a name says how cells collide, since LDtk gives them no properties.
	behaviours = map[string]mapdata.Properties{
		"solid": solid, "oneway": oneWay, "passable": passable,
		"trigger": trigger, "water": trigger, "lava": trigger, "ladder": trigger,
	}
)

// collision returns the properties that the last of some names asks for, of those that ask for any.
func collision(names []string) mapdata.Properties {
	for _, name := range slices.Backward(names) {
		name = strings.ReplaceAll(strings.ToLower(name), "one_way", "oneway")
		for word := range strings.SplitSeq(name, "_") {
			if properties, ok := behaviours[strings.TrimSuffix(word, "s")]; ok {
				return properties
			}
		}
	}
	return nil
}
