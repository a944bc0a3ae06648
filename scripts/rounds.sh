# shellcheck shell=bash
# The four jobs, as rounds of shards. slurm.sh and parallel.sh source this file, and define:
#
#   start_shards COMMAND SENT RETURNED   starts them all; {} stands for a shard's number
#   shards_are_running, shards_succeeded, stop_shards

usage="usage: $0 [SCHEDULER OPTIONS] SHARDS JOB, where JOB is one of
  match DIR ARGUMENTS                 as for octello match, with or without --sprt
  solve DIR POSITION ARGUMENTS        as for octello solve
  book FILE ARGUMENTS                 as for octello book grow
  train play|label DIR ARGUMENTS      as for octello train
The same command resumes. OCTELLO names the binary, if it is not on the PATH."

octello=${OCTELLO:-octello}
attempts=3

main() {
    options=()
    until [[ ${1:-} =~ ^[1-9][0-9]*$ && ${2:-} =~ ^(match|solve|book|train)$ ]] || (($# == 0)); do
        options+=("$1")
        shift
    done
    local job=${2:-} stage=()
    if [[ $job == train && ${3:-} =~ ^(play|label)$ ]]; then
        stage=("$3")
        set -- "$1" "$2" "${@:4}"
    fi
    if (($# < 3)) || [[ $3 == -* || $job == train && ${#stage[@]} == 0 ]]; then
        echo "$usage" >&2
        exit 2
    fi
    shards=$1 target=${3%/} arguments=("${@:4}")
    "spread_$job" "${stage[@]}"
}

quote() { printf '%q ' "$@"; }

# Moves the value of the option $1, or else $2, from `arguments` to `value`.
take_option() {
    local index
    value=${2:-}
    for index in "${!arguments[@]}"; do
        case ${arguments[index]:-} in
            "$1"=*) value=${arguments[index]#*=} && unset 'arguments[index]' ;;
            "$1") value=${arguments[index + 1]:-} && unset 'arguments[index]' 'arguments[index + 1]' ;;
        esac
    done
    if [[ ! $value =~ ^[1-9][0-9]*$ && $value != "${2:-}" ]]; then
        echo "$0: $1 takes a number, not '$value'" >&2
        exit 2
    fi
}

# Prints the first number called $1 in the JSON on stdin.
number() { grep -o "\"$1\":[0-9]*" | sed -n '1s/.*://p'; }

# round COMMAND SENT RETURNED [CHECK]: runs the shards to their end, or until CHECK succeeds.
# Every shard resumes, so a round that lost some is simply run again.
round() {
    local attempt began
    for ((attempt = 1; attempt <= attempts; attempt++)); do
        began=$SECONDS
        trap stop_shards EXIT
        start_shards "$1 --shard {}/$shards" "$2" "$3"
        while shards_are_running; do
            if "${4:-false}"; then
                stop_shards
                trap - EXIT
                return
            fi
            sleep $((1 + (SECONDS - began) / 30))
        done
        trap - EXIT
        shards_succeeded && return
        echo "$0: some shards failed, in attempt $attempt of $attempts" >&2
    done
    exit 1
}

report() { "$octello" report "$target"/shard-*/ "$@"; }

has_verdict() { [[ $(report --json 2>/dev/null) == *'"accepted":"H'* ]]; }

# play CHECK [ARGUMENTS]
play() {
    round "$(quote "$octello" match "${arguments[@]}" "${@:2}")--out $(printf %q "$target")/shard-{}" \
        "$target/shard-{}/" "$target/shard-{}/" "$1"
}

spread_match() {
    local shard games
    for shard in $(seq "$shards"); do mkdir -p "$target/shard-$shard"; done
    if [[ " ${arguments[*]} " != *' --sprt '* ]]; then
        play false
        report
        return
    fi
    # The test takes the games in order, so it would wait for any shard that is still queued.
    # Rounds of more and more games keep the others from running far ahead.
    take_option --games 100000
    games=$(report --json 2>/dev/null | number scheduled) || games=$((16 * shards))
    until has_verdict; do
        play has_verdict --games $((games < value ? games : value))
        ((games < value)) || break
        games=$((games * 3 / 2))
    done
    report
    case $(report --json 2>/dev/null) in
        *'"accepted":"H1"'*) ;;
        *'"accepted":"H0"'*) exit 3 ;;
        *) exit 4 ;;
    esac
}

spread_solve() {
    local status solve=("$octello" solve --work "$target")
    take_option --threads 1
    solve+=(--threads "$value")
    until "${solve[@]}" "${arguments[@]}" --split "$shards"; do
        status=$?
        ((status == 4)) || exit "$status"
        round "$(quote "${solve[@]}" "${arguments[@]}")" "$target/jobs.jsonl" "$target/shard-{}.jsonl"
    done
}

# Takes in whatever copies there are, even those of a run that was stopped.
merge_copies() {
    local copy found=()
    for copy in "$copies"/*.book; do
        if [[ -s $copy ]]; then found+=("$copy"); fi
    done
    if ((${#found[@]})); then "$octello" book merge "$target" "${found[@]}"; fi
    rm -rf "$copies"
}

spread_book() {
    local copies=$target.copies goal size own shard before
    take_option --positions && goal=$value
    take_option --threads 1 && arguments+=(--threads "$value")
    [[ -e $target ]] || touch "$target"
    merge_copies
    # A new book needs a trunk for the shards to part from, and each would grow the same one.
    if [[ -n $goal && ! -s $target ]]; then
        size=$((goal < 8 * shards ? goal : 8 * shards))
        "$octello" book grow "$target" "${arguments[@]}" --shard "1/$shards" --positions $size
    fi
    while [[ ${before:-} != "$(cksum <"$target")" ]]; do
        before=$(cksum <"$target") size=0 own=()
        if [[ -s $target ]]; then size=$("$octello" book info "$target" --json | number positions); fi
        if [[ -n $goal ]]; then
            # Copies that grow far apart meet by transposition, so a round adds at most a half.
            size=$((size + ((goal - size < size / 2 ? goal - size : size / 2) + shards - 1) / shards))
            own=(--positions $((size < goal ? size : goal)))
        fi
        mkdir "$copies"
        for shard in $(seq "$shards"); do cp "$target" "$copies/$shard.book"; done
        round "$(quote "$octello" book grow)$(printf %q "$copies")/{}.book $(quote "${arguments[@]}" "${own[@]}")" \
            "$copies/{}.book" "$copies/{}.book"
        merge_copies
    done
}

spread_train() {
    mkdir -p "$target"
    round "$(quote "$octello" train "$1" "$target" "${arguments[@]}")" "$target/" "$target/."
}
