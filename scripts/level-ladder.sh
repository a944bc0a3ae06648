#!/bin/bash
# Plays each level against the one below it, and prints a row of results for each.
#
#   scripts/level-ladder.sh VARIANT [GAMES [OCTELLO]]    (defaults: 40, target/release/octello)
#
# Levels 1 to 9 set their own limits. Level 10 has none, so here it gets NODES nodes a move
# (default 500000), a small part of what it searches on any real clock. LEVELS picks the rows.
set -euo pipefail

variant=${1:?usage: $0 VARIANT [GAMES [OCTELLO]]}
octello=${3:-target/release/octello}
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

engine() {
    # At full strength a seed would only add variety.
    echo "cmd='$octello' name=level-$1 option.Hash=16 option.Level=$1 option.Seed=$(($1 % 10))"
}

for level in ${LEVELS:-2 3 4 5 6 7 8 9 10}; do
    "$octello" match --variant "$variant" --games "${2:-40}" --nodes "${NODES:-500000}" \
        --engine "$(engine "$level")" --engine "$(engine $((level - 1)))" \
        --out "$out/$level" >/dev/null 2>"$out/errors" || { cat "$out/errors" >&2 && exit 1; }
    results=$("$octello" report --json "$out/$level" | sed 's/.*"pairings"//')
    results=$(grep -oE '"(wins|draws|losses)":[0-9]+' <<<"$results" | tr -d '"' | paste -s -d ' ')
    echo "level $level against $((level - 1)): $results"
done
