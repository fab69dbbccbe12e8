package build

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

var compileError = regexp.MustCompile(`(?m)^(.+\.go):(\d+)(?::\d+)?: (.+(?:\n\t.+)*)`)

func (t Target) goTool(ctx context.Context, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = t.Dir, &stderr, time.Second
	// Collecting garbage less often saves the compiler and the linker a fifth of their time. A user's GOGC wins.
	cmd.Env = slices.Concat([]string{"GOGC=400"}, cmd.Environ(), t.env)
	if t.Platform != Host {
		system, arch, _ := strings.Cut(t.Platform, "-")
		cmd.Env = append(cmd.Env, "GOOS="+system, "GOARCH="+arch)
	}
	out, err := cmd.Output()
	switch {
	case err == nil || ctx.Err() != nil:
		return out, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, fault.New("build-no-go", "building needs the go command").
			Fix("install Go, or name a built program with command")
	}
	var faults []error
	for _, match := range compileError.FindAllStringSubmatch(stderr.String(), -1) {
		file := match[1]
		if !filepath.IsAbs(file) {
			file = filepath.Join(t.Dir, file)
		}
		line, _ := strconv.Atoi(match[2])
		faults = append(faults, fault.New("build-compile", "%s", strings.TrimSpace(match[3])).At(file, line))
	}
	if faults == nil {
		return nil, fault.New("build-failed", "go %s in %s: %s", args[0], t.Dir, bytes.TrimSpace(stderr.Bytes())).
			Fix("name the folder of a main package that `go build` accepts")
	}
	return nil, errors.Join(faults...)
}

// goFlags returns GOFLAGS, from the environment or from `go env -w`.
func (t Target) goFlags(ctx context.Context) (string, error) {
	out, err := t.goTool(ctx, "env", "GOFLAGS")
	return strings.TrimSpace(string(out)), err
}
