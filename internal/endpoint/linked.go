package endpoint

import (
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// In a linked program, a main function does not serve its plugin over gRPC, but hands it over here.
// There is one such program in a process, so this state is the package's.
var (
	// Host runs the program, given the plugin that its main function serves first. It does not return.
	Host func(first contract.Plugin)

	capturing sync.Mutex
	captor    atomic.Pointer[chan contract.Plugin]
)

// Hand takes the plugin that a main function serves, and does not return.
func Hand(plugin contract.Plugin) {
	if handed := captor.Swap(nil); handed != nil {
		*handed <- plugin
		select {}
	}
	if Host == nil {
		panic("this program has no host in it: build it with `ogkernel build --linked`")
	}
	Host(plugin)
}

// Capture calls a main function as if a process had started, and returns the plugin that it serves.
func Capture(main func()) contract.Plugin {
	capturing.Lock()
	defer capturing.Unlock()
	handed := make(chan contract.Plugin)
	captor.Store(&handed)
	go main()
	return <-handed
}
