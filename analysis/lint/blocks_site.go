package lint

import (
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/policy"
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

var nonProduction = lazyRegexp(`(?i)(?:^|[^a-z])(?:stag(?:e|ing)|dev(?:elop(?:ment)?)?|test(?:ing)?|preview)(?:$|[^a-z])`)

func checkBlocksSite(p *pass) {
	star := p.Policy.Bind(policy.NewAgent(policy.Star))
	if star.Reach() != policy.Nothing || !p.isCertain(star) {
		return
	}
	rule := star.Baseline().Line
	g := p.groupAt(rule)
	if !p.isSound(rule) || slices.ContainsFunc(star.AgentLines(), func(n int) bool { return p.runOn[n] && g.Start <= n && n < g.End }) {
		return
	}
	p.report(rule, func() Finding {
		f := Finding{Range: p.content(rule), Message: "This blocks the whole site, for search engines too"}
		if slices.ContainsFunc(p.agentLines(), func(a agentLine) bool { return a.binding.Reach() != policy.Nothing }) {
			f.Severity, f.Message = Information, "This blocks the whole site for every crawler that no other group lets in"
		} else if nonProduction().MatchString(p.FileName) {
			f.Severity = Information
		}
		return f
	})
}
