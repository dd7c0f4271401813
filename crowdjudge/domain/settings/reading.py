"""Settings for reading reports."""

from crowdjudge.domain.base import Model


class Reading(Model):
    """How to read what the readers cannot work out alone."""
