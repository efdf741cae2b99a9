"""The one error that is a user's to mend."""


class InputError(ValueError):
    """Input that cannot be used. The message is shown as it is, so it names cause and remedy."""
