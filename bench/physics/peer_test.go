package physics

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// peer is another engine, as a program that reads a scene and prints its CPU seconds and then its bodies' poses.
type peer struct {
	name    string
	inSpace bool
	source  string // in peers/
	flags   string // for the C++ compiler
}

var peers = []peer{
	{"Box2D 2.4 (native)", false, "box2d.cpp", "-lbox2d"},
	{"Box2D v3 (WebAssembly)", false, "box2d3.mjs", ""},
	{"Bullet (native)", true, "bullet.cpp", "-I/usr/include/bullet -lBulletDynamics -lBulletCollision -lLinearMath"},
	{"Rapier (WebAssembly)", true, "rapier.mjs", ""},
	{"Jolt (WebAssembly)", true, "jolt.mjs", ""},
}

// command installs or compiles what the peer needs, once, and returns the command that runs it.
func (p peer) command() (*exec.Cmd, error) {
	source := filepath.Join("peers", p.source)
	program, native := strings.CutSuffix(filepath.Join("bin", p.source), ".cpp")
	build := exec.Command("c++", append([]string{"-O2", "-o", program, source}, strings.Fields(p.flags)...)...)
	run := exec.Command(program)
	if !native {
		program = filepath.Join("peers", "node_modules")
		build, run = exec.Command("npm", "install", "--prefix", "peers",
			"--no-package-lock"), exec.Command("node", source)
	}
	if _, err := os.Stat(program); err == nil {
		return run, nil
	}
	if err := os.MkdirAll("bin", 0o755); err != nil {
		return nil, err
	}
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", build, err, output)
	}
	return run, nil
}

func (p peer) run(s *scene) (r result, err error) {
	command, err := p.command()
	if err != nil {
		return r, err
	}
	var description, output bytes.Buffer
	s.write(&description)
	command.Stdin, command.Stdout, command.Stderr = &description, &output, os.Stderr
	if err := command.Run(); err != nil {
		return r, fmt.Errorf("%s: %w", p.name, err)
	}
	var seconds float64
	_, err = fmt.Fscan(&output, &seconds)
	r.cpu, r.end = time.Duration(seconds/float64(s.steps)*float64(time.Second)), make([]pose, len(s.bodies))
	for i := 0; i < len(r.end) && err == nil; i++ {
		at, q := &r.end[i].position, &r.end[i].rotation
		_, err = fmt.Fscan(&output, &at.X, &at.Y, &at.Z, &q.X, &q.Y, &q.Z, &q.W)
	}
	return r, err
}
