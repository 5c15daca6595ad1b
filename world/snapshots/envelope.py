"""What all stored snapshots have in common: a mark, a version, MessagePack, and a checksum."""

import struct
import zlib
from typing import Annotated, Any, Generic, NoReturn, Self, TypeVar

import msgspec

from ..inputs import checks

FORMAT = 1
MARK = b"SUREFOOT"
KINDS = {b"W": "a world", b"C": "a character", b"M": "a crowd"}
_HEADER, _CHECKSUM = struct.Struct("<8sHc"), struct.Struct("<I")

Bytes = bytes | bytearray | memoryview
Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
T = TypeVar("T")


class Stored(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a stored snapshot. Fields are only ever added, and each with a default."""


class SealedValue(Generic[T]):
    """A snapshot that refers to live objects, and so is compared and pickled by its bytes."""

    __slots__ = ("_content",)

    def __init__(self, content: T | bytes) -> None:
        self._content = content  # Bytes, once it has been pickled.

    def to_bytes(self) -> bytes:
        """For a file or the network. `restore` reads them in this and any later version."""
        content = self._content
        return content if isinstance(content, bytes) else self._seal(content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SealedValue) and self.to_bytes() == other.to_bytes()

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def __copy__(self) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.to_bytes(),)

    def _seal(self, saved: T) -> bytes:
        raise NotImplementedError


def content_of(snapshot: SealedValue[T]) -> T | bytes:
    return snapshot._content


def seal(kind: bytes, content: Stored) -> bytes:
    data = _HEADER.pack(MARK, FORMAT, kind) + msgspec.msgpack.encode(content)
    return data + _CHECKSUM.pack(zlib.crc32(data))


def unseal(kind: bytes, given: Any, schema: type[T]) -> T:
    """Raises ValueError, whatever is wrong."""
    data = bytes(given) if isinstance(given, Bytes) else b""
    if not data.startswith(MARK):
        checks.refuse("snapshot", f"what snapshot() of {KINDS[kind]} returned, or its bytes", given)
    end = len(data) - _CHECKSUM.size
    if end < _HEADER.size:
        damaged("it is cut short")
    _, version, found = _HEADER.unpack_from(data)
    if version > FORMAT:
        raise ValueError(
            f"the snapshot has format {version}, which needs a newer Surefoot. This reads {FORMAT}"
        )
    if version < 1 or data[end:] != _CHECKSUM.pack(zlib.crc32(data[:end])):
        damaged("it is cut short, or some of its bytes have changed")
    if found != kind:
        other = KINDS.get(found, "something else")
        raise ValueError(f"snapshot must be of {KINDS[kind]}, and these bytes are of {other}")
    try:
        return msgspec.msgpack.decode(data[_HEADER.size : end], type=schema)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        damaged(str(error))


def damaged(reason: str) -> NoReturn:
    raise ValueError(f"the snapshot is damaged: {reason}") from None
