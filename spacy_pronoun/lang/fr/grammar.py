"""French as the checker sees it."""

from .hiding import hide_gender
from .stems import neutralize


class French:
    """The `Grammar` of French."""

    genders = ("Masc", "Fem")
    default_gender = "Masc"

    neutralize = staticmethod(neutralize)
    hide_gender = staticmethod(hide_gender)
