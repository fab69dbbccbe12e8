package launcher

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Self returns the path of this program, with links followed.
func Self() string {
	path, _ := os.Executable()
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Find returns the path of a program: beside the manifest (in dir), beside this
// program, or on the PATH.
func Find(command, dir string) (string, error) {
	places := []string{command}
	if !filepath.IsAbs(command) {
		places = []string{filepath.Join(dir, command), filepath.Join(filepath.Dir(Self()), command)}
		if filepath.Base(command) == command {
			places = append(places, command)
		}
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fault.New("plugin-missing", "there is no program %q", command).
		Fix("correct the name, or put the program beside the manifest, beside ogkernel or on the PATH " +
			"(`make build` builds the engine's own)")
}

// CheckPin refuses a program whose SHA-256 is not the wanted one.
func CheckPin(path, want string) error {
	data, err := os.ReadFile(path)
	if sum := sha256.Sum256(data); err == nil && !strings.EqualFold(hex.EncodeToString(sum[:]), want) {
		return fault.New("plugin-checksum", "%s has SHA-256 %x, which is not the pinned one", path, sum).
			Fix("restore the pinned program or, if you trust this one, pin it")
	}
	return err
}
