package completion

import (
	"cmp"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/report"
)

// crawlers offers those whose name or operator holds the typed text, the most
// often named first and the retired last. taken has names in lower case.
func crawlers(typed string, taken map[string]bool) []Item {
	items, retired := make([]Item, 0, len(catalog.Crawlers())+1), []Item(nil)
	if !taken[policy.Star] && contains(policy.Star, typed) {
		items = append(items, Item{Kind: Crawler, Label: policy.Star, Text: policy.Star, Detail: "Every crawler that has no group of its own"})
	}
	for _, c := range catalog.Crawlers() {
		item := Item{Kind: Crawler, Label: c.Name, Text: c.Name, About: c.About, Retired: c.Retired}
		// Some clients keep only the items whose filter starts with the typed text.
		switch {
		case taken[c.Key]:
			continue
		case contains(c.Key, typed):
			item.Filter = strings.TrimSpace(c.Name + " " + c.Operator)
		case contains(c.Operator, typed):
			item.Filter = c.Operator + " " + c.Name
		default:
			continue
		}
		if item.Detail = report.Byline(c); c.Retired {
			item.Detail += " (retired)"
			retired = append(retired, item)
		} else {
			items = append(items, item)
		}
	}
	return append(items, retired...)
}

// namedInGroup returns the names on the other User-agent lines of the cursor's group.
func (c cursor) namedInGroup() map[string]bool {
	named, tree := map[string]bool{}, c.snapshot.Tree()
	for _, n := range c.snapshot.Policy().AgentLines(tree.GroupAt(catalog.Google, c.number)) {
		if n != c.number {
			named[cmp.Or(tree.Line(n).Name(catalog.RFC9309).Key, tree.Line(n).Name(catalog.Google).Key)] = true
		}
	}
	return named
}
