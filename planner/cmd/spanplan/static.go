package main

import (
	"bytes"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

const noSiteMessage = "This binary serves only the API, under /api/v1/. " +
	"For the site, build it with `make package`, or give --site.\n"

// codings are those of the copies that the site's build makes, the smaller first.
var codings = []struct{ name, suffix string }{{"br", ".br"}, {"gzip", ".gz"}}

func siteHandler(site fs.FS) http.Handler {
	if site == nil {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusNotFound)
			_, _ = io.WriteString(w, noSiteMessage)
		})
	}
	files := http.FileServerFS(site)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Vary", "Accept-Encoding")
		w.Header().Set("Cache-Control", "no-cache")
		if _, err := fs.Stat(site, path.Clean(fileName(r.URL.Path))); err != nil {
			serveMissing(w, r, site)
			return
		}
		if strings.HasPrefix(r.URL.Path, "/assets/") {
			// Their names change with their contents.
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		name := fileName(r.URL.Path)
		for _, coding := range codings {
			if !accepts(r, coding.name) {
				continue
			}
			if packed, err := fs.ReadFile(site, name+coding.suffix); err == nil {
				w.Header().Set("Content-Encoding", coding.name)
				serveCompressed(w, r, site, name, packed)
				return
			}
		}
		files.ServeHTTP(w, r)
	})
}

func serveMissing(w http.ResponseWriter, r *http.Request, site fs.FS) {
	page, err := fs.ReadFile(site, "404.html")
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(page)
}

func fileName(urlPath string) string {
	if strings.HasSuffix(urlPath, "/") {
		urlPath += "index.html"
	}
	return strings.TrimPrefix(urlPath, "/")
}

// serveCompressed sends the copy that the site's build made of a file.
func serveCompressed(w http.ResponseWriter, r *http.Request, site fs.FS, name string, packed []byte) {
	var modified time.Time
	if info, err := fs.Stat(site, name); err == nil {
		modified = info.ModTime()
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	http.ServeContent(w, r, name, modified, bytes.NewReader(packed))
}

// accepts reads a header such as "br, gzip;q=0.8". A weight of 0 is a refusal.
func accepts(r *http.Request, wanted string) bool {
	header := strings.Join(r.Header.Values("Accept-Encoding"), ",")
	for offer := range strings.SplitSeq(header, ",") {
		coding, parameters, _ := mime.ParseMediaType(offer) // a malformed offer has no coding
		if coding == wanted {
			weight, err := strconv.ParseFloat(parameters["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}

// frontPageOnCluster marks the playground as one that has a cluster file,
// as the site's build does when it is given one.
func frontPageOnCluster(site fs.FS) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, err := fs.ReadFile(site, "index.html")
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-cache")
		_, _ = w.Write(bytes.Replace(page, []byte(`<html lang="en">`), []byte(`<html lang="en" data-cluster>`), 1))
	})
}
