package pattern

// Budget bounds work in steps of matching and walking. Unlike a time limit, it
// gives the same answer on every machine. A nil Budget never runs out.
type Budget struct {
	Steps int
}

// Spend takes n steps and reports whether they were there to take.
func (b *Budget) Spend(n int) bool {
	if b == nil {
		return true
	}
	b.Steps -= n
	return b.Steps >= 0
}

// Exhausted reports whether some work was cut short.
func (b *Budget) Exhausted() bool {
	return b != nil && b.Steps < 0
}
