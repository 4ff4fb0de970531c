"""Numbers that SQLite would store and PostgreSQL would not."""

import pytest
from django import forms
from django.apps import apps
from django.contrib import admin

from accounts.integers import largest
from hosting.admin.inbox import Inbox
from trophies.models import Trophy

pytestmark = pytest.mark.django_db


def test_an_invitation_cannot_have_billions_of_places(admin_client):
    fields = {"label": "7B", "places": 2**31, "last_day": "2099-01-01"}
    assert "less than or equal to 32767" in admin_client.post("/admin/hosting/invitation/add/", fields).text


def test_every_number_that_staff_can_type_has_postgresqls_limit(rf, admin_user):
    request = rf.get("/")
    request.user = admin_user
    limits = {}
    for model in filter(admin.site.is_registered, apps.get_models()):
        model_admin = admin.site.get_model_admin(model)
        if model_admin.has_change_permission(request) and not isinstance(model_admin, Inbox):  # It has no form.
            for name, field in model_admin.get_form(request).base_fields.items():
                if isinstance(field, forms.IntegerField):
                    limits[model._meta.get_field(name)] = field.max_value
    assert Trophy._meta.get_field("order") in limits
    assert limits == {field: largest(field) for field in limits}
