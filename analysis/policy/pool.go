package policy

import (
	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
)

// setPool makes one dialect's rule sets, out of those of the previous version
// where it can.
type setPool struct {
	dialect catalog.Dialect
	made    []*ruleSet
	spare   map[*syntax.Line]*ruleSet // By the lines that anchors picks.
	single  map[syntax.Group]*ruleSet // Sets of one group, which teams share.
	merged  int                       // Lines in sets of several groups.
	scratch []placedLine
	focus   *URL // If set, the sets hold only the rules that bear on this URL.
}

// mergeAllowance bounds the copies that merging makes. Thousands of crawlers
// that share one large group and each have another would need a copy each.
const mergeAllowance = 200_000

// release makes the sets available to the next version.
func (p *setPool) release() {
	clear(p.single)
	p.merged = 0
	if len(p.made) == 0 {
		// This version was never asked anything, so the spares are still the latest.
		return
	}
	if p.spare == nil {
		p.spare = make(map[*syntax.Line]*ruleSet, 2*len(p.made))
	}
	clear(p.spare)
	for _, s := range p.made {
		s.inUse = false
		for _, i := range anchors(len(s.rules)) {
			p.spare[s.rules[i].line] = s
		}
	}
	clear(p.made)
	p.made = p.made[:0]
}

// anchors picks the rules by which a set is recognised after an edit. An edit
// that changes the first rule can also move the last one across Google's cut.
func anchors(rules int) [3]int {
	return [...]int{0, min(1, rules-1), rules - 1}
}

func (p *setPool) setsFor(r *reading, groups []syntax.Group) ruleSets {
	size := 0
	for _, g := range groups {
		size += g.End - g.Rules
	}
	sets := ruleSets{}
	if len(groups) > 1 && p.merged+size <= mergeAllowance+2*len(r.whole) {
		p.merged += size
		return sets.with(p.setFor(r, groups))
	}
	if p.single == nil {
		p.single = make(map[syntax.Group]*ruleSet, len(r.groups))
	}
	for i, g := range groups {
		s, ok := p.single[g]
		if !ok {
			s = p.setFor(r, groups[i:i+1])
			p.single[g] = s
		}
		sets = sets.with(s)
	}
	return sets
}

func (sets ruleSets) with(s *ruleSet) ruleSets {
	if s == nil {
		return sets
	}
	return append(sets, s)
}

// setFor returns nil for groups without rules.
func (p *setPool) setFor(r *reading, groups []syntax.Group) *ruleSet {
	lines := p.scratch[:0]
	for _, g := range groups {
		for n, line := range r.lines(g.Rules, g.End) {
			if line.Field(p.dialect).IsRule() && (p.focus == nil || bearsOn(line, *p.focus, p.dialect)) {
				lines = append(lines, placedLine{line, int32(n)})
			}
		}
	}
	p.scratch = lines
	if len(lines) == 0 {
		return nil
	}
	s := p.closestSpare(lines)
	if s != nil {
		s.update(lines)
	} else {
		s = &ruleSet{dialect: p.dialect}
		s.build(lines)
	}
	s.inUse, p.made = true, append(p.made, s)
	return s
}

func (p *setPool) closestSpare(lines []placedLine) *ruleSet {
	for _, i := range anchors(len(lines)) {
		if s := p.spare[lines[i].line]; s != nil && !s.inUse && max(len(s.rules)-len(lines), len(lines)-len(s.rules)) <= maxChanges {
			return s
		}
	}
	return nil
}
