package build

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/ogkernel/ogkernel/internal/goflags"
	"github.com/ogkernel/ogkernel/internal/overlay"
)

// linkTag selects the plugins.Serve that has no gRPC behind it.
const linkTag = "oglinked"

// Links says how a main package is made the host of other plugins.
type Links struct {
	Host     string            // the function of package linked that makes it so
	MainSlot string            // the slot of the plugin that its main function serves
	Packages map[string]string // the import paths of the other slots' plugins
	Tool     string            // in place of those, the import path of a package that borrows the game
	// Guests is, in place of all the above, packages to import. The program stays a plugin process.
	Guests []string
}

// source returns the file that is added to the main package. Its names cannot clash with an author's.
func (l *Links) source() []byte {
	if l.Guests != nil {
		text := []byte("package main\n\n")
		for _, path := range l.Guests {
			text = fmt.Appendf(text, "import _ %q\n", path)
		}
		return text
	}
	if l.Tool != "" {
		return fmt.Appendf(nil, "package main\n\nimport _ %q\n", l.Tool)
	}
	slots := slices.Sorted(maps.Keys(l.Packages))
	text := fmt.Appendf(nil, "package main\n\nimport _ogHost %q\n", engine+"/kernel/linked")
	for i, slot := range slots {
		text = fmt.Appendf(text, "import _ogPlugin%d %q\n", i, l.Packages[slot])
	}
	text = fmt.Appendf(text, "\nfunc init() {\n\t_ogHost.%s(_ogHost.Program{Main: main, MainSlot: %q, ",
		l.Host, l.MainSlot)
	text = fmt.Appendf(text, "Others: map[string]func() _ogHost.Plugin{\n")
	for i, slot := range slots {
		text = fmt.Appendf(text, "\t\t%q: func() _ogHost.Plugin { return _ogPlugin%d.New() },\n", slot, i)
	}
	return fmt.Appendf(text, "\t}})\n}\n")
}

// linked returns the target with the flags that add the host to its package.
func (t Target) linked(cache, userFlags string) (Target, error) {
	files := overlay.Files{t.linkedPath(): t.Links.source()}
	flag, err := files.Flag(filepath.Join(cache, "overlay"))
	t.Flags = append(slices.Clip(t.Flags), flag)
	if t.Links.Guests == nil {
		t.Flags = goflags.WithTag(userFlags, t.Flags, linkTag)
	}
	return t, err
}

func (t Target) linkedPath() string { return filepath.Join(t.Dir, "ogkernel_linked.go") }
