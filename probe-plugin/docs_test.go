package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// blocks returns the fenced blocks of one language in a page of the manual.
func blocks(t *testing.T, page, language string) (found []string) {
	text := readFile(t, filepath.Join(plugintest.Root(), "docs", page))
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	if found == nil {
		t.Fatalf("%s has no %s block", page, language)
	}
	return found
}

// TestTheManualsCommands types each "$" line into a shell. The lines after it are
// how its output starts, where "..." stands for the rest of a line.
func TestTheManualsCommands(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for a POSIX shell")
	}
	for _, session := range append(blocks(t, "testing.md", "console"), blocks(t, "probe.md", "console")...) {
		dir := filepath.Dir(borrow(t, plugintest.Example("skyhop")))
		for _, exchange := range strings.Split("\n"+session, "\n$ ")[1:] {
			line, want, _ := strings.Cut(exchange, "\n")
			line, background := strings.CutSuffix(line, " &")
			cmd := exec.Command("sh", "-c", "exec "+line)
			cmd.Dir, cmd.Env = dir, append(os.Environ(),
				"PATH="+filepath.Dir(plugintest.Program(t, "ogkernel"))+":"+os.Getenv("PATH"))
			process := plugintest.Start(t, cmd)
			if background {
				process.Line(strings.TrimSuffix(want, "..."))
				continue
			}
			pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), `\.\.\.`, ".*")
			if r := process.Wait(); r.Status != 0 || !regexp.MustCompile(pattern).MatchString(r.Stdout) {
				t.Fatalf("%s\nshould print\n%s\n%v", line, want, r)
			}
		}
	}
}

func TestTheManualsPlaytests(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for i, text := range blocks(t, "testing.md", "toml") {
		writeFile(t, filepath.Join(dir, fmt.Sprintf("manual-%d.toml", i)), text)
	}
	if r := plugintest.Run(t, "test", dir, "--no-render", "--config", plugintest.Example("skyhop")); r.Status != 0 {
		t.Error(r)
	}
}
