"""Sending one encrypted, signed message to a push service (RFC 8030, 8291 and 8292)."""

import asyncio
import base64
import hashlib
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from enum import StrEnum

import http_ece
import httpx
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from longtable.push.services import Services
from longtable.push.subscriptions import Subscription
from longtable.store import Store, StoreUnavailable

logger = logging.getLogger(__name__)

_MOST_SIGNATURES = 256
_MOST_DELAYS = 4096
_MOST_REASON_BYTES = 300
_REASON_SECONDS = 2
_TIMEOUT_SECONDS = 10
_SIGNATURE_SECONDS = 12 * 3600


class Delivery(StrEnum):
    SENT = "sent"
    GONE = "gone"
    """The subscription will never work again."""
    BUSY = "busy"
    """The service did not take the message, and may later."""
    FAILED = "failed"


class PushSender:
    def __init__(self, store: Store, services: Services, contact: str | None) -> None:
        self._store = store
        self._services = services
        self._contact = contact
        self._signer: Vapid02 | None = None
        self._pem: bytes | None = None
        self._not_before: dict[str, float] = {}
        """By endpoint, the monotonic time that its service named in `Retry-After`."""
        self._http: httpx.AsyncClient | None = None
        self._signatures: dict[tuple[str, str], tuple[float, dict[str, str]]] = {}

    async def public_key(self) -> str:
        key = (await self._identity()).public_key
        point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return base64.urlsafe_b64encode(point).decode().rstrip("=")

    def seconds_to_wait(self, to: Subscription) -> float:
        """What is left of the time for which the service asked to be sent nothing for a device."""
        return max(0, self._not_before.get(to.endpoint, 0) - time.monotonic())

    async def deliver(self, to: Subscription, message: Mapping[str, str], seconds: int) -> Delivery:
        """The service keeps the message for `seconds`, or until a newer one for that seat."""
        if not self._services.allows(to.endpoint):
            return Delivery.FAILED
        url, (point, secret) = httpx.URL(to.endpoint), to.keys()
        ours = ec.generate_private_key(ec.SECP256R1())
        body = http_ece.encrypt(
            orjson.dumps(message), private_key=ours, dh=point, auth_secret=secret
        )
        headers = {
            **await self._signature(f"{url.scheme}://{url.netloc.decode()}", to.site),
            "accept-encoding": "identity",
            "content-encoding": "aes128gcm",
            "content-type": "application/octet-stream",
            "ttl": str(seconds),
            "urgency": "high",
            "topic": hashlib.sha256(f"{to.token_hash}{message['tag']}".encode()).hexdigest()[:32],
        }
        try:
            response, reason = await self._post(url, body, headers)
        except (httpx.HTTPError, TimeoutError) as error:
            logger.warning("A push to %s failed: %s.", url.host, type(error).__name__)
            # Retry only if no connection was made. Otherwise the push may already have arrived.
            unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            return Delivery.BUSY if unsent else Delivery.FAILED
        status = response.status_code
        if response.is_success:
            return Delivery.SENT
        if status in (404, 410):
            return Delivery.GONE
        # Quoting keeps the service's line breaks and control characters out of the log.
        said = f", {reason!r}" if reason else ""
        logger.warning("A push to %s failed: status %d%s.", url.host, status, said)
        if delay := retry_after(response.headers.get("retry-after", "")):
            self._not_before.pop(to.endpoint, None)
            self._not_before[to.endpoint] = time.monotonic() + delay
            if len(self._not_before) > _MOST_DELAYS:
                del self._not_before[next(iter(self._not_before))]
        return Delivery.BUSY if status == 429 or status >= 500 else Delivery.FAILED

    async def close(self) -> None:
        if self._http:
            await self._http.aclose()

    async def _post(
        self, url: httpx.URL, body: bytes, headers: dict[str, str]
    ) -> tuple[httpx.Response, str]:
        """The response, and the service's reason if it refused."""
        if self._http is None:
            # Loading the CA certificates would block the event loop long enough to delay moves.
            trust = await asyncio.to_thread(httpx.create_ssl_context)
            self._http = self._http or httpx.AsyncClient(
                verify=trust, follow_redirects=False, trust_env=False, timeout=_TIMEOUT_SECONDS
            )
        async with (
            asyncio.timeout(2 * _TIMEOUT_SECONDS),
            self._http.stream("POST", url, content=body, headers=headers) as response,
        ):
            # Reading an empty body lets the connection be reused.
            if response.headers.get("content-length") == "0":
                await response.aread()
                return response, _reason(response, b"")
            return response, "" if response.is_success else _reason(
                response, await _start(response)
            )

    async def _signature(self, audience: str, site: str) -> dict[str, str]:
        """The VAPID header. It is cached, as Apple asks that it be renewed at most hourly."""
        signer = await self._identity()
        now, pair = time.time(), (audience, self._contact or site)
        expires, signed = self._signatures.get(pair, (0, {}))
        if expires < now + _SIGNATURE_SECONDS / 2:
            expires = int(now) + _SIGNATURE_SECONDS
            signed = signer.sign({"aud": pair[0], "sub": pair[1], "exp": expires})
            if len(self._signatures) >= _MOST_SIGNATURES:
                self._signatures.clear()
            self._signatures[pair] = expires, signed
        return signed

    async def _identity(self) -> Vapid02:
        """The VAPID key. It is kept in the store, since every subscription is bound to it.

        It is read each time, so that all servers agree after the store has been emptied.
        """
        try:
            pem = (await self._store.blobs.settings()).get("vapid")
            if pem is None:
                # Put back the key that the store has lost, as browsers are subscribed with it.
                ours = self._pem or Vapid02(ec.generate_private_key(ec.SECP256R1())).private_pem()
                pem = await self._store.blobs.keep_setting("vapid", ours)
        except StoreUnavailable:
            if self._signer is None:
                raise
            return self._signer
        if self._signer is None or pem != self._pem:
            # py_vapid's strict check refuses a contact address that has a port.
            self._signer = Vapid02(Vapid02.from_pem(pem).private_key, {"no-strict": True})
            self._pem = pem
            self._signatures.clear()
        return self._signer


async def _start(response: httpx.Response) -> bytes:
    """The start of a body, or as much of that as comes promptly."""
    body = b""
    with suppress(httpx.HTTPError, TimeoutError):
        async with asyncio.timeout(_REASON_SECONDS):
            async for chunk in response.aiter_raw():
                body += chunk
                if len(body) >= _MOST_REASON_BYTES:
                    break
    return body


def _reason(response: httpx.Response, body: bytes) -> str:
    """Microsoft's service gives its reason in a header, and the others in the body."""
    said = body or response.headers.get("x-wns-error-description", "").encode()
    return said[:_MOST_REASON_BYTES].decode(errors="replace").strip()


def retry_after(header: str) -> float:
    """The seconds that `Retry-After` asks for, as a number or as a date. 0 if it is neither."""
    with suppress(ValueError, OverflowError):
        if header.isdecimal():
            return float(header)
        if date := parsedate_tz(header):
            return max(0, mktime_tz(date) - time.time())
    return 0
