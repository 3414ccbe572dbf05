"""The news and chat lines that one viewer may read."""

from typing import Any

from longtable.table.state import Report, Table


def has_news_since(table: Table, since: int) -> bool:
    reports, chat = table.reports, table.chat
    return bool((reports and reports[-1].seq > since) or (chat and chat[-1].seq > since))


def has_private_news_since(table: Table, since: int) -> bool:
    """Whether any seat's news differs from the spectators'."""
    for reports in (table.reports, table.chat):
        for report in reversed(reports):
            if report.seq <= since:
                break
            if report.news.audience is not None:
                return True
    return False


def news_since(table: Table, seat: int | None, since: int) -> list[dict[str, Any]]:
    """The recent news that this viewer may read, from records after `since`."""
    items = _visible(table.reports, seat, since)
    if table.chat and table.chat[-1].seq > since:
        items = sorted(items + _visible(table.chat, seat, since), key=lambda item: item["seq"])
    return items


def _visible(reports: tuple[Report, ...], seat: int | None, since: int) -> list[dict[str, Any]]:
    items = []
    for report in reversed(reports):
        if report.seq <= since:
            break
        if (news := report.news).reaches(seat):
            items.append({**news.details, "seq": report.seq, "type": news.type, "text": news.text})
    return items[::-1]
