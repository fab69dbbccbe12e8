//go:build linux

// Command web measures ogkernel beside Ebitengine in headless Chromium: the download, the time to the first frame,
// and what a frame of many sprites costs the page's thread. Run it in bench/sprites.
package main

import (
	"bufio"
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

var (
	//go:embed spy.js
	spy string
	//go:embed ebiten.html
	ebitenPage string

	sprites = flag.Int("sprites", 20_000, "how many sprites")
	kinds   = flag.String("kinds", "dots,mixed", "which swarms")
	frames  = flag.Int("frames", 100, "how many frames to count")
	tries   = flag.Int("tries", 3, "how many loads to take the median of")
	parts   = flag.String("parts", "size,start,sprites,heap", "what to measure")
)

const (
	examples  = "../../examples/"
	work      = "bin/web"
	heapCount = "plugins.heapcount.link=github.com/ogkernel/ogkernel/internal/browser/heapcount"
	homeLine  = 20e6 / 8 // bytes a second
)

type bench struct {
	site
	url         string
	interrupted context.Context
}

func main() {
	flag.Parse()
	check(os.MkdirAll(work, 0o777))
	template := "<!doctype html><script>" + spy + "</script>{{.Head}}<div style='height: 100vh'>{{.Game}}</div>"
	check(os.WriteFile(work+"/template.html", []byte(template), 0o666))
	b := &bench{site: site{files: map[string][]byte{}, reports: make(chan report), heard: make(chan struct{})}}
	b.interrupted, _ = signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	server := httptest.NewServer(&b.site)
	b.url = server.URL
	for part := range strings.SplitSeq(*parts, ",") {
		map[string]func(){"size": b.sizes, "start": b.starts, "sprites": b.swarms, "heap": b.heap}[part]()
	}
}

func (b *bench) sizes() {
	b.addEbiten("/ebiten", "./web/hello")
	b.addOurs("/hello", "hello")
	b.addOurs("/skyhop", "skyhop")
	isCode := func(name string) bool {
		return !strings.Contains(name, "/assets/") && !strings.Contains(name, "/licences/")
	}
	theirs := b.size("/ebiten", isCode)
	fmt.Printf("%-34s %5.2f MB gzipped\n", "Ebitengine's hello", float64(theirs)/1e6)
	for _, name := range []string{"hello", "skyhop"} {
		ours := b.size("/"+name, isCode)
		ratio := float64(ours) / float64(theirs)
		fmt.Printf("%-34s %5.2f MB gzipped, %.2fx\n", "ogkernel's "+name, float64(ours)/1e6, ratio)
	}
}

func (b *bench) starts() {
	b.addEbiten("/ebiten", "./web/hello")
	b.addOurs("/hello", "hello")
	defer b.rate.Store(0)
	for _, rate := range []int64{0, homeLine} {
		b.rate.Store(rate)
		var waits, threads [2][]float64
		for range *tries {
			for i, folder := range []string{"/ebiten", "/hello"} {
				first := b.visit(b.url+folder+"/index.html?", 1)[0]
				waits[i] = append(waits[i], first.Time)
				threads[i] = append(threads[i], first.thread)
			}
		}
		compare(fmt.Sprintf("first frame at %d Mbit/s (0 is loopback)", rate*8/1e6), median(waits[0]), median(waits[1]))
		compare("  of which the page's thread ran for", median(threads[0]), median(threads[1]))
	}
}

func compare(work string, theirs, ours float64) {
	fmt.Printf("%-42s Ebitengine %7.2f ms, ogkernel %7.2f ms, %.2fx\n", work, theirs, ours, ours/theirs)
}

func (b *bench) swarms() {
	b.addEbiten("/swarm", "./ebiten")
	b.addFolder("/pictures", examples+"swarm/assets")
	for kind := range strings.SplitSeq(*kinds, ",") {
		ours := b.eachServedFrame(fmt.Sprintf("spawn:%d:%s", *sprites, kind))
		for _, way := range []string{"DrawImage", "DrawTriangles"} {
			flags := fmt.Sprintf("arg=-sprites=%d&arg=-mixed=%t&arg=-triangles=%t",
				*sprites, kind == "mixed", way == "DrawTriangles")
			theirs := b.eachFrame(b.url + "/swarm/index.html?arg=-assets=/pictures&arg=-time=1h&" + flags)
			compare(fmt.Sprintf("a frame of %d %s, with %s", *sprites, kind, way), theirs.thread, ours.thread)
		}
	}
}

func (b *bench) heap() {
	b.addOurs("/counted", "hello", "--set", heapCount)
	r := b.eachFrame(b.url + "/counted/index.html?")
	fmt.Printf("a steady frame of hello, with its tick and its sound: %.0f objects, %.0f bytes\n", r.Objects, r.Bytes)
}

func (b *bench) addEbiten(folder, pkg string) {
	if b.files[folder+"/index.html"] != nil {
		return
	}
	program := work + folder + ".wasm"
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", program, pkg)
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	check(build.Run())
	root := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	b.add(folder+"/game.wasm", must(os.ReadFile(program)))
	b.add(folder+"/wasm_exec.js", must(os.ReadFile(root+"/lib/wasm/wasm_exec.js")))
	b.add(folder+"/index.html", []byte(strings.Replace(ebitenPage, "/*SPY*/", spy, 1)))
}

func ogkernel(example string, args ...string) *exec.Cmd {
	template := must(filepath.Abs(work + "/template.html"))
	args = append(args, "--config", examples+example+"/game.toml", "--set", "web.template="+template)
	cmd := exec.Command("../../bin/ogkernel", args...)
	cmd.Stderr = os.Stderr
	return cmd
}

func (b *bench) addOurs(folder, example string, flags ...string) {
	if b.files[folder+"/index.html"] == nil {
		check(ogkernel(example, append([]string{"bundle", "--platform", "web", "--out", work}, flags...)...).Run())
		b.addFolder(folder, work+"/"+example+"-web")
	}
}

// eachServedFrame measures the swarm under --web, since a bundle takes no --setup.
func (b *bench) eachServedFrame(setup string) report {
	cmd := ogkernel("swarm", "--web", "--setup", setup, "--set", "plugins.trace.enabled=false")
	lines := bufio.NewScanner(must(cmd.StdoutPipe()))
	check(cmd.Start())
	defer func() { _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() }()
	lines.Scan()
	return b.eachFrame(strings.TrimPrefix(lines.Text(), "web: ") + "?")
}

// visit opens a page, and returns so many of its reports.
func (b *bench) visit(url string, count int) (reports []report) {
	chromium := openBrowser(url + "&report=" + b.url)
	defer chromium.close()
	for range count {
		select {
		case r := <-b.reports:
			r.thread = chromium.threadTime()
			reports = append(reports, r)
			b.heard <- struct{}{}
		case <-time.After(5 * time.Minute):
			panic("no report from " + url)
		case <-b.interrupted.Done():
			panic("interrupted") // which, unlike an exit, ends the browser and the server
		}
	}
	return reports
}

// eachFrame returns what one steady frame of a page costs. Its address ends with a query, or a question mark.
func (b *bench) eachFrame(url string) report {
	reports := b.visit(fmt.Sprintf("%s&frames=%d", url, *frames), 2)
	first, last := reports[0], reports[1]
	drawn := last.Frames - first.Frames
	return report{
		Objects: (last.Objects - first.Objects) / drawn,
		Bytes:   (last.Bytes - first.Bytes) / drawn,
		thread:  (last.thread - first.thread) / drawn,
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
