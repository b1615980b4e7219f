package policy

import (
	"iter"
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/pattern"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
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
		lines = append(lines, b.meets(p.tree.Line(n), budget, func(r, rival *rule) bool { return r.rank < rival.rank })...)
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

// rivals yields the opposite rules that may share a path with r.
func (sets ruleSets) rivals(r *rule, budget *pattern.Budget) iter.Seq[*rule] {
	return func(yield func(*rule) bool) {
		for _, s := range sets {
			if !r.allow && s.allows == 0 {
				continue
			}
			for other := range s.index.Overlapping(r.pattern) {
				if !budget.Spend(1) || other.allow != r.allow && !yield(other) {
					return
				}
			}
		}
	}
}

// WouldOverrule reports whether adding a rule line would beat one of the
// crawler's own rules on some URL.
func (b Binding) WouldOverrule(line *syntax.Line) bool {
	return len(b.meets(line, &pattern.Budget{Steps: ruleBudget}, func(r, rival *rule) bool { return r.rank > rival.rank })) > 0
}

// meets lists the lines of the chosen opposite rules that share a path with a rule line.
func (b Binding) meets(line *syntax.Line, budget *pattern.Budget, chosen func(r, rival *rule) bool) []int {
	var lines []int
	var r rule
	r.read(placedLine{line: line}, b.Agent.Dialect)
	for part := range r.parts() {
		for rival := range b.sets().rivals(part, budget) {
			if chosen(part, rival) && overlap(part, rival, budget) {
				lines = append(lines, int(rival.owner().number))
			}
		}
	}
	return lines
}
