"""An attribute that is worked out when it is first read."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

T = TypeVar("T")


class Lazy(Generic[T]):
    """Use it as `functools.cached_property`, on objects that every tick goes through.

    That one opens the object's `__dict__`, after which Python finds all its attributes slowly.
    """

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make = make

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # pyright: ignore[reportReturnType]
        value = self._make(instance)
        setattr(instance, self._make.__name__, value)
        return value

    if TYPE_CHECKING:  # A real one would keep the stored value from hiding this descriptor.

        def __set__(self, instance: Any, value: T) -> None: ...
