package policy

import (
	"cmp"
	"sync"
)

// Prepare does what DeadRules and most verdicts will need, with each dialect on
// a core of its own: they share nothing. Beside them runs also, which must not use p.
func (p *Policy) Prepare(also func()) {
	tasks := []func(){also, func() { p.Bind(NewAgent("Googlebot")).sets() }, func() { p.tally(p.inUse(false)) }}
	panics := make([]any, len(tasks))
	var running sync.WaitGroup
	for i, task := range tasks {
		running.Go(func() {
			defer func() { panics[i] = recover() }()
			task()
		})
	}
	running.Wait()
	// Only on the caller's goroutine can the server survive a bug.
	if cause := cmp.Or(panics...); cause != nil {
		panic(cause)
	}
}
