#!/usr/bin/env bash
# Spreads a job with GNU parallel, over this machine's cores or over others by ssh.
#
#   scripts/parallel.sh --sshlogin one,two 16 solve proof problems.obf --game 18
#
# Options before the number of shards go to parallel. rounds.sh, beside this script, lists the jobs.
# Other machines need rsync, and the programs at the same paths as here. They need share no folder:
# each shard's files are sent to it and fetched back, so give their names relative to this folder.
set -euo pipefail
# shellcheck source=scripts/rounds.sh
source "$(dirname "${BASH_SOURCE[0]}")/rounds.sh"

start_shards() {
    local remote=()
    if [[ " ${options[*]}" =~ \ (-S|--sshlogin|--slf) ]]; then
        remote=(--workdir . --transferfile "$2" --return "$3")
    fi
    seq "$shards" | PARALLEL_SHELL=bash parallel --line-buffer --tag "${remote[@]}" "${options[@]}" "$1" >/dev/null &
    runner=$!
}

shards_are_running() { kill -0 "$runner" 2>/dev/null; }

shards_succeeded() { wait "$runner"; }

stop_shards() {
    kill "$runner" 2>/dev/null || true
    wait "$runner" || true
}

main "$@"
