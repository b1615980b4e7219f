package policy

import (
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
)

// setPool makes one dialect's rule sets, out of those of the previous version
// where it can.
type setPool struct {
	dialect catalog.Dialect
	made    []*ruleSet
	single  []ruleSets // By group: the set of that group alone, which teams share.
	merged  int        // Lines in sets of several groups.
	focus   *URL       // If set, the sets hold only the rules that bear on this URL.
	scratch []placedLine

	spare    []*ruleSet // Those of the previous version, in the order of their making.
	next     int        // Sets are mostly asked for in the same order again.
	anchored map[*syntax.Line]int
}

// mergeAllowance bounds the copies that merging makes. Thousands of crawlers
// that share one large group and each have another would need a copy each.
const mergeAllowance = 200_000

// release makes the sets available to the next version.
func (p *setPool) release() {
	p.single, p.merged = nil, 0
	if len(p.made) == 0 {
		// This version was never asked anything, so the spares are still the latest.
		return
	}
	p.spare, p.next, p.anchored = slices.Clone(p.made), 0, nil
	p.made = make([]*ruleSet, 0, len(p.spare))
}

func (p *setPool) setsFor(r *reading, t *team) ruleSets {
	if t.first == t.group {
		return p.singleSet(r, t.group)
	}
	size := 0
	for _, g := range r.groupsOf(t) {
		size += g.End - g.Rules
	}
	if p.merged+size <= mergeAllowance+2*len(r.whole) {
		p.merged += size
		return p.setFor(r, r.groupsOf(t))
	}
	sets := ruleSets{}
	for ; t.group >= 0; t = t.earlier {
		sets = append(sets, p.singleSet(r, t.group)...)
	}
	slices.Reverse(sets)
	return sets
}

func (p *setPool) singleSet(r *reading, group int) ruleSets {
	if p.single == nil {
		p.single = make([]ruleSets, len(r.groups))
	}
	if p.single[group] == nil {
		p.single[group] = p.setFor(r, r.groups[group:group+1])
	}
	return p.single[group]
}

// setFor returns one set, or none for groups without rules.
func (p *setPool) setFor(r *reading, groups []syntax.Group) ruleSets {
	lines := p.scratch[:0]
	for _, g := range groups {
		if p.focus == nil {
			lines = slices.Grow(lines, min(g.End, len(r.whole)+1)-min(g.Rules, len(r.whole)))
		}
		for n, line := range r.lines(g.Rules, g.End) {
			if line.Field(p.dialect).IsRule() && (p.focus == nil || bearsOn(line, *p.focus, p.dialect)) {
				lines = append(lines, placedLine{line, int32(n)})
			}
		}
	}
	p.scratch = lines
	if len(lines) == 0 {
		return ruleSets{}
	}
	s := p.takeSpare(lines)
	if s != nil {
		s.update(lines)
	} else {
		s = &ruleSet{dialect: p.dialect}
		s.build(lines)
	}
	p.made = append(p.made, s)
	return slices.Clip(p.made[len(p.made)-1:])
}

// takeSpare finds a set that had nearly the same lines.
func (p *setPool) takeSpare(lines []placedLine) *ruleSet {
	if len(p.spare) == 0 {
		return nil
	}
	if s := p.take(p.next, lines); s != nil {
		return s
	}
	if p.anchored == nil {
		p.anchored = make(map[*syntax.Line]int, 2*len(p.spare))
		for i, s := range p.spare {
			if s != nil {
				for _, anchor := range anchors(len(s.rules)) {
					p.anchored[s.rules[anchor].line] = i
				}
			}
		}
	}
	for _, anchor := range anchors(len(lines)) {
		if i, ok := p.anchored[lines[anchor].line]; ok {
			if s := p.take(i, lines); s != nil {
				return s
			}
		}
	}
	return nil
}

func (p *setPool) take(i int, lines []placedLine) *ruleSet {
	if i >= len(p.spare) || p.spare[i] == nil {
		return nil
	}
	s := p.spare[i]
	if max(len(s.rules)-len(lines), len(lines)-len(s.rules)) > maxChanges {
		return nil
	}
	for _, old := range anchors(len(s.rules)) {
		for _, now := range anchors(len(lines)) {
			// A set of one rule has nothing to lose, and taking it keeps the order.
			if s.rules[old].line == lines[now].line || len(s.rules) == 1 && len(lines) == 1 {
				p.spare[i], p.next = nil, i+1
				return s
			}
		}
	}
	return nil
}

// anchors picks the rules by which a set is recognised after an edit. An edit
// that changes the first rule can also move the last one across Google's cut.
func anchors(rules int) [3]int {
	return [...]int{0, min(1, rules-1), rules - 1}
}
