"""How a lower group sets off work in a higher one, which it may not import."""

from collections.abc import Callable
from typing import Generic, ParamSpec

Arguments = ParamSpec("Arguments")


class Hook(Generic[Arguments]):
    """`app.main` registers the listeners. They run in order, in the caller's transaction."""

    def __init__(self) -> None:
        self._listeners: list[Callable[Arguments, None]] = []

    def register(self, *listeners: Callable[Arguments, None]) -> None:
        self._listeners += listeners

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        assert self._listeners, "import app.main, which registers the listeners"
        for listener in self._listeners:
            listener(*args, **kwargs)
