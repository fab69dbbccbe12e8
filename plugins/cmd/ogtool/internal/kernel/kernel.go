// Package kernel runs the ogkernel that started this program, and reads its answers.
package kernel

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Exit is how a run of ogkernel ended.
type Exit struct {
	Status int // -1 if it did not start, or was killed
	Log    string
	// Err is the faults of a run that failed or gave no answer.
	Err error
}

// Run runs ogkernel with --json and decodes the last line that it prints, whatever its status.
func Run(ctx context.Context, answer any, args ...string) Exit {
	return RunWith(ctx, nil, answer, args...)
}

// RunWith is [Run] with more variables in the environment.
func RunWith(ctx context.Context, env []string, answer any, args ...string) Exit {
	var log bytes.Buffer
	program := cmp.Or(os.Getenv("OG_KERNEL"), "ogkernel")
	cmd := exec.CommandContext(ctx, program, slices.Concat(args, []string{"--json"})...)
	cmd.Stderr = &log
	cmd.Env = append(os.Environ(), env...)
	out, failed := cmd.Output()
	out = bytes.TrimSpace(out)
	last := out[bytes.LastIndexByte(out, '\n')+1:]
	exit := Exit{
		Status: cmd.ProcessState.ExitCode(),
		Log:    string(bytes.TrimSpace(log.Bytes())),
		Err:    json.Unmarshal(last, answer),
	}
	if failed == nil {
		return exit
	}
	var said struct{ Errors []*fault.Error }
	if json.Unmarshal(last, &said) != nil || len(said.Errors) == 0 {
		exit.Err = fault.New("kernel-failed", "ogkernel: %w\n%s", failed, exit.Log)
		exit.Log = cmp.Or(exit.Log, failed.Error())
		return exit
	}
	var faults []error
	for _, f := range said.Errors {
		faults = append(faults, f)
	}
	exit.Err = errors.Join(faults...)
	return exit
}

// LinkSDK lets the go commands that this process runs find the SDK from a folder. If it fails, they will say why.
func LinkSDK(ctx context.Context, dir string) {
	var linked struct{ Env []string }
	Run(ctx, &linked, "link", dir)
	for _, pair := range linked.Env {
		name, value, _ := strings.Cut(pair, "=")
		_ = os.Setenv(name, value) // it fails only for a name that is none
	}
}
