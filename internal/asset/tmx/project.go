package tmx

import (
	"io/fs"
	"path"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// maxProperties bounds what classes within classes add up to in one map.
const maxProperties = 1 << 22

// classes are the custom classes of a Tiled project. A map saves only the members that differ from their
// defaults, which the project has.
type classes struct {
	file     string
	members  map[string]propertyList
	defaults map[string]mapdata.Properties // converted when first needed
	open     []string                      // the classes that are being filled in, outermost first
	added    int                           // properties so far, against maxProperties
}

// readProject reads the project nearest to the map: in its folder, or in one above. There need not be one.
func (l *loader) readProject() {
	file := findProject(l.fsys, path.Dir(l.m.Path))
	if file == "" {
		return
	}
	var project struct {
		PropertyTypes []struct {
			Name    string
			Members propertyList
		}
	}
	if err := assetfile.ReadJSON(l.fsys, file, &project); err != nil {
		l.failVia(err, "the project")
	}
	l.classes = classes{file: file, members: map[string]propertyList{}, defaults: map[string]mapdata.Properties{}}
	for _, class := range project.PropertyTypes {
		l.classes.members[class.Name] = class.Members
	}
}

func findProject(fsys fs.FS, folder string) string {
	entries, _ := fs.ReadDir(fsys, folder) // a map that a game published has no folder
	for _, entry := range entries {
		if asset.Ext(entry.Name()) == ".tiled-project" {
			return path.Join(folder, entry.Name())
		}
	}
	if folder == "." {
		return ""
	}
	return findProject(fsys, path.Dir(folder))
}

// withDefaults adds the members of a class that own lacks, and then does the same within each property that is
// itself of a class.
func (c *classes) withDefaults(own mapdata.Properties, class string) mapdata.Properties {
	if len(c.members) == 0 || len(c.open) == maxDepth || class != "" && slices.Contains(c.open, class) {
		return own
	}
	c.open = append(c.open, class)
	all := slices.Clone(mapdata.Inherit(own, c.defaultsOf(class)))
	c.added += len(all)
	for i, p := range all {
		if c.added > maxProperties {
			break
		}
		if p.Type == "class" || p.Type == "list" {
			all[i].Members = c.withDefaults(p.Members, p.Value)
		}
	}
	c.open = c.open[:len(c.open)-1]
	return all
}

func (c *classes) defaultsOf(class string) mapdata.Properties {
	defaults, known := c.defaults[class]
	if !known {
		for _, member := range c.members[class] {
			defaults = append(defaults, c.property(c.file, member))
		}
		c.defaults[class] = defaults
	}
	return defaults
}

// typed gives a member the type that its class declares, which JSON leaves out.
func (c *classes) typed(class string, member rawProperty) rawProperty {
	for _, declared := range c.members[class] {
		if declared.Name == member.Name {
			member.Type = declared.Type
			member.Class = declared.Class
		}
	}
	return member
}
