#!/usr/bin/env bash
# Plays Octello against each engine of a list: one spec a line, with # for comments.
#
#   scripts/gauntlet.sh LIST DIR [MATCH ARGUMENTS]
#   scripts/gauntlet.sh rivals.txt results --games 200 --time 100ms
#
# OCTELLO names the binary, if it is not on the PATH.
set -euo pipefail

usage='usage: scripts/gauntlet.sh LIST DIR [MATCH ARGUMENTS]'
list=${1:?$usage}
out=${2:?$usage}
shift 2
octello=${OCTELLO:-octello}

engines=(--engine "$(printf %q "$octello")")
while read -r spec || [[ -n $spec ]]; do
    [[ -z $spec || $spec == \#* ]] || engines+=(--engine "$spec")
done <"$list"
exec "$octello" match --gauntlet "${engines[@]}" --out "$out" "$@"
