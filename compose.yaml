# The site and its PostgreSQL. docs/hosts/containers.md says how to run them.
# Write no secret here. Put it in the environment, or in a file named .env beside this one.

services:
  site:
    build: .
    init: true
    restart: unless-stopped
    # Requests in progress get 10 seconds to finish.
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # For a proxy on this machine, which adds TLS.
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      database:
        condition: service_healthy
    environment:
      # The password is kept out of the URL, where it would have to be percent-encoded.
      DATABASE_URL: postgresql://puzzlery@database:5432/puzzlery
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random password.}
      # Each of these is passed on if you set it.
      PUZZLERY_ADMIN_TOKEN:
      PUZZLERY_ARCHIVE_DAYS:
      PUZZLERY_ENTITLEMENT_DAYS:
      PUZZLERY_GIT_REMOTE:
      PUZZLERY_HANDOFF_SECRET:
      PUZZLERY_LOGIN_URL:
      PUZZLERY_LOG_REQUESTS:
      PUZZLERY_OIDC_CLIENT_ID:
      PUZZLERY_OIDC_CLIENT_SECRET:
      PUZZLERY_OIDC_ENTITLEMENTS_CLAIM:
      PUZZLERY_OIDC_ISSUER:
      PUZZLERY_OIDC_SCOPES:
      PUZZLERY_ORIGINS:
      PUZZLERY_PASSWORDS:
      PUZZLERY_PUBLIC_URL:
      PUZZLERY_RANK:
      PUZZLERY_TIMEZONE:
      PUZZLERY_TRUSTED_PROXIES:
      PUZZLERY_WORKERS:

  database:
    image: postgres:17
    restart: unless-stopped
    user: postgres
    shm_size: 256mb
    environment:
      POSTGRES_USER: puzzlery
      POSTGRES_DB: puzzlery
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random password.}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP, because the server that sets up a new volume answers on its socket and then stops.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "puzzlery"]
      interval: 5s
      timeout: 5s
      retries: 24

volumes:
  database:
