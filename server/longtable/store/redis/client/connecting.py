"""Opening a redis-py connection to one node, and saying plainly why it failed."""

import asyncio
import ssl
from collections.abc import Callable
from typing import Any, cast

import hiredis
from redis import exceptions
from redis.asyncio import Connection, ConnectionPool, SSLConnection, UnixDomainSocketConnection

from longtable.store.interface import StoreUnavailable
from longtable.store.redis.client.url import Address, Node

Command = tuple[str | bytes | int, ...]
pack = cast(Callable[[Command], bytes], hiredis.pack_command)

FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
_OLDEST_VERSION = 7


class StillLoading(StoreUnavailable):
    """Redis has started, and is reading its data from disk."""


def pool(address: Address, node: Node, *, any_role: bool = False) -> ConnectionPool:
    """Makes connections that never retry, and refuse a node that Longtable cannot use."""

    async def greet(connection: Connection) -> None:
        async with asyncio.timeout(address.patience):
            await connection.on_connect()
            (hello,) = await exchange(connection, [pack(("HELLO",))])
        if isinstance(hello, exceptions.NoPermissionError):
            raise hello
        about = pairs(hello) if isinstance(hello, list) else {}
        if int(about.get(b"version", b"0").partition(b".")[0]) < _OLDEST_VERSION:
            raise OSError(f"Longtable needs Redis {_OLDEST_VERSION} or later, or Valkey")
        if about[b"mode"] == b"sentinel":
            raise OSError("it is a Sentinel; write redis+sentinel://HOST:PORT/NAME")
        if not (any_role or about[b"mode"] == b"cluster" or about[b"role"] == b"master"):
            raise OSError("it is a replica, and Longtable needs the primary")

    # A socket timeout would cost a timer for every reply, so callers time whole exchanges.
    options: dict[str, Any] = {"socket_timeout": None, "redis_connect_func": greet}
    options |= address.options
    if not node.port:
        return ConnectionPool(UnixDomainSocketConnection, path=node.host, **options)
    kind = SSLConnection if address.tls else Connection
    return ConnectionPool(kind, host=node.host, port=node.port, **options)


async def exchange(connection: Connection, packed: list[bytes]) -> list[Any]:
    """Send commands in one write. An error that Redis gives is returned as that one's reply."""
    await connection.send_packed_command(b"".join(packed), check_health=False)
    replies = []
    for _ in packed:
        try:
            replies.append(await connection.read_response())
        except exceptions.ResponseError as error:
            replies.append(error)
    return replies


async def ask_once(address: Address, node: Node, *commands: Command) -> list[Any]:
    """Run commands on a primary or a replica, over a connection of their own."""
    connection = pool(address, node, any_role=True).make_connection()  # type: ignore[no-untyped-call]
    try:
        async with asyncio.timeout(address.patience):
            return await exchange(connection, [pack(command) for command in commands])
    except FAILURES as error:
        raise failure(address, node, error) from None
    finally:
        await connection.disconnect(nowait=True)


def pairs(flat: list[Any]) -> dict[bytes, Any]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def failure(address: Address, node: Node, error: BaseException) -> StoreUnavailable:
    cause = _cause(error, address.tls).rstrip(".")
    if isinstance(error, exceptions.ResponseError):
        # Redis's error for an unknown command repeats its arguments.
        cause = cause.replace(address.options.get("password", "\0"), "***")
    kind = StillLoading if isinstance(error, exceptions.BusyLoadingError) else StoreUnavailable
    return kind(f"Cannot use Redis at {node}: {cause}.")


def _cause(error: BaseException, tls: bool) -> str:
    match error.__cause__ if isinstance(error.__cause__, OSError) else error:
        case ssl.SSLCertVerificationError(verify_message=message):
            return f"its certificate is not trusted ({message}); see ssl_ca_certs"
        case ssl.SSLError(reason=reason):
            return f"TLS failed ({reason})"
        case ConnectionRefusedError() | FileNotFoundError():
            return "nothing answers there"
        case TimeoutError() | exceptions.TimeoutError():
            return "it does not answer"
        case exceptions.AuthenticationError():
            return "the user or password is missing or wrong"
        case exceptions.InvalidResponse():
            return "what answers there is not Redis"
        case exceptions.ResponseError(status_code=str(code)):
            return f"{code} {str(error).removeprefix(f'{code} ')}"
        case lost if isinstance(lost, ConnectionError) or type(lost) is exceptions.ConnectionError:
            hint = "ssl_certfile" if tls else "rediss://"
            return f"it closed the connection; if it always does, it may need {hint}"
    return str(error)
