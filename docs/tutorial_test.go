//go:build unix

package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// TestTheTutorialCanBeFollowed does what the page says, in order: it writes each file, makes each edit and types each
// line of a console block. It leaves out the sh blocks, which open a window or a browser.
func TestTheTutorialCanBeFollowed(t *testing.T) {
	t.Parallel()
	r := reader{t, t.TempDir()}
	for _, b := range blocksOf(readFile(t, "getting-started.md")) {
		switch {
		case b.language == "console":
			for _, exchange := range strings.Split("\n"+b.text, "\n$ ")[1:] {
				line, output, _ := strings.Cut(exchange, "\n")
				r.enter(line, output)
			}
		case b.language == "diff":
			r.edit(b)
		case b.file() != "":
			writeFile(t, b.text, r.dir, b.file())
		}
	}
	readFile(t, r.dir, "dist", "gems-web", "index.html")
	r.enter("ogkernel vet", "packages 1 findings 0")
}

// reader is someone at a terminal.
type reader struct {
	t   *testing.T
	dir string
}

// enter runs a line, and wants its output to start as given, where "..." stands for anything.
func (r *reader) enter(line, output string) {
	if folder, ok := strings.CutPrefix(line, "cd "); ok {
		r.dir = filepath.Join(r.dir, folder)
		return
	}
	cmd := exec.Command("sh", "-c", "exec "+line)
	cmd.Dir = r.dir
	cmd.Env = append(os.Environ(), "PATH="+filepath.Dir(plugintest.Program(r.t, "ogkernel"))+":"+os.Getenv("PATH"))
	result := plugintest.Start(r.t, cmd).Wait()

	status := 0
	if strings.Contains(output, "1 failed") || strings.Contains(output, "invariant: ") {
		status = 1
	}
	pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(output)), ` \.\.\.`, `\.\.\.`)
	pattern = strings.ReplaceAll(pattern, `\.\.\.`, ".*")
	if result.Status != status || !regexp.MustCompile(pattern).MatchString(result.Stdout) {
		r.t.Fatalf("%s\nshould print\n%s\n%v", line, output, result)
	}
}

// edit replaces a diff's removed lines with its added ones.
func (r *reader) edit(diff block) {
	lines := map[byte]string{}
	_, body, _ := strings.Cut(diff.text, "\n")
	for line := range strings.Lines(body) {
		lines[line[0]] += line[1:]
	}
	text := readFile(r.t, r.dir, diff.file())
	if strings.Count(text, lines['-']) != 1 {
		r.t.Fatalf("%s should have this once:\n%s", diff.file(), lines['-'])
	}
	writeFile(r.t, strings.Replace(text, lines['-'], lines['+'], 1), r.dir, diff.file())
}
