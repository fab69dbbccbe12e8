package agent

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
)

const manualDoc = `Read the engine's manual. With no arguments, list its pages. The page "recipes" has tested code for
the usual tasks. Look here before writing physics, navigation, dialogue, UI, saves or netcode: the engine has them.`

type manualArgs struct {
	Page   string `json:"page,omitempty" jsonschema:"a page to read, such as navigation"`
	Search string `json:"search,omitempty" jsonschema:"list the lines of all pages that hold this text"`
}

func (a *agent) manual(_ context.Context, in manualArgs) (answer, error) {
	pages, err := readManual()
	if err != nil {
		return answer{}, err
	}
	var names, lines []string
	for _, p := range pages {
		names = append(names, p.name)
		switch {
		case in.Page == p.name:
			return answer{text: p.text}, nil
		case in.Search != "":
			lines = append(lines, p.linesWith(in.Search)...)
		default:
			title, _, _ := strings.Cut(p.text, "\n")
			lines = append(lines, p.name+": "+strings.TrimPrefix(title, "# "))
		}
	}
	if in.Page != "" {
		return answer{}, fault.New("manual-page", "there is no page %q", in.Page).
			Fix("%s", fault.Suggest(in.Page, names))
	}
	return answer{text: strings.Join(append(lines, fmt.Sprint(len(lines), " found")), "\n")}, nil
}

// manualPage is a file of the docs folder, named without its extension.
type manualPage struct{ name, text string }

func (p manualPage) linesWith(words string) (found []string) {
	for line := range strings.Lines(p.text) {
		if strings.Contains(strings.ToLower(line), strings.ToLower(words)) {
			found = append(found, p.name+": "+strings.TrimSpace(line))
		}
	}
	return found
}

// readManual reads the pages that came with the kernel, beside its bin folder.
func readManual() (pages []manualPage, err error) {
	kernel, err := launch.Kernel("")
	if err != nil {
		return nil, err
	}
	kernel, err = filepath.EvalSymlinks(kernel)
	if err != nil {
		return nil, err
	}
	docs := os.DirFS(filepath.Join(filepath.Dir(kernel), "..", "docs"))
	files, err := fs.ReadDir(docs, ".")
	for _, file := range files {
		if name, isPage := strings.CutSuffix(file.Name(), ".md"); isPage {
			text, err := fs.ReadFile(docs, file.Name())
			if err != nil {
				return nil, err
			}
			pages = append(pages, manualPage{name, string(text)})
		}
	}
	return pages, err
}
