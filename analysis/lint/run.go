package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/pattern"
	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// Input is one version of a file.
type Input struct {
	Policy   *policy.Policy
	FileName string // Without its folder. Empty when there is none.
	Settings *Settings
	Limit    int // The most findings to return for each check. Zero for all.
}

// Linter runs the checks. Given one version of a document after another, it
// looks again only at the lines that changed. The zero Linter is ready.
type Linter struct {
	lines lineMemo
	found int // How many findings the last run had.
}

// manyLines is the size from which the first look at a file is worth two cores.
const manyLines = 500

// Run returns the findings in the order of their positions.
func (l *Linter) Run(in Input) []Finding {
	p := &pass{Input: in, tree: in.Policy.Tree(), budget: in.Policy.Budget(), tallies: make([]tally, len(checks)), runOn: map[int]bool{}, outranked: map[int]bool{}}
	p.findings = make([]Finding, 0, l.found+1)
	defer func() { l.found = len(p.findings) }()
	p.survey()
	check, message := unreadable(p.tree)
	if in.Policy.IsUnreachable() {
		check, message = blocksSite, "The server fails to deliver the file, so crawlers take the whole site as blocked"
	}
	if check != nil {
		p.begin(check)
		p.report(0, func() Finding { return Finding{Range: p.firstLine(), Message: message} })
		return p.findings
	}
	checkLines := func() { p.lineFindings = l.lines.update(p.tree, in.Settings) }
	if l.lines.tree == nil && len(p.tree.Lines()) >= manyLines {
		in.Policy.Prepare(checkLines)
	} else {
		checkLines()
	}
	p.reportLineFindings()
	for _, check := range checks {
		if check.file != nil && in.Settings.Severities[check] != Off {
			p.begin(check)
			check.file(p)
		}
	}
	slices.SortStableFunc(p.findings, func(a, b Finding) int { return a.Range.Start.Compare(b.Range.Start) })
	p.mentionOmitted()
	return p.findings
}

// pass is one run of the checks over a file.
type pass struct {
	Input
	tree *syntax.Tree

	records      []int // Known directives other than User-agent lines and rules.
	annotated    []int
	ignores      ignores
	lineFindings []placedFinding
	damaged      [syntax.Sitemap + 1][]int // The lines that were meant as each field.
	broken       []bool                    // By line. Nil when none is.
	agents       []agentLine               // See agentLines.
	dead         []policy.DeadRule
	budget       *pattern.Budget // For the checks that compare groups with each other.
	runOn        map[int]bool    // User-agent lines whose groups run on.
	outranked    map[int]bool

	check    *Check
	tally    *tally
	tallies  []tally
	findings []Finding
}

type tally struct {
	count   int
	omitted int
}

func (p *pass) survey() {
	for n, line := range p.tree.Lines() {
		if line.IsAnnotated() && p.tree.Mark(n) < syntax.TagLine {
			p.annotated = append(p.annotated, n)
		}
		if field := line.Field(catalog.Google); (field == syntax.Other || field == syntax.Sitemap) && line.Directive() != nil && p.tree.Mark(n) < syntax.TagLine {
			p.records = append(p.records, n)
		}
	}
	p.ignores = readIgnores(p.tree, p.annotated)
}

func (p *pass) begin(check *Check) {
	p.check, p.tally = check, &p.tallies[check.index]
}

// report adds a finding of the current check. describe runs only if the finding
// is shown, since a file can have tens of thousands.
func (p *pass) report(line int, describe func() Finding) {
	switch {
	case p.Settings.Severities[p.check] == Off || p.ignores.cover(p.check, line):
	case p.Limit > 0 && p.tally.count == p.Limit:
		p.tally.omitted++
	default:
		p.tally.count++
		f := describe()
		f.Check = p.check
		f.Severity = cmp.Or(p.Settings.Severities[p.check], f.Severity, p.check.Severity)
		p.findings = append(p.findings, f)
	}
}

func (p *pass) mentionOmitted() {
	for i := len(p.findings) - 1; i >= 0; i-- {
		f := &p.findings[i]
		if p.begin(f.Check); p.tally.omitted > 0 {
			f.Message += fmt.Sprintf(" (and %d more of this kind, which `robots-lsp check` lists)", p.tally.omitted)
			p.tally.omitted = 0
		}
	}
}

func (p *pass) groups() []syntax.Group {
	return p.tree.Groups(catalog.Google)
}

func (p *pass) isConditional(g syntax.Group) bool {
	return policy.IsConditional(p.tree, g.Start, g.End)
}

func (p *pass) content(n int) text.Range {
	return p.tree.Line(n).ContentSpan().On(n)
}

func (p *pass) value(n int) text.Range {
	return p.tree.Line(n).ValueSpan().On(n)
}

func (p *pass) firstLine() text.Range {
	line := p.tree.Line(0)
	return text.Span{Start: line.KeySpan().Start, End: len(line.Text())}.On(0)
}

// cite names a line in a message.
func (p *pass) cite(n int) string {
	return policy.Outcome{Line: n, Rule: p.tree.Line(n).Content()}.Cite()
}

func (p *pass) related(n int, message string) []Related {
	return []Related{{p.content(n), message}}
}
