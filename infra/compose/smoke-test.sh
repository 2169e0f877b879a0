#!/bin/sh
# Uses a running compose stack as a newcomer would. It stops and starts it, and adds two skills.
set -eu
cd "$(dirname "$0")/../.."
# shellcheck source=/dev/null
. ./.env

skillplane() {
  docker compose exec -T -e SKILLPLANE_TOKEN="$SKILLPLANE_ADMIN_TOKEN" gateway skillplane "$@"
}

selects() {
  curl --fail --silent --show-error http://127.0.0.1:4280/api/v1/select \
    --header "Authorization: Bearer $SKILLPLANE_ADMIN_TOKEN" \
    --json '{"message": "my tests are failing, help me debug them"}' |
    jq --exit-status '.selected[0].name == "debug-test-failure"'
}

eventually() {
  for _ in $(seq 45); do
    "$@" && return
    sleep 2
  done
  return 1
}

# Asks from inside the network, since these ports are not published.
reports() {
  docker compose exec -T gateway \
    node -e 'fetch(process.argv[1]).then((r) => r.text()).then(console.log)' "$1" |
    jq --exit-status "$2"
}

encodes() {
  skillplane doctor --no-blobs --json |
    jq --exit-status '.checks[] | select(.name == "encoder") | .detail | startswith("ready")'
}

test "$(docker compose exec -T gateway id -u)" != 0
skillplane import /app/dist/skills/debug-test-failure /app/dist/skills/code-review
eventually encodes
selects

case "$COMPOSE_PROFILES" in *observability*)
  eventually reports 'http://prometheus:9090/api/v1/query?query=sum(up)' '.data.result[0].value[1] == "5"'
  eventually reports http://jaeger:16686/api/services '.data | index("skillplane-selection")'
  ;;
esac

# The volumes must outlast the containers.
docker compose down
docker compose up --wait --wait-timeout 300
eventually encodes
selects
