#!/bin/sh
# shard.sh RESULTS INDEX COUNT [ARGUMENT…] runs one shard into RESULTS/INDEX+1. INDEX counts from 0, as
# schedulers do, and the arguments are those of "framestep test".
#
# Its status is 0 once the shard has run, whatever the verdicts, so that a scheduler starts it again only
# if it was killed. It then carries on where it was.
set -u
shard=$(($2 + 1))
out=$1/$shard
count=$3
shift 3

trap 'kill "$!"; wait; exit 143' INT TERM

# The second pass runs only what the first has left inconclusive.
for _ in first second; do
  framestep test --shard "$shard/$count" --out "$out" --resume "$@" &
  wait "$!"
  status=$?
  case $status in
    0 | 2) break ;;
    1 | 3) status=0 ;;
    *) exit "$status" ;;
  esac
done

mkdir -p "$out" && touch "$out/ended" && exit "$status"
exit 3
