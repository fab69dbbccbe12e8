package members

import (
	"context"
	"fmt"
	"os"

	audiocalls "github.com/ogkernel/ogkernel/internal/audio/calls"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
)

// memoryReport is in bytes. What cannot be read is null.
type memoryReport struct {
	Host     string       `json:"host"`
	Linear   *uint64      `json:"linear"`   // of WebAssembly hosts
	Resident *uint64      `json:"resident"` // of the kernel and every plugin; shared pages count in each
	Heap     inspect.Heap `json:"heap"`
	World    struct {
		Entities int `json:"entities"`
	} `json:"world"`
	Stream streamMemory `json:"stream"`
	Audio  *uint64      `json:"audio"` // decoded sound
}

type streamMemory struct {
	Budget *uint64 `json:"budget"`
	Used   *uint64 `json:"used"`
	Peak   *uint64 `json:"peak"`
}

var callStreamMemory = plugins.NewCall[none, streamMemory]("og.stream.memory", "")

func (m runMembers) memory(ctx context.Context, _ none) (report memoryReport, err error) {
	report.Host = "native"
	report.World.Entities = m.clock.Status.Entities
	report.Heap, err = inspect.CallHeap.Call(ctx, m.kernel, none{})
	if err != nil {
		return report, err
	}
	report.Audio, err = observe.Optional(audiocalls.Memory.Call(ctx, m.kernel, none{}))
	if err != nil {
		return report, err
	}
	report.Stream, err = observe.Optional(callStreamMemory.Call(ctx, m.kernel, none{}))
	if err != nil {
		return report, err
	}
	slots, err := m.kernel.Plugins(ctx)
	var total uint64
	for pid := range processes(slots) {
		total += resident(pid)
	}
	if total > 0 {
		report.Resident = &total
	}
	return report, err
}

// processes returns the run's. A linked run is this one alone; in any other, the kernel is our parent.
func processes(slots []plugins.Slot) map[int]bool {
	pids := map[int]bool{os.Getpid(): true}
	for _, slot := range slots {
		if slot.PID != 0 {
			pids[slot.PID] = true
		}
	}
	if len(pids) > 1 {
		pids[os.Getppid()] = true
	}
	return pids
}

// resident returns a process's resident bytes, or 0 where there is no /proc.
func resident(pid int) uint64 {
	var size, pages uint64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	return pages * uint64(os.Getpagesize())
}
