#!/usr/bin/env bash
# Plays a match in shards through GNU parallel, and reports on the whole.
#
#   scripts/sharded-match.sh [--sshlogin HOSTS]... SHARDS DIR MATCH ARGUMENTS
#   scripts/sharded-match.sh 8 results --engine octello --engine 'octello depth=4' --games 800
#
# Other machines need the engines, and OCTELLO (default: octello), at the same paths as here.
# Their shards are copied back, so DIR should be relative. The same command resumes.
set -euo pipefail

remote=()
while [[ ${1:-} == --sshlogin ]]; do
    remote+=(--sshlogin "${2:?--sshlogin needs a list of hosts}")
    shift 2
done
usage='usage: scripts/sharded-match.sh [--sshlogin HOSTS]... SHARDS DIR MATCH ARGUMENTS'
shards=${1:?$usage}
out=${2:?$usage}
shift 2
octello=${OCTELLO:-octello}

folders=()
for shard in $(seq "$shards"); do
    folders+=("$out/shard-$shard")
done
mkdir -p "${folders[@]}"
if ((${#remote[@]})); then
    remote+=(--workdir . --transferfile "$out/shard-{}/" --return "$out/shard-{}/")
fi

seq "$shards" | parallel ${remote[@]+"${remote[@]}"} --halt now,fail=1 --line-buffer --tag --quote \
    "$octello" match "$@" --shard "{}/$shards" --out "$out/shard-{}" >/dev/null
exec "$octello" report "${folders[@]}"
