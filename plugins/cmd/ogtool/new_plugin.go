package main

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
)

// The scaffolds are plugins in their own right, so they are built and linted with the rest.
//
//go:embed internal/scaffold/*/main.go
var scaffolds embed.FS

// scaffoldName matches the name that a scaffold has until it is given its folder's.
var scaffoldName = regexp.MustCompile(`"(tally|my-audio|my-renderer)"`)

const pluginTest = `package main

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// TestContract builds this plugin and holds it to the contract, in a real run.
func TestContract(t *testing.T) {
	plugintest.Conform(t, ".", %q)
}
`

// newPlugin makes a plugin's project: a replacement for a standard slot, if one is named.
func newPlugin(ctx context.Context, dir, slot string) error {
	files, err := projectFiles(scaffolds, "internal/scaffold/"+cmp.Or(slot, "plain"), filepath.Base(dir))
	if err != nil {
		return err
	}
	name := cmp.Or(slug(filepath.Base(dir)), "plugin")
	files["main.go"] = scaffoldName.ReplaceAllLiteral(files["main.go"], []byte(strconv.Quote(name)))
	files["main_test.go"] = fmt.Appendf(nil, pluginTest, slot)
	if err := writeProject(dir, files); err != nil {
		return err
	}
	if err := kernel.Run(ctx, &struct{}{}, "link", dir).Err; err != nil {
		return err
	}
	fmt.Printf(`Made %s. In that folder:

  go test            hold it to the contract (or: ogkernel conform .)

To use it, add this to a game's manifest:

  [plugins.%s]
  build = %q
`, dir, cmp.Or(slot, name), filepath.ToSlash(dir))
	return nil
}
