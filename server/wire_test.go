package server

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzDecode holds the fast decoder to the standard one on what is JSON at all.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"jsonrpc":"2.0","id":"a","method":"m","params":{"a":[1,"\ud83d"]}}`))
	f.Add([]byte(`{"id":1,"error":{"code":1}} `))
	f.Fuzz(func(t *testing.T, body []byte) {
		_, _, err := decode(body)
		require.True(t, err != nil || json.Valid(body))
	})
}
