package policy

import (
	"iter"
	"slices"
	"sync"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/pattern"
)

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
	needed
)

// DeadRule is a rule that is not known to make a difference.
type DeadRule struct {
	Line int
	Fate Fate
	By   int // The line that does its job or beats it, or NoLine for the default.
}

// Budgets, in steps of matching and walking.
const (
	ruleBudget = 200_000
	fileBudget = 20_000_000
	lineBudget = 200 // What each line adds to fileBudget.
)

// Budget returns the allowance for one question about the whole file.
func (p *Policy) Budget() *pattern.Budget {
	return &pattern.Budget{Steps: fileBudget + lineBudget*len(p.tree.Lines())}
}

// DeadRules lists the rules that do nothing for any crawler that they bind. It
// leaves out rules that match nothing, and those whose groups a template decides.
func (p *Policy) DeadRules() []DeadRule {
	return p.tally(p.inUse(true)).result()
}

// inUse yields one binding for each rulebook that some crawler obeys, in RFC 9309
// alone unless google is set.
func (p *Policy) inUse(google bool) iter.Seq[Binding] {
	return func(yield func(Binding) bool) {
		r := p.reading(catalog.RFC9309)
		p.visits++
		offer := func(b Binding) bool {
			if b.team == nil || b.team.visit == p.visits {
				return true
			}
			b.team.visit = p.visits
			return yield(b)
		}
		for _, line := range r.names {
			if name := line.Name(r.dialect); name.Crawler.Dialect() == r.dialect && !offer(p.bindName(name, r.dialect)) {
				return
			}
		}
		for _, crawler := range googleCrawlers() {
			if (google || crawler.Dialect() != catalog.Google) && !offer(p.Bind(CatalogAgent(crawler))) {
				return
			}
		}
	}
}

// googleCrawlers are Google's, and those that fall back to a group of Google's.
var googleCrawlers = sync.OnceValue(func() []*catalog.Crawler {
	return slices.DeleteFunc(slices.Clone(catalog.Crawlers()), func(c *catalog.Crawler) bool {
		return !slices.ContainsFunc(append([]*catalog.Crawler{c}, c.Fallbacks...), func(c *catalog.Crawler) bool { return c.Dialect() == catalog.Google })
	})
})

func (p *Policy) tally(bindings iter.Seq[Binding]) *tally {
	t := &tally{slots: make([]int32, len(p.tree.Lines())), dead: make([]DeadRule, 0, p.deadBefore)}
	defer func() { p.deadBefore = len(t.dead) }()
	budget := p.Budget()
	seen := map[*ruleSet]bool{}
	for b := range bindings {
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
				case t.slots[r.number] == slotNeeded || r.rank == 0 && r.twin == nil:
				case conditional:
					t.slots[r.number] = slotNeeded
				case len(sets) > 1:
					t.record(r, Undecided)
				default:
					t.record(r, s.judge(r, budget))
				}
			}
		}
	}
	return t
}

// tally combines a line's fates in all the rule sets that it is in.
type tally struct {
	slots []int32 // By line: zero, slotNeeded, or one more than an index in dead.
	dead  []DeadRule
}

const slotNeeded = -1

func (t *tally) record(r *rule, fate Fate) {
	slot := &t.slots[r.number]
	if fate == needed {
		*slot = slotNeeded
		return
	}
	this := DeadRule{int(r.number), fate, NoLine}
	if r.by != nil {
		this.By = int(r.by.number)
	}
	if *slot == 0 {
		t.dead = append(t.dead, this)
		*slot = int32(len(t.dead))
	} else if dead := &t.dead[*slot-1]; dead.Fate < fate {
		// The weakest claim is the one that holds for every crawler.
		*dead = this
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
