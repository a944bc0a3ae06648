#!/bin/bash
# Plays one unattended Reversi game between two GTP engines in the real Quarry window.
#
#   scripts/run-quarry.sh DIR SIZE CLOCK 'BLACK COMMAND' 'WHITE COMMAND'
#
# SIZE is 6, 8 or 10. CLOCK is none, game (5:00), move (0:05) or overtime (1:00, then 0:30 for 10).
# DIR gets game.sgf, final.png, and what each engine was sent and replied.
# It succeeds if the game ended and neither engine refused a command. Quarry does not check
# engines' moves, so replay the SGF with `octello convert` to prove them legal.
#
# IDLE (default 6) seconds of silence are taken as the end of the game, so keep it above the
# longest think. LIMIT (default 700) caps the game's length in seconds.
# Needs the Debian packages quarry xvfb xdotool openbox imagemagick fonts-dejavu-core librsvg2-common.
set -euo pipefail

fail() {
    echo "run-quarry: $1" >&2
    exit "${2:-1}"
}

[[ $# == 5 ]] || fail "usage: $0 DIR SIZE CLOCK 'BLACK COMMAND' 'WHITE COMMAND'" 2
case $3 in
    none) clock=0 ;;
    game) clock=1 ;;
    move) clock=2 ;;
    overtime) clock=3 ;;
    *) fail "CLOCK must be none, game, move or overtime" 2 ;;
esac
PATH=$PATH:/usr/games
mkdir -p "$1"
out=$(realpath "$1")
rm -f "$out"/{black,white}.{sent,replies} "$out"/{game.sgf,final.png}
home=$(mktemp -d)
mkdir -p "$home/.local/share"
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$home"' EXIT

# Writes a wrapper that records an engine's traffic, and prints the engine's settings for Quarry.
engine() {
    printf '#!/bin/bash\ncd %q\ntee %q | %s | tee %q\n' \
        "$PWD" "$out/$1.sent" "$2" "$out/$1.replies" >"$home/$1"
    chmod +x "$home/$1"
    cat <<SETTINGS
[GTP Engine "$1"]
Screen name format = "$1"
Name = "$1"
Command line = "$home/$1"
Supported games = "Reversi"

SETTINGS
}

{
    engine black "$4"
    engine white "$5"
    cat <<SETTINGS
[New Game Parameters]
Game = "Reversi"
Black is computer = true
Engine playing black = "black"
White is computer = true
Engine playing white = "white"

[New Reversi Game Parameters]
Board size = $2
Time control type = $clock
Keep track of total time = 0
Time limit for game = 05:00
Time limit for move = 00:05
Main time = 01:00
Overtime period length = 00:30
Moves per overtime = 10
SETTINGS
} >"$home/.quarry"

# Waits up to 30 seconds for a command to succeed.
await() {
    for _ in $(seq 300); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    fail "gave up waiting for: $*"
}

focus() {
    await timeout 5 xdotool search --onlyvisible --name "$1" windowactivate --sync
    sleep 0.7
}

Xvfb -displayfd 3 -screen 0 800x700x24 -nolisten tcp 3>"$home/display" 2>/dev/null &
started+=($!)
await test -s "$home/display"
DISPLAY=:$(<"$home/display")
export DISPLAY HOME=$home LC_ALL=C.UTF-8 LANGUAGE=C NO_AT_BRIDGE=1
openbox >/dev/null 2>&1 &
started+=($!)
await xdotool get_num_desktops
quarry >"$out/quarry.log" 2>&1 &
started+=($!)

focus 'Quarry Control Center'
xdotool key alt+n
focus 'New Game'
xdotool key alt+f sleep 1 key alt+p
focus ' vs\. '

seen=0 idle=0 deadline=$((SECONDS + ${LIMIT:-700}))
while ((idle < ${IDLE:-6} && SECONDS < deadline)); do
    sleep 1
    bytes=$(cat "$out"/*.sent | wc -c)
    idle=$((bytes == seen ? idle + 1 : 0)) seen=$bytes
done

import -window root "$out/final.png"
xdotool key ctrl+s
focus 'Save As'
xdotool key ctrl+a type "$out/game.sgf"
xdotool sleep 0.5 key Return
await test -s "$out/game.sgf"

[[ -s $out/black.replies && -s $out/white.replies ]] || fail "an engine never answered"
grep '^?' "$out"/*.replies && fail "an engine refused a command"
grep -oE 'RE\[([BW]\+[0-9.]+|0|Draw)\]' "$out/game.sgf" || fail "the game was not played out"
