package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap's goal is the larger of these. Go's defaults, 4 MB and 100%, collect
// every few keystrokes in a small file, and double the memory of a large one.
const (
	heapFloor     = 14 << 20
	growthPercent = 50
)

// PaceCollector sets the collector's goal now and after each collection.
func PaceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	// Below 4 MB the runtime applies the percentage to those 4 MB.
	base := max(live[0].Value.Uint64(), 4<<20)
	debug.SetGCPercent(max(growthPercent, int(100*heapFloor/base)-100))
	runtime.AddCleanup(new([16]*byte), func(struct{}) { PaceCollector() }, struct{}{})
}
