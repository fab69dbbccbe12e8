//go:build unix

// Command web measures ogkernel beside Ebitengine in headless Chromium: the download, the time to the first frame,
// and what a frame of many sprites costs the page's thread. Run it in bench/sprites.
package main

import (
	"bufio"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

var (
	//go:embed spy.js
	spy string
	//go:embed ebiten.html
	ebitenPage string

	sprites = flag.Int("sprites", 20_000, "how many sprites")
	frames  = flag.Int("frames", 120, "how many frames to count")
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
	url string
}

func main() {
	flag.Parse()
	check(os.MkdirAll(work, 0o777))
	template := "<!doctype html><script>" + spy + "</script>{{.Head}}<div style='height: 100vh'>{{.Game}}</div>"
	check(os.WriteFile(work+"/template.html", []byte(template), 0o666))
	b := &bench{site: site{files: map[string][]byte{}, results: make(chan result)}}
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
		fmt.Printf("%-34s %5.2f MB gzipped, %.2fx\n", "ogkernel's "+name, float64(ours)/1e6, float64(ours)/float64(theirs))
	}
}

func (b *bench) starts() {
	b.addEbiten("/ebiten", "./web/hello")
	b.addOurs("/hello", "hello")
	defer b.rate.Store(0)
	for _, rate := range []int64{0, homeLine} {
		b.rate.Store(rate)
		var theirs, ours []float64
		for range *tries {
			theirs = append(theirs, b.visit(b.url+"/ebiten/index.html?").FirstFrame)
			ours = append(ours, b.visit(b.url+"/hello/index.html?").FirstFrame)
		}
		fmt.Printf("first frame at %2d Mbit/s (0 is loopback): Ebitengine %4.0f ms, ogkernel %4.0f ms, %.2fx\n",
			rate*8/1e6, median(theirs), median(ours), median(ours)/median(theirs))
	}
}

func (b *bench) swarms() {
	b.addEbiten("/swarm", "./ebiten")
	b.addFolder("/pictures", examples+"swarm/assets")
	for _, kind := range []string{"dots", "mixed"} {
		ours := b.visitServed(fmt.Sprintf("spawn:%d:%s", *sprites, kind))
		fmt.Printf("%d %-5s %-24s %6.2f ms of the thread, a frame every %.1f ms\n",
			*sprites, kind, "ogkernel", ours.Busy, ours.Interval)
		for i, way := range []string{"DrawImage", "DrawTriangles"} {
			theirs := b.visit(fmt.Sprintf("%s/swarm/index.html?frames=%d&arg=-assets=/pictures&arg=-time=1h"+
				"&arg=-sprites=%d&arg=-mixed=%t&arg=-triangles=%t", b.url, *frames, *sprites, kind == "mixed", i == 1))
			fmt.Printf("%d %-5s %-24s %6.2f ms of the thread; ogkernel takes %.2fx\n",
				*sprites, kind, "Ebitengine "+way, theirs.Busy, ours.Busy/theirs.Busy)
		}
	}
}

func (b *bench) heap() {
	b.addOurs("/counted", "hello", "--set", heapCount)
	r := b.visit(fmt.Sprintf("%s/counted/index.html?frames=%d", b.url, *frames))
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

// visitServed measures the swarm under --web, since a bundle takes no --setup.
func (b *bench) visitServed(setup string) result {
	cmd := ogkernel("swarm", "--web", "--setup", setup)
	lines := bufio.NewScanner(must(cmd.StdoutPipe()))
	check(cmd.Start())
	defer func() { _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() }()
	lines.Scan()
	return b.visit(fmt.Sprintf("%s?frames=%d", strings.TrimPrefix(lines.Text(), "web: "), *frames))
}

// visit opens a page in a new browser, which has nothing in its caches.
func (b *bench) visit(url string) result {
	profile := must(os.MkdirTemp("", "chromium"))
	defer os.RemoveAll(profile)
	cmd := exec.Command("chromium", "--headless", "--window-size=640,500", "--no-first-run", "--user-data-dir="+profile,
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--disable-extensions",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", url+"&report="+b.url)
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(cmd.Start())
	defer func() { _, _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL), cmd.Wait() }()
	return <-b.results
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
