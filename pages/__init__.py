"""Pages that span several apps: the title page, help, replays and the offline pages."""
