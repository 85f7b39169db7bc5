#!/bin/sh
# Finds or installs a Chromium for the browser tests. Usage: get-chromium.sh PYTHON
for name in chromium chromium-browser google-chrome; do
  command -v "$name" >/dev/null && exit 0
done
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  echo "Installing Chromium with apt-get."
  apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-noto-cjk fonts-roboto-unhinted >/dev/null &&
    exit 0
fi
"$1" -m playwright install chromium && exit 0
echo "No Chromium is on PATH and none could be installed: the browser tests will be skipped." >&2
[ -z "$CI" ]
