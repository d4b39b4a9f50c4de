#!/bin/sh
# Refits the shipped track records to the pair files that docs/trust.md lists, and prints their scores.
set -eu

pairs=$(cd "${1:?usage: regenerate.sh FOLDER_OF_PAIRS}" && pwd)
cd "$(dirname "$0")"

calibrate() {
    cargo run --quiet --release --package repliq --bin repliq -- calibrate "$@"
}

set --
for project in boyce eerp eprp fred_other loopr ml2 rpcb rpp ssrp; do
    set -- "$@" "$pairs/$project.csv"
done

calibrate "$@" --fit general.json --hold-out groups \
    --population "direct replications, mostly in psychology and cancer biology"
calibrate "$pairs/cochrane.csv" --fit trials.json \
    --population "pairs of successive clinical trials in Cochrane reviews"
