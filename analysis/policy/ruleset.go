package policy

import (
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/pattern"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
)

// ruleSet is the rules of one or more groups, indexed for one dialect. It
// outlives edits: update corrects it and forgets the fates that may have changed.
type ruleSet struct {
	dialect  catalog.Dialect
	rules    []*rule              // In the file's order.
	index    pattern.Index[*rule] // Of equal rules it holds the first.
	allows   int
	revision int
	reach    Reach // Zero until it is known.
	reopened reopenedMemo
}

type placedLine struct {
	line   *syntax.Line
	number int32
}

// maxChanges is the number of rules from which a new index is cheaper than
// finding out what each change affects.
const maxChanges = 48

func (s *ruleSet) build(lines []placedLine) {
	*s = ruleSet{dialect: s.dialect, revision: s.revision + 1, rules: make([]*rule, len(lines))}
	rules := make([]rule, len(lines))
	for i, at := range lines {
		s.rules[i] = &rules[i]
		rules[i].read(at, s.dialect)
		s.add(&rules[i])
	}
}

// update makes the set hold the given lines.
func (s *ruleSet) update(lines []placedLine) {
	var removed, added []*rule
	for i := 0; i < max(len(s.rules), len(lines)); {
		if i < len(s.rules) && i < len(lines) && s.rules[i].line == lines[i].line {
			s.rules[i].number = lines[i].number
			i++
			continue
		}
		gone, come, ok := realign(s.rules[i:], lines[i:], maxChanges-len(removed)-len(added))
		if !ok {
			s.build(lines)
			return
		}
		fresh := make([]*rule, come)
		for k := range fresh {
			fresh[k] = &rule{}
			fresh[k].read(lines[i+k], s.dialect)
		}
		removed, added = append(removed, s.rules[i:i+gone]...), append(added, fresh...)
		s.rules = slices.Replace(s.rules, i, i+gone, fresh...)
		i += come
	}
	if len(removed)+len(added) == 0 {
		return
	}
	s.revision, s.reach = s.revision+1, 0
	for _, r := range removed {
		s.remove(r)
	}
	for _, r := range removed {
		s.promoteCopy(r)
	}
	for _, r := range added {
		s.add(r)
		s.forgetAround(r)
	}
}

// realign finds the fewest rules to drop and lines to skip after which both
// lists go on alike, or are both at their end.
func realign(rules []*rule, lines []placedLine, limit int) (gone, come int, ok bool) {
	for changes := 1; changes <= limit; changes++ {
		for gone = max(0, changes-len(lines)); gone <= min(changes, len(rules)); gone++ {
			come = changes - gone
			if gone == len(rules) && come == len(lines) || gone < len(rules) && come < len(lines) && rules[gone].line == lines[come].line {
				return gone, come, true
			}
		}
	}
	return 0, 0, false
}

// add indexes a rule, unless an earlier line says the same.
func (s *ruleSet) add(r *rule) {
	for part := range r.parts() {
		first := s.index.Add(part, part.equals).owner()
		if first != r && first.number < r.number {
			r.judgment, first.copied = judgment{fate: Duplicate, by: first}, true
			return
		}
		if first != r {
			s.remove(first)
			s.index.Add(part, part.equals)
			s.redirectCopies(first, r)
			first.judgment, r.copied = judgment{fate: Duplicate, by: r}, true
		}
		if part.allow {
			s.allows++
		}
	}
}

func (s *ruleSet) remove(r *rule) {
	if r.fate == Duplicate {
		return
	}
	for part := range r.parts() {
		s.index.Remove(part)
		if part.allow {
			s.allows--
		}
	}
	s.forgetAround(r)
}

// promoteCopy lets the next equal rule stand in for one that was removed.
func (s *ruleSet) promoteCopy(removed *rule) {
	if !removed.copied {
		return
	}
	if i := slices.IndexFunc(s.rules, func(r *rule) bool { return r.fate == Duplicate && r.by == removed }); i >= 0 {
		heir := s.rules[i]
		heir.judgment, heir.copied = judgment{}, true
		s.redirectCopies(removed, heir)
		s.add(heir)
	}
}

func (s *ruleSet) redirectCopies(from, to *rule) {
	if from.copied {
		for _, r := range s.rules {
			if r.fate == Duplicate && r.by == from {
				r.by = to
			}
		}
	}
}

// forgetAround reopens the cases that a rule's coming or going can bear on.
func (s *ruleSet) forgetAround(changed *rule) {
	for part := range changed.parts() {
		for other := range s.index.Overlapping(part.pattern) {
			if other.dependsOn(part) {
				other.owner().judgment = judgment{}
			}
		}
	}
}

// ruleSets is all the rules that bind a crawler. It is a single set unless the
// pool had no room to merge the groups.
type ruleSets []*ruleSet

// decide returns the rule that wins on a normalised path.
func (sets ruleSets) decide(path string, budget *pattern.Budget) *rule {
	best := allowByDefault
	for _, s := range sets {
		if s.exempts(path) {
			return allowRobotsTxt
		}
		s.index.Matching(path, budget, func(r *rule) {
			if r.beats(best) {
				best = r
			}
		})
	}
	return best
}

// exempts reports whether the path is allowed whatever the rules say (RFC 9309 section 2.2.2).
func (s *ruleSet) exempts(path string) bool {
	return s.dialect == catalog.RFC9309 && path == robotsTxtPath
}

// indexed lists every part that the index holds, in the file's order.
func (sets ruleSets) indexed(yield func(*rule) bool) {
	for _, s := range sets {
		for _, r := range s.rules {
			if r.fate == Duplicate {
				continue
			}
			for part := range r.parts() {
				if !yield(part) {
					return
				}
			}
		}
	}
}
