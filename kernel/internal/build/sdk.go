package build

import (
	"bytes"
	"context"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/goplugin/launcher"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const workMark = "// Written by ogkernel, to find the SDK on this machine. Do not commit it.\n"

var goLine = regexp.MustCompile(`(?m)^go (\S+)`)

// SDK returns the folder that holds the engine's module: the one above this program's.
func SDK() string { return filepath.Dir(filepath.Dir(launcher.Self())) }

// LinkSDK lets a module that does not mention the engine import it all the same,
// through a go.work that names the SDK of this kernel. So a game's files hold no
// machine's paths, and the go command and editors work in its folder.
// It returns the variables that the go command then needs, where the user's own rule a workspace out.
func LinkSDK(ctx context.Context, dir string) (env []string, _ error) {
	goflags, _ := Target{Dir: dir, Platform: Host}.goFlags(ctx) // linking itself needs no Go
	return linkSDK(dir, goflags)
}

func linkSDK(dir, goflags string) (env []string, _ error) {
	work, err := writeWorkspace(dir)
	if work == "" || err != nil {
		return nil, err
	}
	if os.Getenv("GOWORK") == "off" {
		env = append(env, "GOWORK="+work)
	}
	if strings.Contains(goflags, "-mod=mod") {
		env = append(env, "GOFLAGS="+goflags+" -mod=readonly")
	}
	return env, nil
}

// writeWorkspace returns the path of the go.work, or "" if the module finds the engine in its own way.
func writeWorkspace(dir string) (string, error) {
	root, mod := findModule(dir)
	if root == "" || bytes.Contains(mod, []byte(engine)) {
		return "", nil
	}
	work := filepath.Join(root, "go.work")
	old, err := os.ReadFile(work)
	if err == nil && !bytes.HasPrefix(old, []byte(workMark)) {
		return "", nil // the author's own
	}
	engineMod, _ := os.ReadFile(filepath.Join(SDK(), "go.mod"))
	if !bytes.Contains(engineMod, []byte("module "+engine)) {
		return "", fault.New("build-no-sdk", "there is no SDK in %s", SDK()).
			Fix("run the ogkernel in the engine's bin folder, or a link to it, rather than a copy")
	}
	text := fmt.Appendf(nil, "%s\ngo %s\n\nuse (\n\t.\n\t%q\n)\n",
		workMark, latestGo(engineMod, mod), filepath.ToSlash(SDK()))
	if bytes.Equal(text, old) {
		return work, nil
	}
	return work, atomicfile.WriteFile(work, text, 0o666)
}

// findModule returns the folder of the module that a folder lies in, or "", and the text of its go.mod.
func findModule(dir string) (root string, mod []byte) {
	mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	switch {
	case err == nil:
		return dir, mod
	case dir == filepath.Dir(dir):
		return "", nil
	}
	return findModule(filepath.Dir(dir))
}

// latestGo returns the latest version of Go that the texts of some go.mod files ask for.
func latestGo(mods ...[]byte) (latest string) {
	for _, mod := range mods {
		if match := goLine.FindSubmatch(mod); match != nil && version.Compare("go"+string(match[1]), "go"+latest) > 0 {
			latest = string(match[1])
		}
	}
	return latest
}
