#!/bin/bash
# chroot.sh ROOT COMMAND...: runs COMMAND in another system's root, with this computer's network.
# The mounts and any process left running end with it, and nothing of this computer stays in ROOT.
set -euo pipefail
if [[ $$ != 1 ]]; then exec unshare --mount --pid --fork --kill-child "$0" "$@"; fi
root=$1
shift

mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
# With no /run/systemd, packages know not to start their services.
mount -t tmpfs tmpfs "$root/run"
for file in /etc/resolv.conf /etc/hosts; do
    if [[ -f $root$file && ! -L $root$file ]]; then mount --bind -o ro "$file" "$root$file"; fi
done
# QEMU's usual processor signs every return address, which makes Trixie's programs several times as slow.
export QEMU_CPU=cortex-a53
# SUDO_USER would make the builder a member of the board's groups.
exec env -u SUDO_USER -u TMPDIR PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C.UTF-8 \
    DEBIAN_FRONTEND=noninteractive chroot "$root" "$@"
