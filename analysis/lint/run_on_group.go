package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

var runOnGroup = &Check{
	Name: "run-on-group", Severity: Error, file: checkRunOnGroups,
	Doc: Doc{
		Summary: "User-agent lines are followed by Crawl-delay or another record, but by no rule.",
		Effect:  "Only a rule ends a run of User-agent lines, so these crawlers also get the rules of the next group. Bing and some libraries do split there. The finding is information when the next group blocks nothing.",
		Wrong:   "User-agent: *\nCrawl-delay: 4\n\nUser-agent: PestBot\nDisallow: /\n",
		Right:   "User-agent: *\nCrawl-delay: 4\nDisallow:\n\nUser-agent: PestBot\nDisallow: /\n",
		Ignore:  "Never: if the crawlers are meant to share the rules, put their User-agent lines together.",
	},
}

// run is User-agent lines and the other records that follow them.
type run struct {
	agents, records []int
}

func checkRunOnGroups(p *pass) {
	for _, g := range p.groups() {
		if g.Rules-g.Start < 3 || g.Rules == g.End || p.isConditional(g) {
			continue
		}
		runs := p.runs(g)
		if len(runs) < 2 {
			continue
		}
		last := map[string]bool{}
		for _, n := range runs[len(runs)-1].agents {
			last[strings.ToLower(p.tree.Line(n).Value())] = true
		}
		disallow, blocks := p.firstDisallow(g)
		for _, r := range runs[:len(runs)-1] {
			// A crawler that is named again right above the rules is meant to get them.
			r.agents = slices.DeleteFunc(r.agents, func(n int) bool { return last[strings.ToLower(p.tree.Line(n).Value())] })
			if len(r.agents) > 0 {
				p.reportRunOn(r, disallow, blocks)
			}
		}
	}
}

// runs splits the lines above a group's first rule. It leaves out runs that end
// at a damaged line, which was probably meant as a rule.
func (p *pass) runs(g syntax.Group) []run {
	runs := []run{{}}
	damaged := false
	for n := g.Start; n < g.Rules; n++ {
		current := &runs[len(runs)-1]
		switch line := p.tree.Line(n); {
		case line.Field(catalog.Google) != syntax.UserAgent:
			if f := p.lineFindingOn(n); f != nil && f.meant.IsRule() {
				damaged = true
			} else if _, isRecord := line.Colon(); isRecord && (f == nil || f.check != invalidLine) {
				current.records = append(current.records, n)
			}
		case damaged:
			*current, damaged = run{agents: []int{n}}, false
		case len(current.records) > 0:
			runs = append(runs, run{agents: []int{n}})
		default:
			current.agents = append(current.agents, n)
		}
	}
	return runs
}

// firstDisallow returns the group's first rule that blocks something, or else its first rule.
func (p *pass) firstDisallow(g syntax.Group) (int, bool) {
	for n := g.Rules; n < g.End; n++ {
		if line := p.tree.Line(n); line.Field(catalog.Google) == syntax.Disallow && line.Value() != "" {
			return n, true
		}
	}
	return g.Rules, false
}

func (p *pass) reportRunOn(r run, rule int, blocks bool) {
	var names []string
	for _, n := range r.agents {
		p.runOn[n] = true
		names = append(names, policy.Agent{Name: p.tree.Line(n).Value()}.String())
	}
	p.report(r.agents[0], func() Finding {
		who := text.List(names, 3) + " also get"
		if slices.Contains(names, policy.Star) {
			who = "every crawler that follows * also gets"
		} else if len(names) == 1 {
			who += "s"
		}
		last := r.records[len(r.records)-1]
		f := Finding{
			Range:   p.content(r.agents[0]),
			Message: fmt.Sprintf("%s does not end a group, so %s %s", text.Printable(text.Clip(p.tree.Line(last).Key(), 40)), who, p.cite(rule)),
			Related: p.related(rule, "the rule that is shared"),
			fixes: func() []Fix {
				return []Fix{{Title: "Close the group with an empty `Disallow:`", Edits: []text.Edit{p.tree.InsertLines(last+1, "Disallow:")}}}
			},
		}
		if !blocks {
			f.Severity = Information
		}
		return f
	})
}
