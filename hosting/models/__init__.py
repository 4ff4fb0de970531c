from hosting.models.moderation import Check, Report
from hosting.models.onboarding import Invitation, Sheet, Slip
from hosting.models.site import Site

__all__ = ["Check", "Invitation", "Report", "Sheet", "Site", "Slip"]
