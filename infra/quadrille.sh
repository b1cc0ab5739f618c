#!/usr/bin/env bash
# `pnpm quadrille`: runs this checkout's own command, building first only if a source file has changed.
set -eu
stamp=node_modules/.quadrille-built
sources=(packages/*/src schemas/src)

if [[ ! -f $stamp || ! -f packages/cli/dist/main.js || -n $(find "${sources[@]}" -newer $stamp -print -quit) ]]; then
  if log=$(pnpm -s build --continue --filter=@quadrille/cli --filter=@shop/schemas 2>&1); then
    touch $stamp
  else
    echo "$log" >&2
    # The schemas cannot build while they name an event that has yet to be generated.
    [[ ${1-} == generate ]] || exit 1
  fi
fi
exec node packages/cli/bin/quadrille.js "$@"
