"""What the machines of one site must agree on."""

from django.db import models


class SharedKey(models.Model):
    """One row: the key that the first machine generated. Only a hosted site with no SECRET_KEY has it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    secret = models.TextField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_shared_key")]
        default_permissions = ()

    def __str__(self) -> str:
        return "The shared key"
