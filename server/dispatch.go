package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
	"golang.org/x/exp/jsonrpc2"
)

// Bind implements jsonrpc2.Binder.
func (s *server) Bind(_ context.Context, conn *jsonrpc2.Connection) (jsonrpc2.ConnectionOptions, error) {
	s.conn = conn
	return jsonrpc2.ConnectionOptions{Framer: s.wire, Preempter: s, Handler: s}, nil
}

// Preempt sees each message as it arrives, while earlier ones may still wait.
func (s *server) Preempt(_ context.Context, request *jsonrpc2.Request) (any, error) {
	switch {
	case request.IsCall():
	case request.Method == protocol.MethodTextDocumentDidChange:
		s.queuedChanges.Add(1)
	case request.Method == protocol.MethodCancelRequest:
		var params struct{ ID json.RawMessage }
		if json.Unmarshal(request.Params, &params) == nil {
			if id, ok := parseID(params.ID); ok {
				s.conn.Cancel(id)
			}
		}
		return nil, nil
	}
	return nil, jsonrpc2.ErrNotHandled
}

// deferred is the result of a request that waits for git or the network. It
// runs beside the queue, so it may not touch the server's state.
type deferred func(context.Context) (any, error)

// Handle takes the messages in order.
func (s *server) Handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	log.Debugf("%s", request.Method)
	if !request.IsCall() && request.Method == protocol.MethodTextDocumentDidChange {
		s.queuedChanges.Add(-1)
	}
	result, err := s.locked(request.Method, func() (any, error) { return s.route(request) })
	if !request.IsCall() {
		if err != nil && !errors.Is(err, jsonrpc2.ErrNotHandled) {
			log.Warningf("%s: %v", request.Method, err)
		}
		return nil, nil
	}
	if work, ok := result.(deferred); ok {
		go func() {
			result, err := guarded(request.Method, func() (any, error) { return work(ctx) })
			_ = s.conn.Respond(request.ID, orNull(result), cmp.Or(ctx.Err(), err))
		}()
		return nil, jsonrpc2.ErrAsyncResponse
	}
	return orNull(result), err
}

// orNull keeps the connection from taking a nil result for a missing one.
func orNull(result any) any {
	if result == nil {
		return json.RawMessage("null")
	}
	return result
}

// locked runs work on the server's state, and then sends the diagnostics that
// are due, unless further edits would make them stale at once.
func (s *server) locked(what string, work func() (any, error)) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	result, err := guarded(what, work)
	if s.queuedChanges.Load() == 0 {
		_, _ = guarded("diagnostics", s.publishStale)
	}
	return result, err
}

// guarded turns a panic into an error, so that one bug does not end the session.
func guarded(what string, work func() (any, error)) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Criticalf("panic in %s: %v\n%s", what, cause, debug.Stack())
			result, err = nil, jsonrpc2.NewError(codeInternalError, fmt.Sprintf("internal error in %s: %v", what, cause))
		}
	}()
	return work()
}

func (s *server) route(request *jsonrpc2.Request) (any, error) {
	switch method := request.Method; {
	case method == protocol.MethodExit:
		select {
		case <-s.exited:
		default:
			close(s.exited)
		}
		return nil, nil
	case s.phase == shutDown:
		return nil, jsonrpc2.NewError(codeInvalidRequest, "the server is shut down")
	case method == protocol.MethodInitialize && s.phase == starting:
		return s.initialize(request.Params)
	case method == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(codeInvalidRequest, "the server is initialized already")
	case s.phase == starting:
		return nil, jsonrpc2.NewError(codeNotInitialized, "the server is not initialized yet")
	case method == protocol.MethodShutdown:
		s.phase = shutDown
		return nil, nil
	case method == protocol.MethodTextDocumentDidOpen:
		return nil, s.didOpen(request.Params)
	case method == protocol.MethodTextDocumentDidChange:
		return nil, s.didChange(request.Params)
	case method == methodInlayHint:
		return s.inlayHint(request.Params)
	}
	result, validMethod, validParams, err := s.handler.Handle(&glsp.Context{Method: request.Method, Params: request.Params, Notify: s.notify})
	switch {
	case !validMethod:
		return nil, jsonrpc2.ErrNotHandled
	case !validParams:
		return nil, invalidParams("%v", err)
	}
	return result, err
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.NewError(codeInvalidParams, fmt.Sprintf(format, args...))
}

// failed is the error of a request that was right but could not be carried out.
func failed(err error) error {
	return jsonrpc2.NewError(codeRequestFailed, err.Error())
}
