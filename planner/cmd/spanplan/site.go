//go:build site

package main

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"io"
	"io/fs"
	"strings"
)

// make package puts site.zip here through an overlay, so that the tree holds no generated file.
//
//go:embed site.zip
var siteArchive string

func init() {
	archive, err := zip.NewReader(strings.NewReader(siteArchive), int64(len(siteArchive)))
	if err != nil {
		panic(err) // the build made it
	}
	embeddedSite = seekable{archive}
}

// seekable unpacks each file as it is opened, as serving one needs to seek in it.
type seekable struct{ fs.FS }

type unpacked struct {
	fs.File
	*bytes.Reader
}

func (u unpacked) Read(into []byte) (int, error) { return u.Reader.Read(into) }

func (s seekable) Open(name string) (fs.File, error) {
	file, err := s.FS.Open(name)
	if _, isFolder := file.(fs.ReadDirFile); err != nil || isFolder {
		return file, err
	}
	data, err := io.ReadAll(file)
	return unpacked{file, bytes.NewReader(data)}, err
}
