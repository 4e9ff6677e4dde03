"""The one exception that the client raises."""


class HitpoolError(Exception):
    """A refusal or a failure, whose `message` tells a person what to do.

    `code` is one of the protocol's error codes, or the client's own `unreachable` or `closed`.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
