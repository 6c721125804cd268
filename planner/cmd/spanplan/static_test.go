package main

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

func TestCompressedCopiesGoToClientsThatAcceptThem(t *testing.T) {
	handler := siteHandler(fstest.MapFS{
		"assets/a.wasm":        {Data: []byte("plain")},
		"assets/a.wasm.gz":     {Data: []byte("packed")},
		"assets/b.wasm":        {Data: []byte("plain")},
		"assets/b.wasm.gz":     {Data: []byte("packed")},
		"assets/b.wasm.br":     {Data: []byte("smaller")},
		"assets/small.css":     {Data: []byte("plain")},
		"manual/index.html":    {Data: []byte("plain")},
		"manual/index.html.gz": {Data: []byte("packed")},
	})
	for _, c := range []struct{ path, accepts, body, encoding, contentType string }{
		{"/assets/a.wasm", "gzip, deflate, br", "packed", "gzip", "application/wasm"},
		{"/assets/a.wasm", "br;q=1.0, GZIP ; q=0.5", "packed", "gzip", "application/wasm"},
		{"/assets/a.wasm", "", "plain", "", "application/wasm"},
		{"/assets/a.wasm", "br", "plain", "", "application/wasm"},
		{"/assets/a.wasm", "gzip;q=0, identity", "plain", "", "application/wasm"},
		{"/assets/b.wasm", "gzip, deflate, br", "smaller", "br", "application/wasm"},
		{"/assets/b.wasm", "gzip, br;q=0", "packed", "gzip", "application/wasm"},
		{"/assets/small.css", "gzip", "plain", "", "text/css; charset=utf-8"},
		{"/manual/", "gzip", "packed", "gzip", "text/html; charset=utf-8"},
		{"/manual/", "", "plain", "", "text/html; charset=utf-8"},
		{"/assets/gone.wasm", "gzip", "404 page not found\n", "", "text/plain; charset=utf-8"},
	} {
		request := httptest.NewRequest(http.MethodGet, c.path, nil)
		request.Header.Set("Accept-Encoding", c.accepts)
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, request)
		assert.Equal(t, c.body, response.Body.String(), c)
		assert.Equal(t, c.encoding, response.Header().Get("Content-Encoding"), c)
		assert.Equal(t, c.contentType, response.Header().Get("Content-Type"), c)
		assert.Equal(t, "Accept-Encoding", response.Header().Get("Vary"), c)
	}
}
