package policy

import (
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/pattern"
)

// Beating lists the opposite rules that outrank the one on line n on some URL,
// for any crawler of its group.
func (p *Policy) Beating(n int) []int {
	var lines []int
	budget := &pattern.Budget{Steps: ruleBudget}
	seen := map[Rulebook]bool{}
	for _, agentLine := range p.AgentLines(p.tree.GroupAt(catalog.Google, n)) {
		b, ok := p.BindLine(agentLine)
		if !ok || seen[b.Rulebook()] || !budget.Spend(100) {
			continue
		}
		seen[b.Rulebook()] = true
		var r rule
		r.read(placedLine{p.tree.Line(n), int32(n)}, b.Agent.Dialect)
		for part := range r.parts() {
			for _, rival := range b.sets().rivals(part, budget) {
				if rival.rank > part.rank && overlap(part, rival, budget) {
					lines = append(lines, int(rival.owner().number))
				}
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func overlap(a, b *rule, budget *pattern.Budget) bool {
	for range pattern.Common(a.pattern, b.pattern, budget) {
		return true
	}
	return false
}

// rivals lists the opposite rules that may share a path with r.
func (sets ruleSets) rivals(r *rule, budget *pattern.Budget) []*rule {
	var rivals []*rule
	for _, s := range sets {
		if r.allow || s.allows > 0 {
			s.index.Overlapping(r.pattern, budget, func(other *rule) {
				if other.allow != r.allow {
					rivals = append(rivals, other)
				}
			})
		}
	}
	return rivals
}
