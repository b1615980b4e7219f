package lint

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// Settings is what robots-lsp.toml says. The zero value is the defaults.
type Settings struct {
	Site            policy.URL     // Its Host is empty when the site is unknown.
	Crawlers        []policy.Agent // Empty for the default crawlers.
	Pages           []Page
	Tests           []string
	ExtraDirectives []string
	Severities      map[*Check]Severity
}

// Page is a known URL of the site.
type Page struct {
	Path      string // Encoded, with the query.
	InSitemap bool
}

// DefaultCrawlers lists the crawlers that a test is about unless it names any.
func (s *Settings) DefaultCrawlers() []policy.Agent {
	if len(s.Crawlers) > 0 {
		return s.Crawlers
	}
	return defaultCrawlers()
}

var defaultCrawlers = sync.OnceValue(func() []policy.Agent {
	return []policy.Agent{policy.NewAgent(policy.Star), policy.NewAgent("Googlebot"), policy.NewAgent("bingbot")}
})

// InScope returns an error for a URL on another host than the site's.
func (s *Settings) InScope(u policy.URL) error {
	if u.IsOn(s.Site) {
		return nil
	}
	return fmt.Errorf("%s is outside this file's scope, which is the host %s", text.Quote(u.Typed), text.Printable(s.Site.Host))
}

// RunTest runs a test as the settings have it.
func (s *Settings) RunTest(p *policy.Policy, test syntax.Test) (policy.TestResult, error) {
	result, err := p.Run(test, s.DefaultCrawlers())
	if err != nil {
		return result, err
	}
	return result, s.InScope(result.Verdicts[0].URL)
}

func (s *Settings) knowsDirective(key string) bool {
	return slices.ContainsFunc(s.ExtraDirectives, func(extra string) bool { return strings.EqualFold(extra, key) })
}
