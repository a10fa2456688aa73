#!/usr/bin/env bash
# An empty database, with the users and grants that mariadb-operator would make.
set -euo pipefail

readonly config=--defaults-file=/mnt/settings/my.cnf
mariadb-install-db $config --skip-test-db
exec mariadbd $config --init-file=/mnt/settings/objects.sql
