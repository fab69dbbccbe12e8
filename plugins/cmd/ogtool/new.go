package main

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// starter is a game in its own right, so it is built and linted with the rest.
//
//go:embed internal/starter/main.go internal/starter/AGENTS.md internal/starter/assets internal/starter/tests
var starter embed.FS

const starterManifest = `version = 1

[game]
name = %q
scene = "scenes/main.toml"

[plugins.game]
build = "."
`

type newCommand struct {
	Dir    string `arg:"" help:"The folder to make. It may exist, if none of the new files is in it."`
	Plugin bool   `help:"Make a plugin instead."`
	Slot   string `enum:",audio,render" default:"" help:"With --plugin, start a replacement for this slot: audio or render."`
}

func (c *newCommand) Run(ctx context.Context) error {
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return err
	}
	if c.Plugin || c.Slot != "" {
		return newPlugin(ctx, dir, c.Slot)
	}
	files, err := projectFiles(starter, "internal/starter", filepath.Base(dir))
	if err != nil {
		return err
	}
	files["game.toml"] = fmt.Appendf(nil, starterManifest, filepath.Base(dir))
	if err := writeProject(dir, files); err != nil {
		return err
	}
	fmt.Printf(`Made %s. In that folder:

  ogkernel --watch   play it, and edit main.go or assets/scenes/main.toml while it runs
  ogkernel test      run its playtest, with no display

The first build takes about a minute; later ones, a second or two.
`, c.Dir)
	return nil
}

var notInModulePaths = regexp.MustCompile(`[^a-z0-9]+`)

// projectFiles is a template's files, by path, with those that make them a Go module.
// That module does not mention the engine: the kernel points it at its own SDK.
func projectFiles(templates fs.FS, root, name string) (map[string][]byte, error) {
	module := notInModulePaths.ReplaceAllString(strings.ToLower(name), "-")
	module = cmp.Or(strings.Trim(module, "-"), "game")
	files := map[string][]byte{
		"go.mod":     fmt.Appendf(nil, "module example.com/%s\n\ngo 1.26.0\n", module),
		".gitignore": []byte("# Made by ogkernel, for this machine.\n/go.work\n/go.work.sum\n/.ogkernel/\n/out/\n"),
	}
	return files, fs.WalkDir(templates, root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, root+"/")], err = fs.ReadFile(templates, path)
		}
		return err
	})
}

// writeProject writes all of the files or, if one of them is there already, none.
func writeProject(dir string, files map[string][]byte) error {
	var taken []string
	for path := range files {
		if _, err := os.Lstat(filepath.Join(dir, path)); err == nil {
			taken = append(taken, path)
		}
	}
	slices.Sort(taken)
	if len(taken) > 0 {
		return fault.New("new-exists", "the folder already has %s", strings.Join(taken, ", ")).At(dir, 0).
			Fix("name a new folder")
	}
	for path, data := range files {
		if err := writeFile(filepath.Join(dir, path), data); err != nil {
			return fault.New("new-unwritable", "%w", err).Fix("name a folder that you can write to")
		}
	}
	return nil
}
