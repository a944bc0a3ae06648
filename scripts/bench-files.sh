#!/usr/bin/env bash
# Times the commands that read game files, and fails if a figure misses its aim.
#
#   scripts/bench-files.sh convert FILE       100,000 games: under 2 s, in the memory of 10,000
#   scripts/bench-files.sh review FILE [N]    a default review of game N: under 10 s, exact ending
#   scripts/bench-files.sh games FILE         the explorer on 150,000 games: under 2 s
#   scripts/bench-files.sh tree NAME FILE...  one player's lines, 12 and 30 moves deep: under 2 s
#
# FILE holds whole 8x8 games in any format. OCTELLO names the binary, if it is not on the PATH.
# Needs GNU time.
set -euo pipefail

octello=${OCTELLO:-octello}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs octello with its output in the file $1, and sets `seconds` and `kilobytes`.
measure() {
    command time -f '%e %M' -o "$work/usage" "$octello" "${@:2}" >"$1"
    read -r seconds kilobytes <"$work/usage"
}

# Each format is read once and written once, each step taking the output of the one before.
convert() {
    local from=transcript to small status=0
    "$octello" convert "$1" --to transcript |
        awk '{ games[NR] = $0 } END { for (i = 0; i < 100000; i++) print games[i % NR + 1] }' \
            >"$work/games"
    cp "$work/games" "$work/input"
    for to in ggf sgf pgn transcript; do
        measure /dev/null convert "$work/input" --to "$to" --game 1-10000
        small=$kilobytes
        measure "$work/output" convert "$work/input" --to "$to"
        echo "$from to $to: $seconds s, $kilobytes kB ($small kB for a tenth of the games)"
        awk -v seconds="$seconds" 'BEGIN { exit seconds >= 2 }' || status=1
        ((kilobytes < small + 1024)) || status=1
        mv "$work/output" "$work/input"
        from=$to
    done
    cmp "$work/games" "$work/input"
    return "$status"
}

review() {
    local exact
    measure "$work/review" review "$1" --game "$2"
    exact=$(grep -c ' exact$' "$work/review" || true)
    echo "review: $seconds s, $exact moves exact"
    awk -v seconds="$seconds" 'BEGIN { exit seconds >= 10 }' && ((exact >= 16))
}

# FILE is named as often as it takes. The deepest position is the one after 50 moves of game 1.
games() {
    local count files=() ply moves status=0
    count=$("$octello" convert "$1" --to transcript | wc -l)
    while ((${#files[@]} * count < 150000)); do files+=("$1"); done
    for ply in 2 20 50; do
        moves=$("$octello" convert "$1" --game 1 --ply "$ply" --to transcript)
        measure /dev/null games "${files[@]}" --moves "$moves"
        echo "$((${#files[@]} * count)) games, after $ply moves: $seconds s"
        awk -v seconds="$seconds" 'BEGIN { exit seconds >= 2 }' || status=1
    done
    return "$status"
}

tree() {
    local plies status=0
    for plies in 12 30; do
        measure "$work/tree" games "${@:2}" --player "$1" --tree "$plies" --json
        echo "$(wc -l <"$work/tree") lines of up to $plies moves: $seconds s"
        awk -v seconds="$seconds" 'BEGIN { exit seconds >= 2 }' && [[ -s $work/tree ]] || status=1
    done
    return "$status"
}

case "${1:-} $#" in
    "tree "*) tree "${2:?give a name}" "${3:?give the files}" "${@:4}" ;;
    "games 2") games "$2" ;;
    "convert 2") convert "$2" ;;
    "review 2" | "review 3") review "$2" "${3:-1}" ;;
    *)
        sed -n '2,10s/^# \{0,1\}//p' "$0" >&2
        exit 2
        ;;
esac
