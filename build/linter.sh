#!/bin/sh
# Installs golangci-lint: linter.sh VERSION FILE
set -eu

version=$1
file=$2
mkdir -p "$(dirname "$file")"
staging="$(cd "$(dirname "$file")" && pwd)/staging"
rm -rf "$staging"
trap 'rm -rf "$staging"' EXIT

# Compiling it takes minutes, so a ready build comes first. That build must know our Go release.
prebuilt() {
  command -v micromamba >/dev/null &&
    micromamba create -q -y -r "$staging/root" -p "$staging/env" --override-channels -c conda-forge "golangci-lint=$version" &&
    "$staging/env/bin/golangci-lint" version | grep -qF "built with $(go env GOVERSION | cut -d. -f1,2)"
}

if prebuilt; then
  cp "$staging/env/bin/golangci-lint" "$file"
else
  echo "Compiling golangci-lint $version."
  GOBIN="$staging" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
  mv "$staging/golangci-lint" "$file"
fi
