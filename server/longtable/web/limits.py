"""How much a client may send, each set well above what a real game needs."""

LARGEST_MESSAGE = 64 * 1024
"""Bytes in a frame or a request body. Past this it is refused with an error."""

LARGEST_FRAME_READ = 1024 * 1024
"""Past this a frame is not even read: the socket closes with code 1009."""

LONGEST_ID = 128
LONGEST_SECRET = 256
"""Code points in a seed, nonce, key or token."""

HELLO_SECONDS = 10
STORE_SECONDS = 10
"""How long a request waits for the store before it is answered with 503."""

COMMANDS_IN_FLIGHT = 32
"""A socket with this many unanswered commands is not read until they are done."""
