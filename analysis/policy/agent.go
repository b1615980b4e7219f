package policy

import (
	"errors"
	"slices"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// Star is the name of the group for every crawler that has none of its own.
const Star = "*"

// Agent is a crawler that verdicts can be asked for, in the catalog or not.
// The Agent named Star is any crawler that the file does not name.
type Agent struct {
	Name    string
	Crawler *catalog.Crawler // Nil when the catalog lacks it.
	Dialect catalog.Dialect
}

// ParseAgents is NewAgent for names from outside, which may be empty or lists.
func ParseAgents(names []string) ([]Agent, error) {
	var agents []Agent
	for _, name := range names {
		if name = strings.TrimSpace(name); name == "" {
			return nil, errors.New("a crawler's name is empty")
		}
		for _, one := range SplitNames(name) {
			agents = append(agents, NewAgent(one))
		}
	}
	return agents, nil
}

// SplitNames parts "a, b and c", and words of which several name a crawler. It
// keeps a header, and any other name with spaces, whole.
func SplitNames(s string) []string {
	if label, rest, ok := strings.Cut(s, ":"); ok && strings.EqualFold(label, syntax.UserAgent.String()) && strings.TrimSpace(rest) != "" {
		s = strings.TrimSpace(rest)
	}
	if isHeader(s) || !strings.ContainsAny(s, ", \t") || catalog.FindCrawler(s) != nil {
		return []string{s}
	}
	var names []string
	for _, part := range listSeparator().Split(s, -1) {
		words := strings.Fields(part)
		known := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w != Star && catalog.FindCrawler(w) == nil })
		if len(known) < 2 && len(words) > 0 {
			words = []string{strings.TrimSpace(part)}
		}
		names = append(names, words...)
	}
	if len(names) == 0 {
		return []string{s}
	}
	return names
}

var listSeparator = text.LazyRegexp(`(?i),|(?:^|\s)(?:and|or|&)\s`)

func isHeader(s string) bool {
	return strings.ContainsAny(s, "/(;")
}

// NewAgent reads a crawler's name, or finds it in a User-Agent header.
func NewAgent(name string) Agent {
	if isHeader(name) {
		name = nameInHeader(name)
	}
	crawler := catalog.FindCrawler(name)
	return Agent{name, crawler, crawler.Dialect()}
}

// CatalogAgent returns the Agent for an entry of the catalog.
func CatalogAgent(crawler *catalog.Crawler) Agent {
	return Agent{crawler.Name, crawler, crawler.Dialect()}
}

// Distinct drops each agent that an earlier one names in any letter case.
func Distinct(agents []Agent) []Agent {
	var distinct []Agent
	seen := make(map[string]bool, len(agents))
	for _, agent := range agents {
		if key := agent.key(); !seen[key] {
			seen[key] = true
			distinct = append(distinct, agent)
		}
	}
	return distinct
}

// nameInHeader prefers a product that the catalog knows, then the one declared
// "compatible", then the first.
func nameInHeader(header string) string {
	var first, compatible, previous string
	for _, part := range strings.FieldsFunc(header, func(r rune) bool { return strings.ContainsRune("();,", r) }) {
		part = strings.TrimSpace(part)
		for _, product := range append([]string{part}, strings.Fields(part)...) {
			product, _, _ = strings.Cut(product, "/")
			if catalog.FindCrawler(product) != nil {
				return product
			}
			if first == "" {
				first = product
			}
			if compatible == "" && strings.EqualFold(previous, "compatible") {
				compatible = product
			}
		}
		previous = part
	}
	for _, name := range []string{compatible, first} {
		if name != "" {
			return name
		}
	}
	return header
}

// String returns the name in a form that is safe to show.
func (a Agent) String() string {
	return text.Printable(text.Clip(a.Name, 40))
}

// MayHonourDelay reports whether the crawler is not known to ignore Crawl-delay.
func (a Agent) MayHonourDelay() bool {
	return a.Crawler == nil || a.Crawler.CrawlDelay != catalog.No
}

func (a Agent) key() string {
	if a.Crawler != nil {
		return a.Crawler.Key
	}
	return strings.ToLower(a.Name)
}
