"""What staff manage: access, invitations, reports, fair-play checks and the site's own texts."""
