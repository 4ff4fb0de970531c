"""Running the site: processes, HTTP guards, backends, backups, task retries and the status page."""
