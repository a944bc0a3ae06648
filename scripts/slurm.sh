#!/usr/bin/env bash
# Spreads a job over a Slurm cluster, with a job array for each round. The nodes must share this folder.
#
#   scripts/slurm.sh --partition long 64 match results --engine ./new --engine ./old --sprt 0 5
#
# Options before the number of shards go to sbatch. rounds.sh, beside this script, lists the jobs.
set -euo pipefail
# shellcheck source=scripts/rounds.sh
source "$(dirname "${BASH_SOURCE[0]}")/rounds.sh"

name=octello-$$-$RANDOM

start_shards() {
    logs=$target.logs
    mkdir -p "$logs"
    rm -f "$logs"/*.log "$logs"/*.done
    # Not every cluster keeps accounts, so a shard that succeeds says so with a file.
    printf '#!/usr/bin/env bash\n%s && touch %q/{}.done\n' "$1" "$logs" |
        sed "s/{}/\$SLURM_ARRAY_TASK_ID/g" |
        sbatch --array "1-$shards" --requeue --output "$logs/%a.log" "${options[@]}" --job-name "$name" >/dev/null ||
        exit
}

shards_are_running() {
    local queue
    # A busy controller may not answer.
    queue=$(squeue --me --noheader --name "$name") || return 0
    [[ -n $queue ]]
}

shards_succeeded() {
    local shard
    for shard in $(seq "$shards"); do
        [[ -e $logs/$shard.done ]] && continue
        [[ -e $logs/$shard.log ]] && tail -v -n 5 "$logs/$shard.log" >&2
        return 1
    done
}

stop_shards() {
    scancel --me --name "$name"
    while shards_are_running; do sleep 1; done
}

main "$@"
