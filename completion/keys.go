package completion

import (
	"slices"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// keys offers the directives that work, and whole policies on a line of their own.
func (c cursor) keys() List {
	_, hasColon := c.line.Colon()
	span := c.line.KeySpan()
	switch {
	case c.line.Content() == "":
		span = text.Span{Start: c.column, End: c.column}
	case !hasColon && c.column > span.End && c.line.Comment() == "" && c.canStartGroup():
		// A policy's label has spaces.
		span.End = max(c.column, c.line.ContentSpan().End)
		typed := c.line.Text()[span.Start:c.column]
		return List{span, slices.DeleteFunc(c.policies(), func(item Item) bool { return !contains(item.Label, typed) })}
	case !span.Touches(c.column):
		return List{}
	}
	if i := strings.IndexAny(c.line.Key(), "/*"); i >= 0 && span.Start+i >= c.column {
		span.End = span.Start + i
	}
	list := List{Span: span}
	likely := c.likelyKey()
	for _, d := range catalog.Directives() {
		if !d.Works() {
			continue
		}
		item := Item{Kind: Directive, Label: d.Name, Text: d.Name, Detail: "Honoured by " + d.HonouredBy, About: d.About}
		if !hasColon && c.line.Value() == "" {
			item.Text += ": "
		} else if !hasColon {
			item.Text += ":"
		}
		if d.Name == likely {
			list.Items = slices.Insert(list.Items, 0, item)
		} else {
			list.Items = append(list.Items, item)
		}
	}
	if !hasColon && c.line.Value() == "" && c.line.Comment() == "" && span.End >= c.line.KeySpan().End && c.canStartGroup() {
		list.Items = append(list.Items, c.policies()...)
	}
	return list
}

// likelyKey expects a rule below a User-agent line or another rule, and a new
// group at the top or below a gap.
func (c cursor) likelyKey() string {
	gap := false
	for _, line := range slices.Backward(c.snapshot.Tree().Lines()[:c.number]) {
		switch field := line.Field(catalog.Google); {
		case field == syntax.UserAgent || line.AppliesToGroup() && !gap:
			return syntax.Disallow.String()
		case field.IsRule():
			return syntax.UserAgent.String()
		}
		gap = gap || line.IsBlank()
	}
	return syntax.UserAgent.String()
}
