package lint

import (
	"fmt"

	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

var overriddenRule = &Check{
	Name: "overridden-rule", Severity: Warning, file: checkOverriddenRules,
	Doc: Doc{
		Summary: "A rule never wins.",
		Effect:  "On every URL that it matches, an opposite rule is longer, or is an Allow of the same length. The order of the lines plays no part.",
		Wrong:   "User-agent: *\nDisallow: /report\nAllow: /report\n",
		Right:   "User-agent: *\nDisallow: /report\nAllow: /report/summary\n",
		Ignore:  "A plug-in writes the rule and you override it on purpose.",
	},
}

func checkOverriddenRules(p *pass) {
	for _, dead := range p.deadRules() {
		if dead.Fate != policy.Overridden || !p.isOwnFault(dead) {
			continue
		}
		p.report(dead.Line, func() Finding {
			why := "is longer"
			if len(p.tree.Line(dead.By).Value()) == len(p.tree.Line(dead.Line).Value()) {
				why = "wins the tie"
			}
			return Finding{
				Range:   p.content(dead.Line),
				Message: fmt.Sprintf("This rule never wins: %s matches the same URLs and %s", p.cite(dead.By), why),
				Related: p.related(dead.By, "the rule that wins"),
				fixes:   func() []Fix { return []Fix{p.removeRule(dead.Line)} },
			}
		})
	}
}

func (p *pass) deadRules() []policy.DeadRule {
	if p.dead == nil {
		p.dead = p.Policy.DeadRules()
	}
	return p.dead
}

// isOwnFault rules out that a rule only looks dead because of a mistake or a tag.
func (p *pass) isOwnFault(dead policy.DeadRule) bool {
	return p.isSound(dead.Line) && (dead.By == policy.NoLine || p.isSound(dead.By))
}

func (p *pass) removeRule(n int) Fix {
	return Fix{Title: "Remove this rule", Edits: []text.Edit{p.tree.RemoveRule(n)}}
}
