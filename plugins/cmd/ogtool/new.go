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

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The starter and the templates are games in their own right, so they are built and linted with the rest.
//
//go:embed internal/starter/main.go internal/starter/AGENTS.md internal/starter/assets internal/starter/tests
//go:embed internal/templates
var games embed.FS

// sharedWithTemplates are the starter's files that every template gets too.
var sharedWithTemplates = []string{"AGENTS.md", "assets/sounds/gem.wav"}

// onlineManifest is what the online template adds to its manifest.
const onlineManifest = `
[plugins.net]
config = { mode = "rollback", relay = "ws://127.0.0.1:7400", players = 2, seats = 4 } # run: ogkernel relay
`

const starterManifest = `version = 1

[game]
name = %q
scene = "scenes/main.toml"

[plugins.game]
build = "."
`

type newCommand struct {
	Dir      string `arg:"" help:"The folder to make. It may exist, if none of the new files is in it."`
	Template string `enum:",platformer,top-down,3d,online" default:"" help:"platformer, top-down, 3d or online."`
	Plugin   bool   `help:"Make a plugin instead, with the folder's name."`
	Slot     string `enum:",audio,render" default:"" help:"With --plugin, the slot to fill: audio or render."`
}

func (c *newCommand) Run(ctx context.Context) error {
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return err
	}
	isPlugin := c.Plugin || c.Slot != ""
	if isPlugin && c.Template != "" {
		return fault.New("new-template", "a template is of a game, not of a plugin").Fix("leave out one of the flags")
	}
	if isPlugin {
		return newPlugin(ctx, dir, c.Slot)
	}
	files, err := gameFiles(c.Template, filepath.Base(dir))
	if err != nil {
		return err
	}
	if err := writeProject(dir, files); err != nil {
		return err
	}
	fmt.Printf(`Made %s. In that folder:

  ogkernel --watch   play it, and edit main.go or assets/scenes/main.toml while it runs
  ogkernel test      run its playtest, with no display
  ogkernel explore   have the engine play it, and look for its bugs

The first build takes about a minute; later ones, a second or two.
`, c.Dir)
	return nil
}

// gameFiles is a new game's files, by path: those of a template or, for "", of the starter.
func gameFiles(template, name string) (map[string][]byte, error) {
	root := "internal/starter"
	if template != "" {
		root = "internal/templates/" + template
	}
	files, err := projectFiles(games, root, name)
	if err != nil {
		return nil, err
	}
	for _, path := range sharedWithTemplates {
		files[path], err = games.ReadFile("internal/starter/" + path)
		if err != nil {
			return nil, err
		}
	}
	files["game.toml"] = fmt.Appendf(nil, starterManifest, name)
	if template == "online" {
		files["game.toml"] = append(files["game.toml"], onlineManifest...)
	}
	return files, nil
}

var notInSlugs = regexp.MustCompile(`[^a-z0-9_]+`)

// slug returns a name in the characters that suit a module's path and a manifest's key. It may be empty.
func slug(name string) string {
	return strings.Trim(notInSlugs.ReplaceAllString(strings.ToLower(name), "-"), "-_")
}

// projectFiles is a template's files, by path, with those that make them a Go module.
// That module does not mention the engine: the kernel points it at its own SDK.
func projectFiles(templates fs.FS, root, name string) (map[string][]byte, error) {
	module := cmp.Or(slug(name), "game")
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
		if err := atomicfile.Put(filepath.Join(dir, path), data); err != nil {
			return fault.New("new-unwritable", "%w", err).Fix("name a folder that you can write to")
		}
	}
	return nil
}
