package server

import (
	"strconv"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/robots-lsp/robots-lsp/completion"
)

var itemKinds = [...]protocol.CompletionItemKind{
	completion.Directive: protocol.CompletionItemKindProperty,
	completion.Crawler:   protocol.CompletionItemKindClass,
	completion.Path:      protocol.CompletionItemKindFolder,
	completion.Keyword:   protocol.CompletionItemKindKeyword,
	completion.Policy:    protocol.CompletionItemKindSnippet,
}

func (s *server) completion(_ *glsp.Context, params *protocol.CompletionParams) (any, error) {
	doc, at, err := s.at(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	list := completion.At(doc.snapshot, at)
	// A space or a colon asks for values. Directives that pop up on indenting are a nuisance.
	if c := params.Context; c != nil && c.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter && len(list.Items) > 0 && list.Items[0].Kind == completion.Directive {
		list.Items = nil
	}
	has := s.client.Capabilities.TextDocument.Completion.CompletionItem
	replaced := doc.lspRange(list.Span.On(at.Line))
	rank := 1000 // Four digits each, so that the ranks sort as text.
	return protocol.CompletionList{IsIncomplete: true, Items: convert(list.Items, func(item completion.Item) protocol.CompletionItem {
		rank++
		out := protocol.CompletionItem{
			Label: item.Label, Kind: &itemKinds[item.Kind], SortText: new(strconv.Itoa(rank)),
			Detail: optional(item.Detail), FilterText: optional(item.Filter),
		}
		if item.About != "" {
			out.Documentation = item.About
		}
		if item.Retired && bool(has.TagSupport) {
			out.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
		}
		// Only policies are snippets, and they hold none of the user's text.
		if item.Kind == completion.Policy && has.SnippetSupport {
			item.Text, out.InsertTextFormat = item.Text+"$0", new(protocol.InsertTextFormatSnippet)
		}
		out.TextEdit = protocol.TextEdit{Range: replaced, NewText: item.Text}
		return out
	})}, nil
}

func optional(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
