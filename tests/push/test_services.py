"""The allow-list, as a pure check. Nothing is sent to any of these."""

import pytest

from longtable.push.services import Service, Services

LISTED = ("push.example.org", "*.relay.example.org:8443", "http://127.0.0.1:9000")
SERVICES = Services(map(Service.named, LISTED))


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/abc:def",
        "https://FCM.googleapis.com:443/wp/abc",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com/abc",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb",
        "https://push.example.org/abc",
        "https://eu.relay.example.org:8443/abc",
        "http://127.0.0.1:9000/abc",
    ],
)
def test_known_and_listed_services_are_allowed(endpoint):
    assert SERVICES.allows(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/abc",
        "https://fcm.googleapis.com:8443/abc",
        "https://storage.googleapis.com/abc",
        "https://fcm.googleapis.com.example.net/abc",
        "https://fcm.googleapis.com@example.net/abc",
        "https://user@fcm.googleapis.com/abc",
        "https://example.net\\.push.apple.com/abc",
        "https://example.net%2f.push.apple.com/abc",
        "https://example.net#.push.apple.com/abc",
        "https://example.net/?.push.apple.com",
        "https://notpush.apple.com/abc",
        "https://.push.apple.com/abc",
        "https://web.push.apple.com/a\r\nhost: example.net",
        "https://a.push.example.org/abc",
        "https://relay.example.org:8443/abc",
        "http://127.0.0.1:9001/abc",
        "http://localhost:9000/abc",
        "https://192.0.2.1/abc",
        "https://[::1]/abc",
        "https://xn--/abc",
        "file:///abc",
        "//fcm.googleapis.com/abc",
        "",
    ],
)
def test_other_endpoints_are_refused(endpoint):
    assert not SERVICES.allows(endpoint)


def test_this_machine_is_not_allowed_unless_listed():
    assert not Services().allows("http://127.0.0.1:9000/abc")


@pytest.mark.parametrize(
    "entry", ["", "*", "*.", "a.example/path", "ftp://a.example", "a b", "a:x"]
)
def test_an_invalid_allow_list_entry_is_refused(entry):
    assert Service.named(entry) is None
