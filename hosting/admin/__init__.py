from hosting.admin import held_scores, invitations, reports, sheets, site

__all__ = ["held_scores", "invitations", "reports", "sheets", "site"]
