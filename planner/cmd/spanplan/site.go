//go:build site

package main

import (
	"archive/zip"
	_ "embed"
	"strings"
)

// make package puts site.zip here through an overlay, so that the tree holds no generated file.
//
//go:embed site.zip
var siteArchive string

func init() {
	if archive, err := zip.NewReader(strings.NewReader(siteArchive), int64(len(siteArchive))); err == nil {
		embeddedSite = archive
	}
}
