package policy

import "github.com/robots-lsp/robots-lsp/analysis/pattern"

// Fate says whether a rule makes a difference.
type Fate uint8

const (
	unjudged Fate = iota
	// Overridden rules lose to opposite ones on every URL that they match.
	Overridden
	// Duplicate rules repeat an earlier line.
	Duplicate
	// Redundant rules can be removed without changing a verdict.
	Redundant
	// Undecided rules took more work than the budget allows.
	Undecided
	// neededAlone rules decide their own general instance.
	neededAlone
	// neededInPart rules matter only where they overlap an opposite rule.
	neededInPart
)

// DeadRule is a rule that is not known to make a difference.
type DeadRule struct {
	Line int
	Fate Fate
	By   int // The line that does its job or beats it, or NoLine for the default.
}

// Budgets, in steps of about ten nanoseconds.
const (
	ruleBudget = 200_000
	fileBudget = 40_000_000
	lineBudget = 200 // What each line adds to fileBudget.
)

// Budget returns the allowance for one question about the whole file.
func (p *Policy) Budget() *pattern.Budget {
	return &pattern.Budget{Steps: fileBudget + lineBudget*len(p.tree.Lines())}
}

// DeadRules lists the rules that do nothing for any crawler that they bind. It
// leaves out rules that match nothing, and those whose groups a template decides.
func (p *Policy) DeadRules() []DeadRule {
	t := tally{slots: make([]int32, len(p.tree.Lines()))}
	budget := p.Budget()
	seen := map[*ruleSet]bool{}
	for b := range p.inUse() {
		sets, conditional := b.sets(), b.IsConditional()
		for _, s := range sets {
			if len(sets) > 1 && seen[s] {
				continue
			}
			if len(sets) > 1 {
				seen[s] = true
			}
			for _, r := range s.rules {
				switch {
				case t.slots[r.number] == needed || r.rank == 0 && r.twin == nil:
				case conditional:
					t.slots[r.number] = needed
				case len(sets) > 1:
					t.record(r, Undecided)
				default:
					t.record(r, s.judge(r, budget))
				}
			}
		}
	}
	return t.result()
}

// tally combines a line's fates in all the rule sets that it is in.
type tally struct {
	slots []int32 // By line: zero, needed, or one more than an index in dead.
	dead  []DeadRule
}

const needed = -1

func (t *tally) record(r *rule, fate Fate) {
	slot := &t.slots[r.number]
	switch {
	case fate >= neededAlone:
		*slot = needed
	case *slot == 0:
		by := NoLine
		if r.by != nil {
			by = int(r.by.number)
		}
		t.dead = append(t.dead, DeadRule{int(r.number), fate, by})
		*slot = int32(len(t.dead))
	case t.dead[*slot-1].Fate != fate:
		dead := &t.dead[*slot-1]
		dead.Fate = max(dead.Fate, fate, Redundant)
	}
}

func (t *tally) result() []DeadRule {
	dead := make([]DeadRule, 0, len(t.dead))
	for _, slot := range t.slots {
		if slot > 0 {
			dead = append(dead, t.dead[slot-1])
		}
	}
	return dead
}

// judge returns a rule's fate in this set, and charges the work to the file's budget.
func (s *ruleSet) judge(r *rule, file *pattern.Budget) Fate {
	if r.fate == unjudged {
		granted := min(ruleBudget, file.Steps)
		budget := pattern.Budget{Steps: granted}
		if r.fate, r.by = s.try(r, &budget); budget.Exhausted() {
			r.fate, r.by = Undecided, nil
		}
		file.Spend(granted - budget.Steps)
	}
	return r.fate
}

// try compares the verdicts with and without a rule: on its general instances,
// and then wherever it overlaps an opposite rule that only it outranks.
func (s *ruleSet) try(r *rule, budget *pattern.Budget) (Fate, *rule) {
	type doubt struct{ part, heir *rule }
	var doubts []doubt
	var beatenBy, coveredBy *rule
	for part := range r.parts() {
		for instance := range part.pattern.Instances() {
			with, without := s.decideWithout(r, instance, budget)
			switch {
			case with.allow != without.allow:
				return neededAlone, nil
			case with.allow != r.allow:
				beatenBy = with.owner()
			default:
				coveredBy = without.owner()
			}
			if without.rank < part.rank {
				doubts = append(doubts, doubt{part, without})
			}
		}
	}
	for _, d := range doubts {
		if s.mattersInOverlap(d.part, d.heir, budget) {
			return neededInPart, nil
		}
	}
	if coveredBy == nil && beatenBy != nil && beatenBy.line != nil {
		return Overridden, beatenBy
	}
	return Redundant, coveredBy
}

func (s *ruleSet) mattersInOverlap(part, heir *rule, budget *pattern.Budget) bool {
	for _, rival := range (ruleSets{s}).rivals(part, budget) {
		if rival.rank < heir.rank || rival.rank > part.rank {
			continue
		}
		for instance := range pattern.Common(part.pattern, rival.pattern, budget) {
			with, without := s.decideWithout(part.owner(), instance, budget)
			if with.allow != without.allow && escapes[s.dialect].Reachable(instance) {
				return true
			}
		}
	}
	return false
}

// decideWithout returns the winner on a path with and without one rule.
func (s *ruleSet) decideWithout(excluded *rule, path string, budget *pattern.Budget) (with, without *rule) {
	if s.exempts(path) {
		return allowRobotsTxt, allowRobotsTxt
	}
	with, without = allowByDefault, allowByDefault
	s.index.Matching(path, budget, func(r *rule) {
		if r.beats(with) {
			with = r
		}
		if r.owner() != excluded && r.beats(without) {
			without = r
		}
	})
	return with, without
}
