#!/bin/sh
# merge.sh RESULTS COUNT [ARGUMENT…] waits until shard.sh has ended in each of COUNT shards, and merges them
# into RESULTS/report. The arguments and the status are those of "framestep report".
#
# After PATIENCE seconds (default: six hours) it merges what there is, and that run is not whole.
set -u
results=$1
count=$2
shift 2

deadline=$(($(date +%s) + ${PATIENCE:-21600}))
for shard in $(seq "$count"); do
  while [ ! -e "$results/$shard/ended" ] && [ "$(date +%s)" -lt "$deadline" ]; do
    sleep 2
  done
  set -- "$@" "$results/$shard"
done

exec framestep report --out "$results" "$@"
