package server

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/segmentio/encoding/json"
	"golang.org/x/exp/jsonrpc2"

	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// maxMessageSize leaves room for the largest document, escaped.
const maxMessageSize = 64 << 20

// wire is the connection's transport and framer. Unlike the library's own, it
// answers a bad message and reads on, and encodes no payload a second time.
type wire struct {
	in *bufio.Reader

	mu  sync.Mutex
	out *bufio.Writer
}

func newWire(in io.Reader, out io.Writer) *wire {
	return &wire{in: bufio.NewReaderSize(in, 64<<10), out: bufio.NewWriterSize(out, 64<<10)}
}

// Dial implements jsonrpc2.Dialer. The stream is unused, as wire is the framer too.
func (w *wire) Dial(context.Context) (io.ReadWriteCloser, error) {
	return struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(w.in), w.out}, nil
}

// Reader implements jsonrpc2.Framer.
func (w *wire) Reader(io.Reader) jsonrpc2.Reader { return w }

// Writer implements jsonrpc2.Framer.
func (w *wire) Writer(io.Writer) jsonrpc2.Writer { return w }

// Read returns the next good message. It fails only when framing is lost.
func (w *wire) Read(context.Context) (jsonrpc2.Message, int64, error) {
	for {
		size, err := w.readHeader()
		if err != nil {
			return nil, 0, err
		}
		if size > maxMessageSize {
			w.refuse(jsonrpc2.ID{}, jsonrpc2.NewError(codeInvalidRequest, "the message is larger than the limit of 64 MiB"))
			if _, err := io.CopyN(io.Discard, w.in, size); err != nil {
				return nil, 0, err
			}
			continue
		}
		body := make([]byte, size)
		if _, err := io.ReadFull(w.in, body); err != nil {
			return nil, 0, err
		}
		message, id, err := decode(body)
		if err != nil {
			w.refuse(id, err)
		} else if message != nil {
			return message, size, nil
		}
	}
}

func (w *wire) readHeader() (int64, error) {
	size := int64(-1)
	for fields := 0; ; {
		raw, err := w.in.ReadSlice('\n')
		if err != nil {
			return 0, err
		}
		line := strings.TrimSpace(string(raw))
		name, value, _ := strings.Cut(line, ":")
		switch name = strings.ToLower(strings.TrimSpace(name)); {
		case line == "" && fields == 0:
			continue
		case line == "" && size >= 0:
			return size, nil
		case name == "content-length":
			size, err = strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		}
		if fields++; err != nil || value == "" || strings.ContainsAny(name, "{}[]\" ") {
			return 0, fmt.Errorf("framing is lost: expected a Content-Length header, got %s", text.Quote(line))
		}
	}
}

// decode returns the id along with an error, if the message has one. It returns
// no message for a response to nothing.
func decode(body []byte) (jsonrpc2.Message, jsonrpc2.ID, error) {
	var m struct {
		Method                    string
		ID, Params, Result, Error json.RawMessage
	}
	rest, err := json.Parse(body, &m, json.DontCopyRawMessage)
	if err == nil && len(rest) > 0 {
		err = errors.New("more follows the message")
	}
	id, hasID := parseID(m.ID)
	_, isJSON := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err != nil && !isJSON:
		return nil, id, fmt.Errorf("%w: %w", jsonrpc2.ErrParse, err)
	case err == nil && m.Method != "" && (hasID || m.ID == nil || string(m.ID) == "null"):
		return &jsonrpc2.Request{ID: id, Method: m.Method, Params: m.Params}, id, nil
	case err != nil || m.Method != "" || m.Result == nil && m.Error == nil:
		return nil, id, jsonrpc2.ErrInvalidRequest
	case !hasID:
		return nil, id, nil
	case m.Error != nil && string(m.Error) != "null":
		return &jsonrpc2.Response{ID: id, Error: errors.New(string(m.Error))}, id, nil
	}
	return &jsonrpc2.Response{ID: id, Result: m.Result}, id, nil
}

func parseID(raw json.RawMessage) (jsonrpc2.ID, bool) {
	if number, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
		return jsonrpc2.Int64ID(number), true
	}
	var name string
	if bytes.HasPrefix(raw, []byte(`"`)) && json.Unmarshal(raw, &name) == nil {
		return jsonrpc2.StringID(name), true
	}
	return jsonrpc2.ID{}, false
}

func (w *wire) refuse(id jsonrpc2.ID, cause error) {
	log.Warningf("bad message: %v", cause)
	_, _ = w.Write(context.Background(), &jsonrpc2.Response{ID: id, Error: cause})
}

func (w *wire) notify(method string, params any) error {
	buffer := payloads.Get().(*[]byte)
	defer payloads.Put(buffer)
	var err error
	if *buffer, err = json.Append((*buffer)[:0], params, 0); err == nil {
		_, err = w.Write(context.Background(), &jsonrpc2.Request{Method: method, Params: *buffer})
	}
	return err
}

var payloads = sync.Pool{New: func() any { return new([]byte) }}

// Write sends a message.
func (w *wire) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	head, payload, err := encode(message)
	if err != nil {
		return 0, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	size := len(head) + len(payload) + 1
	// A buffered writer keeps its first error for Flush.
	_, _ = fmt.Fprintf(w.out, "Content-Length: %d\r\n\r\n%s", size, head)
	_, _ = w.out.Write(payload)
	_ = w.out.WriteByte('}')
	return int64(size), w.out.Flush()
}

// encode returns a message up to its last value, and that value.
func encode(message jsonrpc2.Message) (head string, payload []byte, err error) {
	const start = `{"jsonrpc":"2.0",`
	response, isResponse := message.(*jsonrpc2.Response)
	if !isResponse {
		request := message.(*jsonrpc2.Request)
		if head = start; request.IsCall() {
			head += fmt.Sprintf(`"id":%d,`, request.ID.Raw())
		}
		return head + `"method":"` + request.Method + `","params":`, request.Params, nil
	}
	id, err := json.Marshal(response.ID.Raw())
	if head = start + `"id":` + string(id); response.Error == nil {
		return head + `,"result":`, response.Result, err
	}
	payload, err = encodeError(response.Error)
	return head + `,"error":`, payload, err
}

// encodeError goes through the library, which alone can read an error's code.
func encodeError(cause error) ([]byte, error) {
	if errors.Is(cause, context.Canceled) {
		cause = jsonrpc2.NewError(codeCancelled, "the request was cancelled")
	}
	whole, err := jsonrpc2.EncodeMessage(&jsonrpc2.Response{Error: cause})
	var parts struct{ Error json.RawMessage }
	if err == nil {
		err = json.Unmarshal(whole, &parts)
	}
	return parts.Error, err
}
