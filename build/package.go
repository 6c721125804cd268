package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

const packageFolder = "dist/package/"

// buildPackage writes the binary with the site inside to dist/package, and its
// archive to dist. TARGET_OS and TARGET_ARCH choose another system.
func buildPackage() error {
	system := cmp.Or(os.Getenv("TARGET_OS"), runtime.GOOS)
	architecture := cmp.Or(os.Getenv("TARGET_ARCH"), runtime.GOARCH)
	version := cmp.Or(os.Getenv("VERSION"), "development")
	binary := packageFolder + "spanplan"
	if system == "windows" {
		binary += ".exe"
	}
	overlay, err := overlayWithSite()
	if err != nil {
		return err
	}
	env := []string{"GOOS=" + system, "GOARCH=" + architecture, "CGO_ENABLED=0"}
	_, err = goCommand(env, "build", "-tags=site", "-trimpath", "-overlay", overlay,
		"-ldflags=-s -w -X main.version="+version, "-o", binary, "./planner/cmd/spanplan")
	if err != nil {
		return err
	}
	archive, err := archiveOf(binary)
	if err != nil {
		return err
	}
	path := fmt.Sprintf("dist/spanplan-%s-%s-%s.tar.gz", version, system, architecture)
	fmt.Println(path)
	return os.WriteFile(path, archive, 0o644)
}

// overlayWithSite zips the site, and gives the path of an overlay that shows it to the
// compiler beside the command's source.
func overlayWithSite() (string, error) {
	var site bytes.Buffer
	packer := zip.NewWriter(&site)
	if err := packer.AddFS(os.DirFS(siteFolder)); err != nil {
		return "", err
	}
	if err := packer.Close(); err != nil {
		return "", err
	}
	replaced := map[string]string{"planner/cmd/spanplan/site.zip": packageFolder + "site.zip"}
	files := tree{"site.zip": site.Bytes(), "overlay.json": mustJSON(map[string]any{"Replace": replaced})}
	return packageFolder + "overlay.json", files.replace(packageFolder)
}

// archiveOf gives a .tar.gz that holds one program.
func archiveOf(binary string) ([]byte, error) {
	data, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	header := &tar.Header{
		Name: filepath.Base(binary), Mode: 0o755, Size: int64(len(data)), ModTime: time.Now().Truncate(time.Second),
	}
	if err := writer.WriteHeader(header); err != nil {
		return nil, err
	}
	if _, err := writer.Write(data); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	return gzipped(archive.Bytes()), nil
}
