from clubs.models.challenges import Attempt, Challenge
from clubs.models.clubs import Club, Membership, Removal

__all__ = ["Attempt", "Challenge", "Club", "Membership", "Removal"]
