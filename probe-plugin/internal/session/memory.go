package session

import (
	"context"
	"fmt"
	"os"

	"github.com/ogkernel/ogkernel/internal/inspect"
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
	Stream struct {
		Budget *uint64 `json:"budget"`
		Used   *uint64 `json:"used"`
		Peak   *uint64 `json:"peak"`
	} `json:"stream"`
	Audio *uint64 `json:"audio"` // decoded sound
}

func (s *Session) memory(ctx context.Context, _ none) (report memoryReport, err error) {
	report.Host, report.World.Entities = "native", s.status.Entities
	if report.Heap, err = ask[inspect.Heap](ctx, s, inspect.MethodHeap, nil); err != nil {
		return report, err
	}
	if report.Audio, err = askOptional[*uint64](ctx, s, "og.audio.memory", nil); err != nil {
		return report, err
	}
	if err := s.kernel.Call(ctx, "og.stream.memory", nil, &report.Stream); err != nil && !unserved(err) {
		return report, err
	}
	slots, err := s.kernel.Plugins(ctx)
	total := resident(os.Getppid())
	for _, slot := range slots {
		total += resident(slot.PID)
	}
	if total > 0 {
		report.Resident = &total
	}
	return report, err
}

// resident returns a process's resident bytes, or 0 where there is no /proc.
func resident(pid int) uint64 {
	var size, pages uint64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	return pages * uint64(os.Getpagesize())
}
