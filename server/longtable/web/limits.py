"""How much a client may send, each set well above what a real game needs."""

LARGEST_MESSAGE = 64 * 1024
"""Bytes in a frame or a request body. Past this it is refused with an error."""

LARGEST_FRAME_READ = 1024 * 1024
"""Past this a frame is not even read: the socket closes with code 1009."""

LONGEST_ID = 128
LONGEST_SECRET = 256
"""Code points in a seed, nonce, key or token."""

HELLO_SECONDS = 10
LONGEST_INVITATION = 400
SILENCE_SECONDS = 8
"""How long a request's body may stall."""

STORE_SECONDS = 10
"""How long a request waits for the store before it is answered with 503."""

COPY_SECONDS = 300
"""The same, for a request that works through a whole game."""

COMMANDS_IN_FLIGHT = 32
"""A socket with this many unanswered commands is not read until they are done."""
