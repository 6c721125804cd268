package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"runtime"
)

// buildPackage writes the binary with the site inside to dist/package, and its
// archive to dist. TARGET_OS and TARGET_ARCH choose another system.
func buildPackage() error {
	system, architecture := cmp.Or(os.Getenv("TARGET_OS"), runtime.GOOS), cmp.Or(os.Getenv("TARGET_ARCH"), runtime.GOARCH)
	version, name := cmp.Or(os.Getenv("VERSION"), "development"), "spanplan"
	if system == "windows" {
		name += ".exe"
	}
	var site bytes.Buffer
	packer := zip.NewWriter(&site)
	if err := errors.Join(packer.AddFS(os.DirFS(siteFolder)), packer.Close()); err != nil {
		return err
	}
	const folder = "dist/package/"
	overlay := mustJSON(map[string]any{"Replace": map[string]string{"planner/cmd/spanplan/site.zip": folder + "site.zip"}})
	if err := (tree{"site.zip": site.Bytes(), "overlay.json": overlay}).writeTo(folder); err != nil {
		return err
	}
	_, err := run([]string{"GOOS=" + system, "GOARCH=" + architecture, "CGO_ENABLED=0"}, nil, "go", "build", "-tags=site", "-trimpath",
		"-overlay", folder+"overlay.json", "-ldflags=-s -w -X main.version="+version, "-o", folder+name, "./planner/cmd/spanplan")
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(folder + name)
	if err != nil {
		return err
	}
	info, err := os.Stat(folder + name)
	if err != nil {
		return err
	}
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	archiver := tar.NewWriter(compressor)
	err = archiver.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: info.Size(), ModTime: info.ModTime()})
	_, writeErr := archiver.Write(binary)
	path := fmt.Sprintf("dist/spanplan-%s-%s-%s.tar.gz", version, system, architecture)
	fmt.Println(path)
	return errors.Join(err, writeErr, archiver.Close(), compressor.Close(), os.WriteFile(path, archive.Bytes(), 0o644))
}
