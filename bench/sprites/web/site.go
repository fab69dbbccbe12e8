//go:build linux

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// site serves files as a good host does, gzipped, over a line of some speed that all requests share.
type site struct {
	files   map[string][]byte // gzipped already
	reports chan report
	heard   chan struct{} // lets the page go on after a report
	rate    atomic.Int64  // bytes a second; 0 is no limit
	line    sync.Mutex
}

// report is what spy.js posts: totals since the page began, with times in milliseconds.
type report struct {
	Time, Frames, Objects, Bytes float64

	thread float64 // the CPU time of the page's thread
}

func gzipped(data []byte) []byte {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	must(w.Write(data))
	check(w.Close())
	return zipped.Bytes()
}

func (s *site) add(name string, data []byte) {
	if path.Ext(name) != ".gz" {
		data = gzipped(data)
	}
	s.files[name] = data
}

func (s *site) addFolder(name, dir string) {
	check(fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s.add(path.Join(name, file), must(os.ReadFile(path.Join(dir, file))))
		}
		return err
	}))
}

// size adds up the files under a folder that a test accepts.
func (s *site) size(folder string, counts func(name string) bool) (total int) {
	for name, data := range s.files {
		if strings.HasPrefix(name, folder+"/") && counts(name) {
			total += len(data)
		}
	}
	return total
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPost {
		var posted report
		check(json.NewDecoder(r.Body).Decode(&posted))
		s.reports <- posted
		<-s.heard
		return
	}
	data, found := s.files[r.URL.Path]
	if !found {
		http.NotFound(w, r)
		return
	}
	if extension := path.Ext(r.URL.Path); extension != ".gz" {
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Content-Type", mime.TypeByExtension(extension))
	}
	const packet = 64 << 10
	for ; len(data) > 0; data = data[min(packet, len(data)):] {
		s.send(w, data[:min(packet, len(data))])
	}
}

func (s *site) send(w http.ResponseWriter, data []byte) {
	if rate := s.rate.Load(); rate > 0 {
		s.line.Lock()
		time.Sleep(time.Duration(len(data)) * time.Second / time.Duration(rate))
		s.line.Unlock()
	}
	_, _ = w.Write(data) // the browser may have gone
}
