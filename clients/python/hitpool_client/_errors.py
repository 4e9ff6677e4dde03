"""The one exception that the client raises."""


class HitpoolError(Exception):
    """A refusal or a failure, whose `message` tells a person what to do.

    `code` is one of the protocol's error codes, or the client's own `unreachable` or `closed`. `field` is the
    path of the field at fault, where the server names one.
    """

    def __init__(self, code: str, message: str, field: str | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return self.message
