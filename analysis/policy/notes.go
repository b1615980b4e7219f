package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// notes lists what could make a real crawler act otherwise, or surprise the reader.
func notes(v Verdict, matches []*rule) []string {
	all := []string{
		nameNote(v), templateNote(v), disobedienceNote(v), robotsTxtNote(v), dialectNote(v),
		bingNote(v), yandexNote(v, matches), nearMissNote(v),
	}
	return slices.Clone(slices.DeleteFunc(all, func(note string) bool { return note == "" }))
}

func templateNote(v Verdict) string {
	switch {
	case v.Uncertain:
		return "a matching rule stands between template tags, so the verdict depends on the template"
	case v.Binding.policy.tree.IsTemplate():
		return "the file is a template, read here with its tags unexpanded"
	}
	return ""
}

func disobedienceNote(v Verdict) string {
	if crawler := v.Binding.Agent.Crawler; crawler != nil {
		switch crawler.Obeys {
		case catalog.No:
			return crawler.Name + " is known to ignore robots.txt"
		case catalog.Partly:
			return crawler.Name + " does not always obey robots.txt"
		}
	}
	return ""
}

func robotsTxtNote(v Verdict) string {
	if !v.Allowed && v.URL.Path == robotsTxtPath {
		return "Google still reads /robots.txt for its rules"
	}
	return ""
}

func dialectNote(v Verdict) string {
	agent, reader := v.Binding.Agent, "a parser that follows RFC 9309"
	if agent.Dialect == catalog.Google {
		agent.Dialect = catalog.RFC9309
	} else {
		agent.Dialect, reader = catalog.Google, "Google's parser"
	}
	b := v.Binding.policy.Bind(agent)
	other := b.Decide(v.URL)
	switch {
	case other.Allowed == v.Allowed || v.URL.Path == robotsTxtPath:
		return ""
	case agent.Dialect == catalog.Google && v.Binding.Via == OwnName && b.Via != OwnName:
		// Google's parser cannot read a name such as MJ12bot, but nor does that crawler use it.
		return ""
	case other.Line == NoLine:
		return fmt.Sprintf("%s would say %s", reader, other.Word())
	}
	return fmt.Sprintf("%s would say %s, by %s", reader, other.Word(), other.Cite())
}

func operatedBy(v Verdict, operator string) bool {
	return v.Binding.Agent.Crawler != nil && v.Binding.Agent.Crawler.Operator == operator
}

// bingNote covers the two ways in which Bing is known to pick other rules.
func bingNote(v Verdict) string {
	if !operatedBy(v, "Microsoft") {
		return ""
	}
	p := v.Binding.policy
	if strings.EqualFold(v.Binding.Agent.Name, "bingbot") && v.Binding.Via != OwnName {
		if old := p.Bind(NewAgent("msnbot")); old.Via == OwnName && old.Decide(v.URL).Allowed != v.Allowed {
			return "Bing has said that bingbot falls back to the msnbot group, which says " + old.Decide(v.URL).Word()
		}
	}
	if v.Line == NoLine || v.Binding.Agent.Dialect != catalog.RFC9309 {
		return ""
	}
	// Bing's tester ends a run of User-agent lines at any other record.
	g := p.tree.Groups(catalog.RFC9309)[p.tree.GroupAt(catalog.RFC9309, v.Line)]
	sawAgent := false
	for n := g.Rules - 1; n >= g.Start; n-- {
		line := p.tree.Line(n)
		switch {
		case line.Field(catalog.RFC9309) == syntax.UserAgent:
			if sawAgent = true; strings.EqualFold(line.Value(), v.Binding.Name) {
				return ""
			}
		case sawAgent && line.Content() != "":
			return fmt.Sprintf("Bing's own tester ends the group at line %d, and does not apply line %d", n+1, v.Line+1)
		}
	}
	return ""
}

// yandexNote ranks the matches as Yandex does: wildcards add no length, and an
// empty Disallow is an "Allow: /".
func yandexNote(v Verdict, matches []*rule) string {
	if !operatedBy(v, "Yandex") || len(matches) == 0 || v.Line == NoLine {
		return ""
	}
	best, allowed, line := -1, true, NoLine
	offer := func(length int, allow bool, n int) {
		if length > best || length == best && allow {
			best, allowed, line = length, allow, n
		}
	}
	for _, r := range matches {
		value := r.line.Value()
		offer(r.pattern.Length()-strings.Count(value, "*")-len(value)+len(strings.TrimSuffix(value, "$")), r.allow, int(r.owner().number))
	}
	why := "does not count * and $ in a rule's length"
	if best <= 1 && !allowed {
		for n, rule := range v.Binding.Rules() {
			if rule.Value() == "" && rule.Field(catalog.RFC9309) == syntax.Disallow {
				offer(1, true, n)
				why = "reads an empty Disallow as `Allow: /`"
			}
		}
	}
	if allowed == v.Allowed {
		return ""
	}
	return fmt.Sprintf("Yandex %s, so its tester says %s, by line %d", why, Outcome{Allowed: allowed}.Word(), line+1)
}

// nearMissNote looks for a Disallow that fails only by letter case or a final slash.
func nearMissNote(v Verdict) string {
	if !v.Allowed || v.URL.Path == robotsTxtPath {
		return ""
	}
	path, query, hasQuery := strings.Cut(v.URL.Path, "?")
	if hasQuery {
		query = "?" + query
	}
	toggled, hadSlash := strings.CutSuffix(path, "/")
	if !hadSlash {
		toggled += "/"
	}
	if toggled != "" {
		if o := v.Binding.Decide(URL{Path: toggled + query}); !o.Allowed && o.Length > v.Length {
			return fmt.Sprintf("%s is blocked by %s: only the final slash differs", text.Quote(toggled+query), o.Cite())
		}
	}
	if r := v.Binding.sets().blockedInOtherCase(escapes[v.Binding.Agent.Dialect].Normalize(v.URL.Path), v.Length); r != nil {
		return r.outcome().Cite() + " differs only in letter case, and paths are case-sensitive"
	}
	return ""
}

// blockedInOtherCase returns the first Disallow of more than a length that matches
// path when letter case is ignored.
func (sets ruleSets) blockedInOtherCase(path string, length int) *rule {
	var first *rule
	for _, s := range sets {
		s.index.MatchingInAnyCase(path, func(r *rule) {
			if !r.allow && r.pattern.Length() > length && (first == nil || r.number < first.number) {
				first = r
			}
		})
	}
	return first
}

// Misnamed returns an error if neither the catalog nor the file has the
// crawler's name, and it looks like a slip for a well-known one. A verdict for
// it would be about the * group, and so tell nothing about that crawler.
func (b Binding) Misnamed() error {
	if b.Agent.Crawler != nil || b.Via == OwnName || b.Agent.Name == Star {
		return nil
	}
	firstWord, _, _ := strings.Cut(b.Agent.Name, " ")
	if meant := cmp.Or(catalog.IntendedCrawler(b.Agent.Name), catalog.FindCrawler(firstWord)); meant != nil {
		return fmt.Errorf("no crawler is known as %s: did you mean %s?", text.Quote(b.Agent.Name), meant.Name)
	}
	return nil
}

func nameNote(v Verdict) string {
	if err := v.Binding.Misnamed(); err != nil {
		return err.Error()
	}
	return ""
}
