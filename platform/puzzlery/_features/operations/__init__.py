"""What a host needs to run a site: metrics, logs and backups."""
