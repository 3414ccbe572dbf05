"""A push service on loopback, and the devices behind it.

Decrypting and verifying follow RFC 8291 and 8292, and share no code with what the server uses.
"""

import base64
import json
import secrets
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from longtable.push.services import Service
from longtable.web.settings import Settings
from tests.support.mock_http import mock_http


def _encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decode(text):
    return base64.urlsafe_b64decode(text + "==")


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


@dataclass
class Push:
    headers: dict
    message: dict

    def claims(self, server_key):
        """The claims of the VAPID token, after checking that `server_key` signed it."""
        token, named = self.headers["authorization"].removeprefix("vapid t=").split(",k=")
        assert named == server_key
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(_decode(signature)[at : at + 32]) for at in (0, 32))
        _public_key(_decode(server_key)).verify(
            encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256())
        )
        return json.loads(_decode(signed.partition(".")[2]))


class Device:
    def __init__(self, endpoint):
        self.endpoint = endpoint
        self.pushes = []
        self.answers = []
        """The service's status lines for its next pushes, or None to never answer. Then 201."""
        self.reason = b""
        """The body of the service's answers."""
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self._auth = secrets.token_bytes(16)
        keys = {"p256dh": _encode(self._point), "auth": _encode(self._auth)}
        self.subscription = {"endpoint": endpoint, "keys": keys}

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._point + sender)
        secret = secret.derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


@dataclass
class PushService:
    url: str = ""
    devices: dict = field(default_factory=dict)

    @property
    def settings(self):
        """Settings that allow a server to push to this service."""
        return Settings(push_services=(Service.named(self.url),))

    def new_device(self):
        path = f"/send/{secrets.token_hex(8)}"
        self.devices[path] = Device(self.url + path)
        return self.devices[path]

    def respond(self, received):
        device = self.devices[received.path]
        device.pushes.append(Push(received.headers, json.loads(device.decrypt(received.body))))
        return device.answers.pop(0) if device.answers else "201 Created", device.reason


@asynccontextmanager
async def push_service():
    service = PushService()
    async with mock_http(service.respond) as service.url:
        yield service


async def subscribe(http, seat, device, method="PUT", query=""):
    headers = {"authorization": f"Bearer {seat.token}"}
    path = f"/api/tables/{seat.code}/push{query}"
    return await http.request(method, path, json=device.subscription, headers=headers)
