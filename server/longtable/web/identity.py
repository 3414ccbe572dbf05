"""Which profile a request speaks for: by a bearer token, or on our own pages by a cookie.

A browser has an HttpOnly cookie for each of its profiles, which outlasts Safari's clearing of what
scripts have stored. It counts only in a request that names its profile in `HEADER`. No other site
can send that header, as CORS never allows it, and the request's origin is checked besides.

A profile of a site's user counts only while that site says that the same user is signed in.
"""

from starlette.requests import Request
from starlette.responses import Response

from longtable.engine import Refusal
from longtable.people.profiles import Person, not_signed_in
from longtable.web.context import context_of
from longtable.web.guards.allowances import client_address
from longtable.web.guards.cookies import set_secret_cookie
from longtable.web.guards.origins import check_origin
from longtable.web.requests import bearer_token
from longtable.web.site.users import site_user

HEADER = "x-longtable-profile"
MOST_COOKIES = 24

_COOKIE = "longtable-profile-"


async def person_of(request: Request, token: str | None = None) -> Person | None:
    """The one place where a request is matched to a profile. None if it names none.

    `token` is one that came in the request's body.
    """
    if token is None and (id := request.headers.get(HEADER)):
        token = cookies_of(request).get(id, "")
    if token is None:
        return None
    context = context_of(request)
    try:
        person = await context.people.profiles.sign_in(token)
    except Refusal:
        # A right token is never refused, or one guest could lock a whole party out.
        context.admission.wrong_secrets.take(client_address(request))
        raise
    if person.profile.user is not None:
        user = await site_user(request) if is_own_page(request) else None
        if user is None or user.id != person.profile.user:
            raise not_signed_in()
    return person


async def required_person(request: Request) -> Person:
    if (person := await person_of(request, bearer_token(request))) is None:
        raise not_signed_in()
    return person


def is_own_page(request: Request) -> bool:
    """Whether the request asks to use cookies. It is refused if another site sent it."""
    if HEADER not in request.headers:
        return False
    try:
        check_origin(request.headers, [context_of(request).settings.public_origin or ""])
        if request.headers.get("sec-fetch-site", "same-origin") == "same-origin":
            return True
    except Refusal:
        pass
    raise Refusal("bad_origin", "Only this server's own pages may use its cookies.")


def cookies_of(request: Request) -> dict[str, str]:
    """The token for each profile's id."""
    cookies = request.cookies if is_own_page(request) else {}
    return {n.removeprefix(_COOKIE): token for n, token in cookies.items() if n.startswith(_COOKIE)}


def set_cookie(request: Request, response: Response, id: str, token: str | None) -> None:
    """With None, the cookie is removed. A program that is not our page gets no cookie."""
    if is_own_page(request):
        set_secret_cookie(request, response, _COOKIE + id, token)
