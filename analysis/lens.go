package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// Lens says whom a group binds and how much they may crawl.
type Lens struct {
	Line   int
	Title  string
	Agents []string // The crawlers that a URL test from here is about.
}

// maxLenses keeps a generated file from drowning the editor.
const maxLenses = 1000

// Lenses returns a lens for each group, up to a limit.
func (s *Snapshot) Lenses() []Lens {
	followers := map[string]int{}
	for _, crawler := range catalog.Crawlers() {
		if len(crawler.Fallbacks) > 0 && !crawler.Retired {
			if b := s.policy.Bind(policy.CatalogAgent(crawler)); b.Via == policy.Fallback {
				followers[strings.ToLower(b.Name)]++
			}
		}
	}
	groups := s.Tree().Groups(catalog.Google)
	lenses := make([]Lens, min(len(groups), maxLenses))
	for i := range lenses {
		lenses[i] = s.lens(i, followers)
	}
	return lenses
}

func (s *Snapshot) lens(group int, followers map[string]int) Lens {
	lens := Lens{Line: s.Tree().Groups(catalog.Google)[group].Start}
	var fates []string
	names, following := map[string][]string{}, map[string]int{}
	for _, n := range s.policy.AgentLines(group) {
		b, ok := s.policy.BindLine(n)
		if !ok || slices.Contains(lens.Agents, b.Agent.Name) {
			continue
		}
		fate := b.Access()
		if names[fate] == nil {
			fates = append(fates, fate)
		}
		name := b.Agent.String()
		if name == policy.Star {
			name = "Any crawler without its own group"
		}
		names[fate] = append(names[fate], name)
		following[fate] += followers[strings.ToLower(b.Agent.Name)]
		if len(lens.Agents) < 20 {
			lens.Agents = append(lens.Agents, b.Agent.Name)
		}
	}
	for i, fate := range fates {
		who := text.List(names[fate], 3)
		if following[fate] > 0 {
			who += fmt.Sprintf(" (and %d more that follow its group)", following[fate])
		}
		fates[i] = who + ": " + fate
	}
	lens.Title = cmp.Or(strings.Join(fates, "; "), "Binds no crawler")
	return lens
}
