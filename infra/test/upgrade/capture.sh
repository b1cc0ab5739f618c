#!/usr/bin/env bash
# Makes fixture/ again, by running program.ts on a built checkout of a release. It needs the local stack and pg_dump.
set -euo pipefail
release=$(realpath "${1:?Give the folder of a built release, such as a checkout of 9c34aab after pnpm build.}")
here=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# In this folder, @quadrille/* is the release's.
cp -r "$here"/{capture.ts,program.ts,migrations} "$work"
ln -s "$release/node_modules" "$work/node_modules"
echo '{ "type": "module" }' >"$work/package.json"
rm -rf "$here/fixture"
mkdir "$here/fixture"
cd "$work"
node --import tsx capture.ts "$release" "$here/fixture"
