#!/usr/bin/env bash
# A limit on a control group above the process's own is honoured, as Slurm and systemd set them.
# The groups are pretended, in a private mount namespace, so nothing outside is touched.
set -euo pipefail
binary=${1:-${CARGO_TARGET_DIR:-target}/release/plyward}

pretend_and_run() {
  mount -t tmpfs none /sys/fs/cgroup
  mount -t tmpfs none /proc
  mkdir -p /sys/fs/cgroup/job/step "/proc/$$"
  echo memory >/sys/fs/cgroup/cgroup.controllers
  echo $((256 << 20)) >/sys/fs/cgroup/job/memory.max
  echo max >/sys/fs/cgroup/job/step/memory.max
  for group in job job/step; do
    echo 0 >"/sys/fs/cgroup/$group/memory.current"
    echo "anon 0" >"/sys/fs/cgroup/$group/memory.stat"
  done
  echo "$2" >/proc/meminfo
  echo "$$ ${3#* }" >"/proc/$$/stat"
  echo "0::/job/step" >"/proc/$$/cgroup"
  echo "1 1 0:1 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw" >"/proc/$$/mountinfo"
  exec "$1" search chess --depth 1 --table 1GiB
}
export -f pretend_and_run

said=$(unshare --map-root-user --mount bash -c 'pretend_and_run "$@"' - \
  "$binary" "$(cat /proc/meminfo)" "$(cat /proc/self/stat)" 2>&1 || true)
if [[ $said != *"256MiB is available"* ]]; then
  echo "a table beyond the group's limit was not refused: $said" >&2
  exit 1
fi
echo "control groups: the limit is honoured"
