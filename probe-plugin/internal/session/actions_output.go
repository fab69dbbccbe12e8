package session

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
)

// write stores a file in the output folder and lists it in the summary.
func (s *Session) write(name string, data []byte) (string, error) {
	path, err := s.out.Write(name, data)
	if err == nil && !slices.Contains(s.Outputs, path) {
		s.Outputs = append(s.Outputs, path)
	}
	return path, err
}

// fileName returns the path that a step gave, or else its default.
func (s *Session) fileName(c cue, path, extension string) string {
	return cmp.Or(path, fmt.Sprintf("%s-%06d.%s", c.Action, s.status.Tick, extension))
}

func (s *Session) output(c cue, path, extension string, data []byte) error {
	_, err := s.write(s.fileName(c, path, extension), data)
	return err
}

// outputJSON writes the result of a call, unless the call failed.
func (s *Session) outputJSON(c cue, path string, value any, err error) error {
	if err != nil {
		return err
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return s.output(c, path, "json", text.Bytes())
}

func (s *Session) actScreenshot(ctx context.Context, c cue) error {
	var size frameSize
	if n := len(c.Args); n > 0 {
		edge, err := strconv.Atoi(c.Args[n-1])
		switch {
		case err == nil && (edge < 1 || edge > maxFrameEdge):
			return errUsage
		case err == nil:
			size = s.surfaceScaledTo(edge)
			fallthrough
		case c.Args[n-1] == "full":
			c.Args = c.Args[:n-1]
		}
	}
	if slices.Contains([]string{".jpg", ".jpeg", ".gif", ".bmp", ".webp"}, asset.Ext(c.Rest(0))) {
		return fault.New("script-arguments", "a screenshot is a PNG").Fix("end its name in .png")
	}
	picture, err := s.capture(ctx, size)
	if errors.Is(err, expect.ErrNoRenderer) {
		s.Unchecked = append(s.Unchecked, s.fileName(c, c.Rest(0), "png")+": "+expect.ErrNoRenderer.Error())
		return nil
	}
	if err != nil {
		return err
	}
	return s.output(c, c.Rest(0), "png", picture.PNG)
}

func (s *Session) surfaceScaledTo(longEdge int) frameSize {
	width, height := s.kernel.Settings.Width, s.kernel.Settings.Height
	scale := func(n int) int { return max(1, int(math.Round(float64(n*longEdge)/float64(max(width, height))))) }
	return frameSize{scale(width), scale(height)}
}

func (s *Session) actDescribe(ctx context.Context, c cue) error {
	description, err := s.describe(ctx, none{})
	return s.outputJSON(c, c.Rest(0), description, err)
}

func dumping(what string) func(*Session, context.Context, cue) error {
	return func(s *Session, ctx context.Context, c cue) error {
		dump, err := s.dump(ctx, dumpParams{What: what})
		return s.outputJSON(c, c.Rest(0), dump, err)
	}
}

func (s *Session) actDumpEntity(ctx context.Context, c cue) error {
	if len(c.Args) == 0 {
		return errUsage
	}
	dump, err := s.dump(ctx, dumpParams{What: "entity", ID: c.Args[0]})
	return s.outputJSON(c, c.Rest(1), dump, err)
}

func (s *Session) actGet(ctx context.Context, c cue) error {
	if len(c.Args) == 0 {
		return errUsage
	}
	value, err := ask[json.RawMessage](ctx, s, inspect.MethodGet, inspect.Path{Path: c.Args[0]})
	return s.outputJSON(c, c.Rest(1), value, err)
}

func (s *Session) actHelp(ctx context.Context, c cue) error {
	usages, err := s.usages(ctx)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, u := range usages {
		fmt.Fprintf(&text, "%s\n    %s\n", u.Usage, u.Doc)
	}
	return s.output(c, c.Rest(0), "txt", []byte(text.String()))
}
