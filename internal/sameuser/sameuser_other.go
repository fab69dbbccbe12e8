//go:build !linux && !windows

package sameuser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// lsof is part of macOS, which has no public call that lists sockets without cgo.
const lsof = "/usr/sbin/lsof"

// asking keeps a flood of connections from starting a flood of processes.
var asking sync.Mutex

func checkOwner(s socket) error {
	asking.Lock()
	defer asking.Unlock()
	user, port := strconv.Itoa(os.Geteuid()), fmt.Sprint("-iTCP:", s.local.Port())
	listing, err := exec.Command(lsof, "-n", "-P", "-w", "-Fn", "-a", "-u", user, port).Output()
	if _, foundNone := errors.AsType[*exec.ExitError](err); err != nil && !foundNone {
		return err
	}
	if !slices.Contains(strings.Split(string(listing), "\n"), fmt.Sprintf("n%s->%s", s.local, s.remote)) {
		return ErrStranger
	}
	return nil
}
