#!/usr/bin/env bash
# Checks reviews of real Reversi games, and fails if a figure misses its aim.
#
#   scripts/check-review.sh rows FILE [GAMES] [MS]    no played move's score differs from the next
#                                                     position's (games 1-100, 7000 ms each)
#   scripts/check-review.sh marks FILE [GAMES] [MS]   90% of the marked moves still lose a disc in a
#                                                     review 30 times as long (games 1-20, 7000 ms)
#
# GAMES is as for --game. With the defaults, `marks` takes 72 minutes, divided by the cores.
# OCTELLO names the binary, if it is not on the PATH. Needs jq.
set -euo pipefail

octello=${OCTELLO:-octello}

review() {
    "$octello" review "$1" --game "$2" --game-time "$3ms" --json
}

rows() {
    review "$@" | jq -ers '
        [.[].moves | [.[:-1], .[1:]] | transpose[]
            | .[0].played_score == .[1].score * (if .[0].player == .[1].player then 1 else -1 end)]
        | (map(select(not)) | length) as $clashes
        | "\($clashes) of \(length) pairs of neighbouring rows clash", length > 0 and $clashes == 0'
}

marks() {
    local short long
    short=$(review "$1" "$2" "$3")
    long=$(review "$1" "$2" $((30 * $3)))
    jq -ern --slurpfile short <(echo "$short") --slurpfile long <(echo "$long") '
        def count: "\(map(select(.holds)) | length) of \(length)";
        [[$short, $long | [.[].moves[]]] | transpose[] | select(.[0].mark)
            | {exact: .[0].exact, holds: (.[1].loss >= 1)}]
        | "\(count) marked moves hold; of those not proved, \(map(select(.exact | not)) | count)",
          length > 0 and (map(select(.holds)) | length) >= 0.9 * length'
}

case "${1:-} $#" in
    "rows "[234]) rows "$2" "${3:-1-100}" "${4:-7000}" ;;
    "marks "[234]) marks "$2" "${3:-1-20}" "${4:-7000}" ;;
    *)
        sed -n '2,10s/^# \{0,1\}//p' "$0" >&2
        exit 2
        ;;
esac
