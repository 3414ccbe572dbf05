"""JSON replies, and the status that each refusal gets."""

import hashlib
from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from longtable.engine import Refusal
from longtable.engine.data.encoding import encode
from longtable.engine.language.phrases import say
from longtable.live.overload import NoRoom
from longtable.web.guards.allowances import OverLimit, overloaded
from longtable.web.language import reply_language

_STATUSES = {
    "bad_token": 401,
    "password_needed": 401,
    "bad_phrase": 401,
    "bad_link": 401,
    "bad_invitation": 401,
    "not_your_seat": 403,
    "not_organiser": 403,
    "watch_only": 403,
    "not_host": 403,
    "site_profile": 403,
    "bad_origin": 403,
    "not_finished": 403,
    "hints_off": 403,
    "unknown_table": 404,
    "unknown_game": 404,
    "unknown_pack": 404,
    "unknown_club": 404,
    "unknown_member": 404,
    "table_full": 409,
    "table_started": 409,
    "table_damaged": 409,
    "table_unplayable": 409,
    "rules_changed": 409,
    "table_set_aside": 409,
    "game_suspended": 409,
    "table_locked": 409,
    "table_too_long": 409,
    "seat_owned": 409,
    "too_many_profiles": 409,
    "too_many_clubs": 409,
    "club_full": 409,
    "last_organiser": 409,
    "claim_open": 409,
    "nobody_to_agree": 409,
    "removed": 409,
    "player_present": 409,
    "not_started": 409,
    "not_your_turn": 409,
    "paused": 409,
    "game_over": 409,
    "stale_prompt": 409,
    "no_hint": 409,
    "no_review": 409,
    "too_large": 413,
    "rate_limited": 429,
    "overloaded": 429,
    "draining": 503,
    "site_unavailable": 503,
    "store_unavailable": 503,
    "workers_unavailable": 503,
    "store_full": 507,
}


def reply(body: Mapping[str, object], status: int = 200) -> Response:
    encoded = encode(body, reply_language.get())
    return Response(encoded, status, {"cache-control": "no-store"}, "application/json")


def revalidated(request: Request, body: Mapping[str, object] | bytes) -> Response:
    """With an ETag, for a body that may change under the same address."""
    encoded = body if isinstance(body, bytes) else encode(body, reply_language.get())
    headers = {"cache-control": "no-cache", "etag": f'"{hashlib.sha256(encoded).hexdigest()}"'}
    if headers["etag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(encoded, headers=headers, media_type="application/json")


def store_unavailable() -> Refusal:
    return Refusal(
        "store_unavailable", say("The server cannot reach its store. Try again shortly.")
    )


def error_reply(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        code = "not_found" if error.status_code == 404 else "bad_request"
        response = _refusal_reply(Refusal(code, f"{error.detail}."), error.status_code)
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, NoRoom):
        error = overloaded("all_tables")
    if isinstance(error, MemoryError):
        error = overloaded("memory")
    refusal = error if isinstance(error, Refusal) else store_unavailable()
    response = _refusal_reply(refusal, _STATUSES.get(refusal.code, 400))
    if isinstance(refusal, OverLimit):
        response.headers["retry-after"] = str(refusal.seconds)
    return response


async def reply_to_error(request: Request, error: Exception) -> Response:
    return error_reply(error)


async def reply_to_fault(request: Request, error: Exception) -> Response:
    return _refusal_reply(Refusal("server_fault", say("Something went wrong in the server.")), 500)


def _refusal_reply(refusal: Refusal, status: int) -> Response:
    return reply({"error": {"code": refusal.code, "message": refusal.message}}, status)
