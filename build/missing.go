package main

import (
	"crypto/sha256"
	"encoding/base64"
	"html/template"

	"github.com/evanw/esbuild/pkg/api"
)

// inlined is what a page holds in place of links to its head files. The hashes are for its Content-Security-Policy.
type inlined struct {
	Script                template.JS
	Styles                template.CSS
	Icon                  template.URL
	ScriptHash, StyleHash string
}

// missingPage is served at any depth of a site under any path. So it holds all that it needs, and its script finds
// where the links lead.
func missingPage(a *assets) ([]byte, error) {
	define := map[string]string{"STYLES": string(mustJSON(a.paths["site"]))}
	script, err := bundleOne(api.BuildOptions{Format: api.FormatIIFE, Define: define}, "missing.ts")
	if err != nil {
		return nil, err
	}
	styles, icon := a.files[a.paths["site"]], a.files[a.paths["icon"]]
	return renderPage("missing.html", pageData{Title: "Not found", Root: "/", Inlined: &inlined{
		Script:     template.JS(script),
		Styles:     template.CSS(styles),
		Icon:       template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(icon)),
		ScriptHash: policyHash(script),
		StyleHash:  policyHash(styles),
	}})
}

func policyHash(contents []byte) string {
	sum := sha256.Sum256(contents)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
