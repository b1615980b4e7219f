package lint

import (
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

var blocksSite = &Check{
	Name: "blocks-site", Severity: Warning, file: checkBlocksSite,
	Doc: Doc{
		Summary: "The `*` group blocks every URL.",
		Effect:  "Search engines stop crawling the site and its pages drop out of their results. The finding is information when some named crawler is let in, or when the file's name says staging, dev, test or preview.",
		Wrong:   "User-agent: *\nDisallow: /\n",
		Right:   "User-agent: *\nDisallow:\n",
		Ignore:  "The site is not meant to be crawled. Its URLs can still be listed: only a login or `noindex` prevents that.",
	},
}

var nonProduction = text.LazyRegexp(`(?i)(?:^|[^a-z])(?:stag(?:e|ing)|dev(?:elop(?:ment)?)?|test(?:ing)?|preview)(?:$|[^a-z])`)

// IsForLiveSite reports whether a file's name leaves it to be the real site's.
// The settings' tests and known URLs are about that one alone.
func IsForLiveSite(fileName string) bool {
	return fileName == "robots.txt" || !nonProduction().MatchString(fileName)
}

func checkBlocksSite(p *pass) {
	star := p.Policy.Bind(policy.NewAgent(policy.Star))
	if star.Reach() != policy.Nothing || !p.isCertain(star) {
		return
	}
	rule := star.Baseline().Line
	if !p.isSound(rule) || p.isAccident(star, rule) {
		return
	}
	p.report(rule, func() Finding {
		f := Finding{Range: p.content(rule), Message: "This blocks the whole site, for search engines too"}
		if p.letsSomeoneIn() {
			f.Severity, f.Message = Information, "This blocks the whole site for every crawler that no other group lets in"
		} else if !IsForLiveSite(p.FileName) {
			f.Severity = Information
		}
		return f
	})
}

// isAccident reports whether a mistake with a finding of its own makes the rule block everyone.
func (p *pass) isAccident(star policy.Binding, rule int) bool {
	groups := star.Groups()
	g := groups[slices.IndexFunc(groups, func(g syntax.Group) bool { return rule < g.End })]
	runsOn := slices.ContainsFunc(star.AgentLines(), func(n int) bool { return p.runOn[n] && g.Start <= n && n < g.End })
	lastAgent := g.Rules
	for p.tree.Line(lastAgent).Field(catalog.RFC9309) != syntax.UserAgent {
		lastAgent--
	}
	return runsOn || p.hasDamaged(syntax.UserAgent, g.Rules, rule) || p.hasDamaged(syntax.Disallow, g.Start, lastAgent) || p.hasDamaged(syntax.Allow, g.Start, g.End)
}

// letsSomeoneIn counts damaged and templated names too, as what their author meant.
func (p *pass) letsSomeoneIn() bool {
	for i, g := range p.groups() {
		isOpen := slices.ContainsFunc(p.tree.Lines()[g.Rules:g.End], isOpenDoor)
		for _, n := range p.Policy.AgentLines(i) {
			if b, isName := p.Policy.BindLine(n); isName && b.Reach() != policy.Nothing || !isName && isOpen {
				return true
			}
		}
	}
	return false
}
