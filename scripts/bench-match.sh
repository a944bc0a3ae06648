#!/usr/bin/env bash
# Measures the match runner, and fails if a figure misses its aim.
#
#   scripts/bench-match.sh cost            the runner's time for each move: under 1 ms
#   scripts/bench-match.sh clock [GAMES]   forfeits at --tc 1+0.01, over both games: none
#
# OCTELLO names the binary, if it is not on the PATH. CONCURRENCY is for `clock`.
set -euo pipefail

octello=${OCTELLO:-octello}
engine=$(printf %q "$octello")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Plays Octello against itself, and prints the report as JSON.
play() {
    "$octello" match --engine "$engine" --engine "$engine" --json --out "$work/$1" --variant "$@"
}

# The first number called $1 in the JSON $2.
field() {
    grep -o "\"$1\":[0-9]*" <<<"$2" | sed -n '1s/.*://p'
}

# The whole wall time is charged to the runner, the engines' one-node searches included.
cost() {
    local TIMEFORMAT=%R seconds moves
    seconds=$({ time play "$1" --games 200 --nodes 1 --max-turns 200 >"$work/json" 2>/dev/null; } 2>&1)
    moves=$(field moves "$(<"$work/json")")
    awk -v variant="$1" -v seconds="$seconds" -v moves="$moves" 'BEGIN {
        printf "%s: %d moves, %.3f ms a move\n", variant, moves, 1000 * seconds / moves
        exit 1000 * seconds >= moves
    }'
}

clock() {
    local report
    report=$(play "$1" --games "$2" --tc 1+0.01 --concurrency "${CONCURRENCY:-1}")
    echo "$1: $(field games "$report") games, $(field forfeits "$report") forfeited"
    [[ $(field forfeits "$report") == 0 ]]
}

status=0
for variant in othello octi; do
    case ${1:-} in
    cost) cost "$variant" || status=1 ;;
    clock) clock "$variant" $((${2:-1000} / 2)) || status=1 ;;
    *) echo 'usage: scripts/bench-match.sh cost | clock [GAMES]' >&2; exit 2 ;;
    esac
done
exit "$status"
