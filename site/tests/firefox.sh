#!/bin/sh
# Prints the path of a Firefox for the smoke test, installing Debian's if it can.
set -eu

for name in "${FIREFOX:-firefox-esr}" firefox; do
  command -v "$name" && exit 0
done
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  { apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends firefox-esr; } >&2
  command -v firefox-esr && exit 0
fi
echo "The browser tests need Firefox. Install it, or set FIREFOX to the program's path." >&2
exit 1
