#!/bin/sh
# Prints the path of a Chromium for the browser tests, installing Debian's if it can.
# Its headless shell comes first, as it opens a page in two thirds of the time.
set -eu

if [ -n "${CHROME:-}" ]; then
  command -v "$CHROME" && exit 0
  echo "CHROME is set to $CHROME, which is not a program." >&2
  exit 1
fi
for name in chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable; do
  command -v "$name" && exit 0
done
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  { apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends chromium-headless-shell fonts-dejavu-core; } >&2
  command -v chromium-headless-shell && exit 0
fi
cat >&2 <<'TEXT'
The browser tests need Chromium or Chrome. Install it, for example with
  sudo apt-get install chromium     (Debian)
  sudo dnf install chromium         (Fedora)
or set CHROME to the program's path.
TEXT
exit 1
