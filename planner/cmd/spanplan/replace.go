package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// newFileMode keeps a capture, which names everyone's jobs, from the machine's other users.
const newFileMode = 0o640

// replaceFile writes beside a file and then renames, so that the file is at every moment the old or the new one, whole.
// It keeps the file's mode, and as far as it may its owner and group.
func replaceFile(path string, data []byte) error {
	path = linkTarget(path)
	old, err := plainFile(path)
	if err != nil {
		return err
	}
	mode := fs.FileMode(newFileMode)
	if old != nil {
		// Whoever opened it now could go on reading, so it is private until it has the old file's group.
		mode = old.Mode().Perm() & 0o600
	}
	file, err := os.OpenFile(path+"."+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone after the rename
	if old != nil {
		keepOwners(file, old)
		err = file.Chmod(old.Mode().Perm())
	}
	_, writing := file.Write(data)
	if err := errors.Join(err, writing, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// leftAsItWas words the failure to replace a file. It gives nil for nil.
func leftAsItWas(path string, failure error) error {
	if failure == nil {
		return nil
	}
	return fmt.Errorf("%s is left as it was: %w", path, failure)
}

// plainFile gives nil for a missing file, and refuses a folder, a pipe or a device.
func plainFile(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	}
	return info, nil
}

// linkTarget follows symbolic links, also to a file that is not there yet, so that a rename leaves the links in place.
func linkTarget(path string) string {
	const mostLinks = 40 // as in Linux; a longer chain is a loop
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			// Join would cancel a .. against a folder that may itself be a link.
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}
