"""Exports of any size, and downloads of them that nobody reads."""

import socket
from random import Random

from longtable.catalogue.catalogue import Catalogue
from tests.support.scribble import Scribble
from tests.support.table_driver import TableDriver

SCRIBBLE = Catalogue().add(Scribble())


def scribbled(pages, page_bytes=2000, **options):
    """A game of Scribble that one `stop` would end. Its pages are random, so they pack badly."""
    driver, random = TableDriver(SCRIBBLE, people=1, **options), Random(0)
    for _ in range(pages):
        driver.play(0, "write", page=random.randbytes(page_bytes // 2).hex())
    return driver


def ended(driver):
    driver.play(0, "stop")
    return driver.export()


def unread_download(port, path, *headers):
    """A socket that has asked for `path`, and has room for very little of the reply."""
    opened = socket.socket()
    opened.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    opened.connect(("127.0.0.1", port))
    opened.sendall("\r\n".join([f"GET {path} HTTP/1.1", "host: x", *headers, "", ""]).encode())
    return opened
