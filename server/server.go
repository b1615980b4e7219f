// Package server speaks LSP: it keeps the open documents, and translates between
// the protocol and the analysis.
package server

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tliron/commonlog"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
	"golang.org/x/exp/jsonrpc2"
)

var log = commonlog.GetLogger("robots-lsp")

// Serve runs a language server until the client says exit or goes away. It
// returns nil only if the client asked for shutdown first.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{version: version, documents: map[string]*document{}, configs: map[string]*config{}, exited: make(chan struct{})}
	s.handler = s.methods()
	s.wire = newWire(in, out)
	conn, err := jsonrpc2.Dial(ctx, s.wire, s)
	if err != nil {
		return err
	}
	closed := make(chan error, 1)
	go func() { closed <- conn.Wait() }()
	poll := time.NewTicker(settingsPollInterval)
	defer poll.Stop()
	for {
		select {
		case <-poll.C:
			_, _ = s.locked("polling the settings", func() (any, error) { return nil, s.refreshSettings() })
		case <-s.exited:
			return s.exitError(errors.New("the client said exit without shutdown"))
		case err := <-closed:
			if errors.Is(err, io.EOF) {
				err = errors.New("the client went away without shutdown")
			}
			return s.exitError(err)
		}
	}
}

type server struct {
	version string
	wire    *wire
	conn    *jsonrpc2.Connection
	handler *protocol.Handler
	exited  chan struct{}
	// queuedChanges counts edits that were read and are not yet applied.
	queuedChanges atomic.Int64

	mu        sync.Mutex // Guards all below.
	phase     phase
	client    client
	documents map[string]*document
	stale     []*document // Those whose diagnostics are due.
	configs   map[string]*config
}

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

// The error codes that LSP adds to JSON-RPC's.
const (
	codeInvalidRequest = -32600
	codeInvalidParams  = -32602
	codeInternalError  = -32603
	codeNotInitialized = -32002
	codeCancelled      = -32800
	codeRequestFailed  = -32803
)

func (s *server) methods() *protocol.Handler {
	h := &protocol.Handler{
		TextDocumentDidClose: s.didClose,
		TextDocumentDidSave: func(*glsp.Context, *protocol.DidSaveTextDocumentParams) error {
			return s.refreshSettings()
		},
		WorkspaceDidChangeWatchedFiles: func(*glsp.Context, *protocol.DidChangeWatchedFilesParams) error {
			return s.refreshSettings()
		},
		WorkspaceExecuteCommand:         s.executeCommand,
		TextDocumentCompletion:          s.completion,
		TextDocumentHover:               s.hover,
		TextDocumentCodeAction:          s.codeAction,
		TextDocumentCodeLens:            s.codeLens,
		TextDocumentDefinition:          s.definition,
		TextDocumentDocumentHighlight:   s.documentHighlight,
		TextDocumentDocumentSymbol:      s.documentSymbol,
		TextDocumentDocumentLink:        s.documentLink,
		TextDocumentFoldingRange:        s.foldingRange,
		TextDocumentFormatting:          s.formatting,
		TextDocumentRangeFormatting:     s.rangeFormatting,
		TextDocumentSemanticTokensFull:  s.semanticTokensFull,
		TextDocumentSemanticTokensRange: s.semanticTokensRange,
	}
	// The lifecycle is ours, since glsp knows only two of its three phases.
	h.SetInitialized(true)
	return h
}

func (s *server) exitError(cause error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase == shutDown {
		return nil
	}
	return cause
}

// notify bypasses the connection, whose encoder takes several times as long.
func (s *server) notify(method string, params any) {
	if err := s.wire.notify(method, params); err != nil {
		log.Errorf("%s: %v", method, err)
	}
}

func (s *server) showMessage(kind protocol.MessageType, message string) {
	s.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{Type: kind, Message: message})
}
