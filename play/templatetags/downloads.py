from django import template

from play import exporting

register = template.Library()
register.filter("has_long_download", exporting.is_worth_preparing)
