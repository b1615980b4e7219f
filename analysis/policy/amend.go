package policy

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// Literal returns a rule's value that matches a URL and what starts with it.
func Literal(u URL) string {
	if strings.HasSuffix(u.Path, "$") {
		return u.Path + "*"
	}
	return u.Path
}

// PadTo lengthens a value with stars, which match nothing more, until it has at
// least that length in every dialect. It keeps an anchor only if no star is needed.
func PadTo(value string, length int) string {
	p, _ := Compile(value, catalog.RFC9309)
	missing := length - p.Length()
	if missing <= 0 {
		return value
	}
	if open, anchored := strings.CutSuffix(value, "$"); anchored {
		value, missing = open, missing+1
	}
	return value + strings.Repeat("*", missing)
}

// Amend returns the smallest edits that give one URL a verdict for some
// crawlers and leave those of other groups alone. It tries each edit on a copy,
// and reports false when none does it.
func (p *Policy) Amend(u URL, agents []Agent, allowed bool) ([]text.Edit, bool) {
	var edits []text.Edit
	current := p
	unmet := func(agent Agent) bool { return current.Bind(agent).Decide(u).Allowed != allowed }
	// Those who own a group go first, since mending it may serve those who follow it.
	for _, agent := range slices.SortedStableFunc(slices.Values(agents), func(a, b Agent) int {
		return cmp.Compare(p.Bind(a).distance(), p.Bind(b).distance())
	}) {
		if !unmet(agent) {
			continue
		}
		before := current
		for edit := range p.Bind(agent).amendments(u, allowed, agents) {
			if current = trial(p.tree.EditAll(append(slices.Clip(edits), edit)), u); !unmet(agent) {
				edits = append(edits, edit)
				break
			}
			current = before
		}
	}
	return edits, !slices.ContainsFunc(agents, unmet)
}

// trial returns a policy that is right about one URL. Indexing all rules would
// take far longer than the one question.
func trial(tree *syntax.Tree, u URL) *Policy {
	p := New(tree)
	for _, d := range catalog.Dialects {
		p.pools[d] = &setPool{dialect: d, focus: &u}
	}
	return p
}

// bearsOn rules a line out only where that is plain from its first bytes.
func bearsOn(line *syntax.Line, u URL, d catalog.Dialect) bool {
	value := line.Read(d)
	for i := range min(len(value), len(u.Path)) {
		if c := value[i]; c == '*' || c == '$' || c == '%' || c >= utf8.RuneSelf || u.Path[i] == '%' {
			break
		} else if c != u.Path[i] {
			return false
		}
	}
	return true
}

func (b Binding) distance() Via {
	if b.Agent.Name == Star {
		return OwnName
	}
	return b.Via
}

// amendments yields edits that may turn the verdict, the smallest first.
func (b Binding) amendments(u URL, allowed bool, agents []Agent) iter.Seq[text.Edit] {
	tree, now := b.policy.tree, b.Decide(u)
	exact := u.Path + "$"
	rule := "Allow: " + PadTo(exact, now.Length)
	if !allowed {
		rule = "Disallow: " + PadTo(exact, now.Length+1)
	}
	var edits []text.Edit
	for _, g := range b.Groups() {
		if !b.namesOnly(g, agents) {
			continue
		}
		if g.Rules <= now.Line && now.Line < g.End {
			if tree.Line(now.Line).Value() == exact {
				flipped := text.Edit{Range: tree.Line(now.Line).ContentSpan().On(now.Line), Text: strings.Fields(rule)[0] + " " + exact}
				edits = slices.Insert(edits, 0, tree.RemoveRules(now.Line)[0], flipped)
			}
			edits = append(edits, tree.InsertLines(now.Line+1, rule))
		}
		// The top of the group is the place to be if its end lies past Google's cut.
		edits = append(edits, tree.InsertLines(tree.LastDirective(g)+1, rule), tree.InsertLines(min(g.Rules, tree.LastDirective(g)+1), rule))
	}
	return func(yield func(text.Edit) bool) {
		// A new group can be as long as the file, so it is written only as the last resort.
		if !slices.ContainsFunc(slices.Compact(edits), func(edit text.Edit) bool { return !yield(edit) }) {
			yield(b.ownGroup(rule))
		}
	}
}

func (b Binding) namesOnly(g syntax.Group, agents []Agent) bool {
	for _, line := range b.reading.lines(g.Start, g.Rules) {
		isAsked := func(a Agent) bool { return strings.EqualFold(a.Name, line.Name(b.Agent.Dialect).Text) }
		if line.Field(b.Agent.Dialect) == syntax.UserAgent && !slices.ContainsFunc(agents, isAsked) {
			return false
		}
	}
	return true
}

// ownGroup adds a group for the crawler alone. A crawler that followed another
// group stops doing so, and therefore gets a copy of its rules.
func (b Binding) ownGroup(rule string) text.Edit {
	lines := []string{"User-agent: " + b.Agent.Name}
	if b.distance() != OwnName {
		for _, line := range b.Rules() {
			if line.Value() != "" {
				lines = append(lines, line.Content())
			}
		}
	}
	return b.policy.tree.AppendGroup(append(lines, rule)...)
}
