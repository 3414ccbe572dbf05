"""Sending one encrypted, signed message to a push service (RFC 8030, 8291 and 8292)."""

import asyncio
import base64
import hashlib
import logging
import time
from collections.abc import Mapping
from enum import StrEnum

import http_ece
import httpx
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from longtable.push.services import Services
from longtable.push.subscriptions import Subscription
from longtable.store import Store

logger = logging.getLogger(__name__)

_MOST_SIGNATURES = 256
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
        self._http: httpx.AsyncClient | None = None
        self._signatures: dict[tuple[str, str], tuple[float, dict[str, str]]] = {}

    async def public_key(self) -> str:
        key = (await self._identity()).public_key
        point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return base64.urlsafe_b64encode(point).decode().rstrip("=")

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
            "content-encoding": "aes128gcm",
            "content-type": "application/octet-stream",
            "ttl": str(seconds),
            "urgency": "high",
            "topic": hashlib.sha256(f"{to.token_hash}{message['tag']}".encode()).hexdigest()[:32],
        }
        try:
            status = await self._post(url, body, headers)
        except (httpx.HTTPError, TimeoutError) as error:
            logger.warning("A push to %s failed: %s.", url.host, type(error).__name__)
            # Retry only if no connection was made. Otherwise the push may already have arrived.
            unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            return Delivery.BUSY if unsent else Delivery.FAILED
        if httpx.codes.is_success(status):
            return Delivery.SENT
        if status in (404, 410):
            return Delivery.GONE
        logger.warning("A push to %s failed: status %d.", url.host, status)
        return Delivery.BUSY if status == 429 or status >= 500 else Delivery.FAILED

    async def close(self) -> None:
        if self._http:
            await self._http.aclose()

    async def _post(self, url: httpx.URL, body: bytes, headers: dict[str, str]) -> int:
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
            # Reading an empty body lets the connection be reused. Other bodies are never read.
            if response.headers.get("content-length") == "0":
                await response.aread()
            return response.status_code

    async def _signature(self, audience: str, site: str) -> dict[str, str]:
        """The VAPID header. It is cached, as Apple asks that it be renewed at most hourly."""
        now, pair = time.time(), (audience, self._contact or site)
        expires, signed = self._signatures.get(pair, (0, {}))
        if expires < now + _SIGNATURE_SECONDS / 2:
            expires = int(now) + _SIGNATURE_SECONDS
            signed = (await self._identity()).sign({"aud": pair[0], "sub": pair[1], "exp": expires})
            if len(self._signatures) >= _MOST_SIGNATURES:
                self._signatures.clear()
            self._signatures[pair] = expires, signed
        return signed

    async def _identity(self) -> Vapid02:
        """The VAPID key. It is kept in the store, since every subscription is bound to it."""
        if self._signer is None:
            fresh = Vapid02(ec.generate_private_key(ec.SECP256R1()))
            kept = Vapid02.from_pem(
                await self._store.blobs.keep_setting("vapid", fresh.private_pem())
            )
            # py_vapid's strict check refuses a contact address that has a port.
            self._signer = Vapid02(kept.private_key, {"no-strict": True})
        return self._signer
