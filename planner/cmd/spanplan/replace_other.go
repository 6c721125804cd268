//go:build !unix

package main

import (
	"io/fs"
	"os"
)

func keepOwners(*os.File, fs.FileInfo) {}
