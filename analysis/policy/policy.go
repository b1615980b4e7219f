// Package policy decides which rules bind a crawler and what they do: verdicts
// with reasons, rules that do nothing, and what differs between two files.
package policy

import (
	"iter"
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// Policy answers questions about one tree. It builds its indexes when they are
// first needed, so only one goroutine may use it at a time.
type Policy struct {
	tree     *syntax.Tree
	readings [len(catalog.Dialects)]*reading
	pools    [len(catalog.Dialects)]*setPool
	visits   int   // Counts the walks over all teams.
	ban      *team // Binds everyone in place of the tree. See Unreachable.
}

// New returns the policy of a tree.
func New(tree *syntax.Tree) *Policy {
	return &Policy{tree: tree}
}

// Unreachable returns the policy that crawlers assume when the server fails to
// deliver the file: everything is blocked (RFC 9309 section 2.3.1.4).
func Unreachable() *Policy {
	set := &ruleSet{dialect: catalog.RFC9309}
	set.build([]placedLine{{syntax.ParseLine("Disallow: /"), NoLine}})
	return &Policy{tree: syntax.Parse(""), ban: &team{group: -1, sets: ruleSets{set}}}
}

// Next returns the policy of an edited tree and hands it the indexes, which it
// then corrects only where lines differ. Bindings made by p become invalid.
// Asked again, p itself builds new indexes.
func (p *Policy) Next(tree *syntax.Tree) *Policy {
	next := &Policy{tree: tree, pools: p.pools}
	for _, pool := range next.pools {
		if pool != nil {
			pool.release()
		}
	}
	*p = Policy{tree: p.tree}
	return next
}

// Tree returns the tree that the policy is about.
func (p *Policy) Tree() *syntax.Tree {
	return p.tree
}

// Named lists the crawlers that the file names, in order and without Star.
func (p *Policy) Named() []Agent {
	var agents []Agent
	for group := range p.tree.Groups(catalog.Google) {
		for _, n := range p.AgentLines(group) {
			if name := p.tree.Line(n).Value(); name != "" && name[0] != '*' {
				agents = append(agents, NewAgent(name))
			}
		}
	}
	return Distinct(agents)
}

// Everyone lists Star, the crawlers that any of the files names and those of the
// catalog. No other crawler can have a fate of its own.
func Everyone(policies ...*Policy) []Agent {
	agents := []Agent{NewAgent(Star)}
	for _, crawler := range catalog.Crawlers() {
		agents = append(agents, CatalogAgent(crawler))
	}
	for _, p := range policies {
		agents = append(agents, p.Named()...)
	}
	return Distinct(agents)
}

// AgentLines lists the User-agent lines of one of the tree's Google groups.
// The lines above the first group, which count as group -1, have none.
func (p *Policy) AgentLines(group int) []int {
	if group < 0 {
		return nil
	}
	var lines []int
	g := p.tree.Groups(catalog.Google)[group]
	for n := g.Start; n < g.Rules; n++ {
		if p.tree.Line(n).Field(catalog.Google) == syntax.UserAgent {
			lines = append(lines, n)
		}
	}
	return lines
}

// GoogleCut returns where Google stops reading, if the file is that large.
func (p *Policy) GoogleCut() (text.Position, bool) {
	r := p.reading(catalog.Google)
	if r.clipped == nil {
		return text.Position{}, false
	}
	return text.Position{Line: len(r.whole), Column: len(r.clipped.Raw())}, true
}

// reading is the file as one dialect sees it.
type reading struct {
	dialect catalog.Dialect
	whole   []*syntax.Line // The lines that are read in full.
	clipped *syntax.Line   // What is read of the next line. Nil when nothing is cut off.
	groups  []syntax.Group
	teams   map[string]*team // By name, in lower case.
	names   []*syntax.Line   // The first line for each key of teams.
	pool    *setPool
}

// team is a list of groups that merge because they name the same crawler.
// Crawlers with the same list share one team, so its rules are judged once.
type team struct {
	earlier *team // The list without its last group.
	group   int
	first   int            // The first group of the list.
	longer  *team          // The list that was most recently made from this one.
	visit   int            // The last walk that came by.
	groups  []syntax.Group // The whole list, once it was asked for.
	sets    ruleSets
}

func (p *Policy) reading(d catalog.Dialect) *reading {
	if p.readings[d] != nil {
		return p.readings[d]
	}
	if p.pools[d] == nil {
		p.pools[d] = &setPool{dialect: d}
	}
	r := &reading{dialect: d, whole: p.tree.Lines(), groups: p.tree.Groups(d), pool: p.pools[d]}
	if d == catalog.Google && p.tree.Size() > catalog.GoogleFileLimit {
		cut := p.tree.PositionAt(catalog.GoogleFileLimit)
		r.whole, r.clipped = r.whole[:cut.Line], r.whole[cut.Line].Clip(cut.Column)
	}
	r.formTeams()
	p.readings[d] = r
	return r
}

func (r *reading) formTeams() {
	r.teams = make(map[string]*team, len(r.groups))
	nobody := &team{group: -1, first: len(r.groups)}
	for group, g := range r.groups {
		for _, line := range r.lines(g.Start, g.Rules) {
			name := line.Name(r.dialect).Key
			t := r.teams[name]
			if name == "" || t != nil && t.group == group {
				continue
			}
			if t == nil {
				t, r.names = nobody, append(r.names, line)
			}
			if t.longer == nil || t.longer.group != group {
				t.longer = &team{earlier: t, group: group, first: min(t.first, group)}
			}
			r.teams[name] = t.longer
		}
	}
}

// lines yields what the dialect reads of the lines from start up to end.
func (r *reading) lines(start, end int) iter.Seq2[int, *syntax.Line] {
	return func(yield func(int, *syntax.Line) bool) {
		for n := start; n < min(end, len(r.whole)); n++ {
			if !yield(n, r.whole[n]) {
				return
			}
		}
		if n := len(r.whole); r.clipped != nil && start <= n && n < end {
			yield(n, r.clipped)
		}
	}
}

// groupsOf lists the groups of a team, which may be nil, in the file's order.
func (r *reading) groupsOf(t *team) []syntax.Group {
	switch {
	case t == nil || t.group < 0:
		return nil
	case t.first == t.group:
		return r.groups[t.group : t.group+1]
	case t.groups == nil:
		for link := t; link.group >= 0; link = link.earlier {
			t.groups = append(t.groups, r.groups[link.group])
		}
		slices.Reverse(t.groups)
	}
	return t.groups
}
