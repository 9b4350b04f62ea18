# Keeps a live copy of the database on another machine: see docs/hosting.md.
# Litestream fills in both variables from its environment. It does not read .env.

# A full copy is sent each day. Whatever is older than the retention is deleted, and erased data goes with it.
snapshot:
  interval: 24h
  retention: 72h

dbs:
  - path: ${DATABASE_PATH}
    replica:
      url: ${LITESTREAM_REPLICA_URL}
      # About the most play that a lost disk can cost.
      sync-interval: 1s
