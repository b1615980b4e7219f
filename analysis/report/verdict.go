package report

import (
	"fmt"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// Verdict is a verdict as JSON has it. Lines count from one.
type Verdict struct {
	URL     string   `json:"url"`
	Agent   string   `json:"agent"`
	Allowed bool     `json:"allowed"`
	Verdict string   `json:"verdict"` // "allowed", "blocked" or "depends on the template".
	Line    *int     `json:"line"`
	Rule    *string  `json:"rule"`
	Reason  string   `json:"reason"`
	Group   string   `json:"group"`
	Dialect string   `json:"dialect"`
	Beaten  []Rule   `json:"beaten"`
	Notes   []string `json:"notes"`
}

// Rule is a matching rule as JSON has it.
type Rule struct {
	Line   int    `json:"line"`
	Rule   string `json:"rule"`
	Length int    `json:"length"`
}

// VerdictJSON converts a verdict.
func VerdictJSON(v policy.Verdict) Verdict {
	out := Verdict{
		URL: v.URL.Typed, Agent: v.Binding.Agent.Name, Allowed: v.Allowed, Verdict: v.Word(),
		Reason: v.Because(), Group: v.Binding.Why(), Dialect: v.Binding.Agent.Dialect.String(),
		Beaten: []Rule{}, Notes: append([]string{}, v.Notes...),
	}
	if rule := ruleJSON(v.Outcome); rule != nil {
		out.Line, out.Rule = &rule.Line, &rule.Rule
	}
	for _, beaten := range v.Beaten {
		out.Beaten = append(out.Beaten, *ruleJSON(beaten))
	}
	return out
}

func ruleJSON(o policy.Outcome) *Rule {
	if o.Line == policy.NoLine {
		return nil
	}
	return &Rule{o.Line + 1, o.Rule, o.Length}
}

// Palette colours text for a terminal.
type Palette struct {
	Good, Bad, Notice, Strong, Faint func(...any) string
}

// NoColor is the Palette that leaves text as it is.
var NoColor = Palette{fmt.Sprint, fmt.Sprint, fmt.Sprint, fmt.Sprint, fmt.Sprint}

// Word colours the word for a verdict.
func (c Palette) Word(word string) string {
	switch word {
	case syntax.Allowed:
		return c.Good(word)
	case syntax.Blocked:
		return c.Bad(word)
	}
	return c.Notice(word)
}

// VerdictText lays out verdicts on one URL, crawlers with the same story together.
func VerdictText(verdicts []policy.Verdict, c Palette) string {
	var b strings.Builder
	row := func(label, content string) {
		fmt.Fprintf(&b, "    %s  %s\n", c.Faint(fmt.Sprintf("%-5s", label)), content)
	}
	fmt.Fprintln(&b, c.Strong(text.Printable(verdicts[0].URL.Typed)))
	for _, alike := range policy.Alike(verdicts, func(v policy.Verdict) string { return v.Word() + v.Because() + v.Binding.Why() }) {
		v := alike[0]
		fmt.Fprintf(&b, "  %s for %s\n", c.Word(v.Word()), text.List(policy.Names(alike), 12))
		switch {
		case v.Line == policy.NoLine:
			row("rule", v.Because())
		case len(v.Beaten) == 0:
			row("rule", ruleText(v.Outcome))
		default:
			row("rule", ruleText(v.Outcome)+c.Faint(fmt.Sprintf("  (length %d)", v.Length)))
		}
		for _, beaten := range v.Beaten[:min(len(v.Beaten), 5)] {
			length := fmt.Sprintf("length %d", beaten.Length)
			if beaten.Length == v.Length && beaten.Allowed != v.Allowed {
				length += ", and Allow wins a tie"
			}
			row("beats", ruleText(beaten)+c.Faint("  ("+length+")"))
		}
		if more := len(v.Beaten) - 5; more > 0 {
			row("beats", text.Count(more, "more rule"))
		}
		row("group", v.Binding.Why())
		for _, note := range policy.Notes(alike) {
			row("note", note)
		}
	}
	return b.String()
}

func ruleText(o policy.Outcome) string {
	return fmt.Sprintf("line %d  %s", o.Line+1, text.Printable(text.Clip(o.Rule, 200)))
}

// VerdictMessage puts verdicts on one URL in one line, for a client without a display of its own.
func VerdictMessage(verdicts []policy.Verdict) string {
	return text.Quote(verdicts[0].URL.Typed) + " is " + policy.Summarize(verdicts)
}
