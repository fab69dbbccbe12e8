package manifest

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

var (
	slotName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`)
	sha256   = regexp.MustCompile(`^([0-9a-fA-F]{64})?$`)
	release  = regexp.MustCompile(`^(\d{1,4}(\.\d{1,4}){0,2})?$`)
)

// checker collects the values that decode but make no sense.
type checker struct {
	*Manifest
	faults []error
}

func (m *Manifest) check() error {
	c := checker{Manifest: m}
	c.between("game.tick_rate", m.Game.TickRate, 1, 1000)
	c.between("game.memory_mb", m.Game.MemoryMB, 1, 32<<10)
	c.between("game.lanes", m.Game.Lanes, 0, 32)
	c.between("run.rewind_mb", m.Run.RewindMB, 0, 1<<20)
	c.oneOf("game.build", m.Game.Build, "dev", "release", "publish")
	c.oneOf("run.log_level", strings.ToLower(m.Run.LogLevel), "trace", "debug", "info", "warn", "error", "off")
	c.require("game.version", release.MatchString(m.Game.Version), "is not one that every system can show",
		`write up to three numbers of up to four digits, such as "1.2.0"`)
	size := m.Game.Size
	c.require("game.size", min(size.Width, size.Height) >= 1 && max(size.Width, size.Height) <= maxEdge,
		"is out of range", "keep each edge from 1 to 16384")
	c.require("game.scene", m.Game.Scene == "" || fs.ValidPath(m.Game.Scene) && !strings.Contains(m.Game.Scene, `\`),
		"is not a path inside the assets folder", `write it from that folder, with "/" and without ".."`)
	if m.Chosen("game", "assets") {
		dir := m.Game.Assets
		m.resolve(&dir)
		info, err := os.Stat(dir)
		c.require("game.assets", err == nil && info.IsDir(), "names no folder: "+dir,
			"make the folder, or correct the path, which is relative to the manifest")
	}
	names := slices.Sorted(maps.Keys(m.Plugins))
	for _, name := range m.Run.Pprof {
		c.oneOf("run.pprof", name, append(names, "kernel")...)
	}
	for _, name := range names {
		c.slot(m.Plugins[name], names)
	}
	return errors.Join(c.faults...)
}

func (c *checker) slot(s *Slot, names []string) {
	key := "plugins." + s.Name
	c.require(key, slotName.MatchString(s.Name), "is not a slot's name", `use up to 40 letters, digits, "-" and "_"`)
	if s.Enabled && s.Command == "" && s.Build == "" && s.Attach == "" && s.Link == "" {
		fix := `add command = "PROGRAM" or build = "FOLDER"`
		others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == s.Name })
		if meant := fault.Suggest(s.Name, others); strings.HasSuffix(meant, "?") {
			fix += "; or " + meant
		}
		c.require(key, false, "names no program", fix)
	}
	c.require(key+".build", s.Command == "" || s.Build == "", "cannot go with command", "keep one of the two")
	c.require(key+".sha256", sha256.MatchString(s.SHA256), "is not a SHA-256 digest",
		"write the 64 hex digits that sha256sum prints")
	c.require(key+".timeout", s.Timeout >= 0 && s.Timeout <= 86400, "is out of range",
		"use seconds from 0 (the default) to 86400")
	c.require(key+".enabled", s.Enabled || s.Name != GameSlot, "cannot be false", "remove it")
}

func (c *checker) require(key string, ok bool, problem, fix string) {
	if !ok {
		c.add(key, fault.New("manifest-value", "%s %s", key, problem).Fix("%s", fix))
	}
}

func (c *checker) between(key string, value, least, most int) {
	if value < least || value > most {
		c.add(key, fault.New("manifest-value", "%s is %d", key, value).Fix("use %d to %d", least, most))
	}
}

func (c *checker) oneOf(key, value string, choices ...string) {
	if !slices.Contains(choices, value) {
		c.add(key, fault.New("manifest-value", "%s cannot be %q", key, value).Fix("%s", fault.Suggest(value, choices)))
	}
}

func (c *checker) add(key string, e *fault.Error) {
	c.faults = append(c.faults, c.Locate(e, strings.Split(key, ".")...))
}
