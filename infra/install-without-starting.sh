#!/bin/sh
# Installs Debian packages for their programs alone: the services of the same names start neither
# now nor at boot. Run it as root.
set -eu

policy=/usr/sbin/policy-rc.d
if [ ! -e "$policy" ]; then
  trap 'rm -f "$policy"' EXIT
  trap 'exit 1' HUP INT TERM
  # Status 101 forbids a package's scripts to start its service.
  printf '#!/bin/sh\nexit 101\n' >"$policy"
  chmod +x "$policy"
fi

export DEBIAN_FRONTEND=noninteractive
# One unreachable source need not stop the install.
apt-get update -qq || true
apt-get install -qq --yes --no-install-recommends -o DPkg::Lock::Timeout=120 "$@"

if [ -d /run/systemd/system ]; then
  systemctl disable --now "$@"
fi
