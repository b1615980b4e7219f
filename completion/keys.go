package completion

import (
	"slices"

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
	case !span.Touches(c.column):
		return List{}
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
	if !hasColon && c.line.Value() == "" && c.line.Comment() == "" {
		list.Items = append(list.Items, policies(c.snapshot.Tree().LineEnd())...)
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
