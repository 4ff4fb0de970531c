"""Games played elsewhere, kept to be watched, reviewed and drilled."""
