package lint

import (
	"fmt"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

var misspelledAgent = &Check{
	Name: "misspelled-agent", Severity: Warning, line: checkMisspelledAgent, literal: true,
	Doc: Doc{
		Summary: "A name is a slip away from a well-known crawler's.",
		Effect:  "Names are compared whole, so the crawler that was meant follows the `*` group instead.",
		Wrong:   "User-agent: Goglebot\nDisallow: /beta/\n",
		Right:   "User-agent: Googlebot\nDisallow: /beta/\n",
		Ignore:  "Another crawler really has that name.",
	},
}

func checkMisspelledAgent(l lineInput) *lineFinding {
	if l.field() != syntax.UserAgent || l.Name(catalog.RFC9309).Crawler != nil {
		return nil
	}
	meant := intendedCrawler(l.Value())
	if meant == nil {
		return nil
	}
	return &lineFinding{
		span:    l.ValueSpan(),
		message: fmt.Sprintf("%s is not %s's name, so this line does not bind it", text.Quote(l.Value()), meant.Name),
		fixes:   changeValue(l, meant.Name),
	}
}

type wellKnownName struct {
	squashed string
	stem     string // A search engine's name is often taken for its crawler's.
	crawler  *catalog.Crawler
}

var wellKnown = sync.OnceValue(func() (names []wellKnownName) {
	for _, c := range catalog.Crawlers() {
		if !c.Retired && (c.About != "" || c.Files >= 150) {
			name := wellKnownName{squash(c.Name), squash(c.Name), c}
			if c.Category == catalog.Search {
				name.stem = strings.TrimSuffix(name.squashed, "bot")
			}
			names = append(names, name)
		}
	}
	return names
})

// intendedCrawler returns the well-known crawler that name is a near miss of, or nil.
func intendedCrawler(name string) *catalog.Crawler {
	name = squash(name)
	for _, known := range wellKnown() {
		if name == known.squashed || name == known.stem {
			return known.crawler
		}
	}
	for _, known := range wellKnown() {
		if isSlipOf(name, known.squashed) {
			return known.crawler
		}
	}
	return nil
}

// isSlipOf is strict on short names, where one other letter makes another crawler.
func isSlipOf(name, known string) bool {
	if len(known) < 6 || len(name) < 5 || name[0] != known[0] || typos(name, known) != 1 {
		return false
	}
	return len(known) >= 8 || len(name) != len(known) || levenshtein.ComputeDistance(name, known) == 2
}
