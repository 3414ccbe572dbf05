"""Setting a cookie that holds a secret, so that no script and no other site can use it."""

from starlette.requests import Request
from starlette.responses import Response

from longtable.web.addresses import root_path
from longtable.web.context import context_of

_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow."""


def set_secret_cookie(request: Request, response: Response, name: str, value: str | None) -> None:
    """With None, the cookie is removed."""
    # Behind a proxy the request may have come as http, though the browser's page is https.
    is_https = (
        request.url.scheme == "https"
        or request.headers.get("origin", "").startswith("https:")
        or context_of(request).settings.public_origin == f"https://{request.url.netloc}"
    )
    response.set_cookie(
        name,
        value or "",
        max_age=_SECONDS if value else 0,
        path=f"{root_path(request.scope)}/api",
        secure=is_https,
        httponly=True,
        samesite="strict",
    )
