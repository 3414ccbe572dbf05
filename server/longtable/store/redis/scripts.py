"""What must happen in Redis in one step.

A script's first line makes Redis refuse it whole while it cannot write, so none stops halfway.
Those marked `allow-oom` free memory or need next to none, and run even when Redis is full.
"""

import hashlib

from longtable.store.interface import OUTAGES_KEPT, POSTS_KEPT
from longtable.store.redis.client.connecting import Command
from longtable.store.redis.compression import ENTRIES, MARK, MOST_RECORDS

LOADING: list[Command] = []
"""The commands that load every script into a node."""


def _script(source: str, flags: str = "") -> tuple[str, str]:
    """Register a script, and return the start of the command that runs it."""
    source = f"#!lua flags={flags}\n{source}" if flags else f"#!lua\n{source}"
    LOADING.append(("SCRIPT", "LOAD", source))
    return "EVALSHA", hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


# In a table's scripts, KEYS[1] is its log and ARGV[1] is the calling server.

_HEAD = """
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', '1')[1]
local id, hash = '0-0', ''
if last then id, hash = last[1], last[2][2] end
"""
_IS_COMPRESSED = f"hash:sub(1, {len(MARK)}) == '{MARK}'"
_ENDS_ELSEWHERE = f"id ~= ARGV[2] or (hash ~= ARGV[3] and hash ~= '{MARK}' .. ARGV[3])"
_COMPRESSED_STREAM = f"{_IS_COMPRESSED} and redis.call('XRANGE', KEYS[1], '-', '+') or {{}}"
_IS_FOLLOWED = "redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[1])[2] > 0"
_EXISTS = "redis.call('EXISTS', KEYS[1]) == 1"


def _tell_others(notice: str) -> str:
    """Publish only if another server follows the table.

    A follower subscribes to the table's channel and to one with its own name, so the two counts
    differ just when somebody else is listening.
    """
    return f"""
local listeners = redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[1], KEYS[1] .. ':' .. ARGV[1])
if listeners[2] > listeners[4] then redis.call('SPUBLISH', KEYS[1], ARGV[1] .. {notice}) end
"""


# XADD alone is no compare-and-append: it accepts a gap, and knows nothing of the chain hash.
APPEND = _script(f"""{_HEAD}
if id ~= ARGV[2] or hash ~= ARGV[3] then
  return {_IS_COMPRESSED} and ARGV[2] ~= '0-0' and 3 or 1
end
local key = ARGV[7]
if key and redis.call('SADD', KEYS[2], key) == 0 then return 2 end
local added = redis.pcall('XADD', KEYS[1], ARGV[4], 'hash', ARGV[5], 'body', ARGV[6])
if added ~= ARGV[4] then
  if key then redis.call('SREM', KEYS[2], key) end
  return added
end
{_tell_others("' log ' .. added")}
return 0
""")

LENGTH = _script(
    f"""
local length = redis.call('XLEN', KEYS[1])
if length ~= {ENTRIES} then return length end
{_HEAD}
return {_IS_COMPRESSED} and tonumber(id:match('%d+')) or length
""",
    "no-writes",
)

IS_COMPRESSED = _script(f"{_HEAD}return {_IS_COMPRESSED}", "no-writes")

HAS_KEY = _script(
    f"""{_HEAD}
return {{redis.call('SISMEMBER', KEYS[2], ARGV[2]), {_COMPRESSED_STREAM}}}
""",
    "no-writes",
)

DELETE = _script(
    f"""
if ARGV[2] then
  {_HEAD}
  if {_ENDS_ELSEWHERE} then return 0 end
end
{_tell_others("' log '")}
redis.call('UNLINK', unpack(KEYS))
return 1
""",
    "allow-oom",
)

COPY = _script(
    f"""{_HEAD}
return {{id, hash, redis.call('SMEMBERS', KEYS[2]), redis.call('HGETALL', KEYS[3]),
  redis.call('HGETALL', KEYS[4]), {_COMPRESSED_STREAM}}}
""",
    "no-writes",
)

# After the expected head come four counted lists: entries, keys, post fields and notes.
INSTALL = _script(f"""{_HEAD}
if {_ENDS_ELSEWHERE} then return 0 end
redis.call('UNLINK', unpack(KEYS))
local at = 4
local function each(width, store)
  local first = at + 1
  at = first + width * ARGV[at]
  for n = first, at - 1, width do store(unpack(ARGV, n, n + width - 1)) end
end
each(3, function(id, hash, body) redis.call('XADD', KEYS[1], id, 'hash', hash, 'body', body) end)
each(1, function(key) redis.call('SADD', KEYS[2], key) end)
each(2, function(name, value) redis.call('HSET', KEYS[3], name, value) end)
each(2, function(name, value) redis.call('HSET', KEYS[4], name, value) end)
{_tell_others("' all '")}
return 1
""")

IS_COMPRESSIBLE = _script(
    f"""
if {_IS_FOLLOWED} then return false end
local length = redis.call('XLEN', KEYS[1])
if length ~= {ENTRIES} then return length > {ENTRIES} and length <= {MOST_RECORDS} end
return redis.call('EXISTS', KEYS[2]) == 1
""",
    "no-writes",
)

# In the next two, KEYS[2] is the set of keys, and ARGV[4] counts the keys that follow it. The rest
# are the new stream's entries. Redis does not undo a script that fails, so that stream is built in
# KEYS[3], and nothing is removed until it is whole. It is copied, not renamed, as a copy does not
# have the 4 kB that Redis sets aside for a stream to grow into.
_REPLACE_STREAM = """
redis.call('UNLINK', KEYS[3])
for n = 5 + ARGV[4], #ARGV, 3 do
  redis.call('XADD', KEYS[3], ARGV[n], 'hash', ARGV[n + 1], 'body', ARGV[n + 2])
end
redis.call('COPY', KEYS[3], KEYS[1], 'REPLACE')
redis.call('UNLINK', KEYS[3])
"""

COMPRESS = _script(
    f"""{_HEAD}
if {_ENDS_ELSEWHERE} or {_IS_FOLLOWED} then return 0 end
if not ({_IS_COMPRESSED}) then
  -- A restore may have put the same log here with other keys.
  if redis.call('SCARD', KEYS[2]) ~= tonumber(ARGV[4]) then return 0 end
  for n = 5, 4 + ARGV[4] do
    if redis.call('SISMEMBER', KEYS[2], ARGV[n]) == 0 then return 0 end
  end
  {_REPLACE_STREAM}
  redis.call('UNLINK', KEYS[2])
end
redis.call('UNLINK', KEYS[4])
return 1
""",
    "allow-oom",
)

# ARGV[2] and ARGV[3] are the id and the body of the entry that was decompressed.
DECOMPRESS = _script(f"""
local held = redis.call('XRANGE', KEYS[1], ARGV[2], ARGV[2])[1]
if not held or held[2][4] ~= ARGV[3] then return end
for n = 5, 4 + ARGV[4] do redis.call('SADD', KEYS[2], ARGV[n]) end
{_REPLACE_STREAM}
""")

SAVE_SNAPSHOT = _script(f"""
if {_EXISTS} then
  redis.call('ZREMRANGEBYSCORE', KEYS[2], ARGV[2], ARGV[2])
  redis.call('ZADD', KEYS[2], ARGV[2], ARGV[3])
end
""")

POST = _script(f"""
if not ({_EXISTS}) then return 0 end
local channel = ARGV[2] .. '\\n'
local old = redis.call('HGET', KEYS[2], channel .. 'n:' .. ARGV[3])
if old then return tonumber(old) end
local n = redis.call('HINCRBY', KEYS[2], channel .. 'last', 1)
local gone = n - {POSTS_KEPT}
local key = redis.call('HGET', KEYS[2], channel .. 'key:' .. gone)
if key then
  redis.call('HDEL', KEYS[2], channel .. 'n:' .. key, channel .. 'key:' .. gone,
    channel .. 'body:' .. gone)
end
redis.call('HSET', KEYS[2], channel .. 'n:' .. ARGV[3], n, channel .. 'key:' .. n, ARGV[3],
  channel .. 'body:' .. n, ARGV[4])
{_tell_others("' post ' .. ARGV[2]")}
return n
""")

POSTS = _script(
    f"""
local channel, found = ARGV[2] .. '\\n', {{}}
local last = tonumber(redis.call('HGET', KEYS[2], channel .. 'last') or 0)
for n = math.max(tonumber(ARGV[3]), last - {POSTS_KEPT}, 0) + 1, last do
  local body = redis.call('HGET', KEYS[2], channel .. 'body:' .. n)
  if body then found[#found + 1] = {{n, body}} end
end
return found
""",
    "no-writes",
)

SET_NOTE = _script(f"""
if not ({_EXISTS}) then return end
redis.call('HSET', KEYS[2], ARGV[2], ARGV[3])
{_tell_others("' all '")}
""")

SET_PRESENT = _script(
    f"""
local report = {_EXISTS} and ARGV[2] or false
if redis.call('HGET', KEYS[2], ARGV[1]) == report then return end
if report then redis.call('HSET', KEYS[2], ARGV[1], report)
else redis.call('HDEL', KEYS[2], ARGV[1]) end
{_tell_others("' present '")}
""",
    "allow-oom",
)

# The remaining scripts do not belong to a table.

KEEP_SETTING = _script(
    """
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
return redis.call('HGET', KEYS[1], ARGV[1])
""",
    "allow-oom",
)

RANK_WIDTH = 16

# The arguments come in threes: a key, what it must hold and what it is to hold. '' is nothing.
WRITE_DOCUMENTS = _script(f"""
for n = 1, #ARGV, 3 do
  if (redis.call('HGET', KEYS[1], ARGV[n]) or '') ~= ARGV[n + 1] then return 0 end
end
for n = 1, #ARGV, 3 do
  local key, old, new = unpack(ARGV, n, n + 2)
  if old ~= '' then redis.call('ZREM', KEYS[2], old:sub(1, {RANK_WIDTH + 1}) .. key) end
  if new == '' then redis.call('HDEL', KEYS[1], key)
  else
    redis.call('HSET', KEYS[1], key, new)
    redis.call('ZADD', KEYS[2], 0, new:sub(1, {RANK_WIDTH + 1}) .. key)
  end
end
return 1
""")

PAGE_OF_DOCUMENTS = _script(
    f"""
local found = redis.call('ZREVRANGEBYLEX', KEYS[2], ARGV[1], ARGV[2], 'LIMIT', 0, ARGV[3])
for n, member in ipairs(found) do
  local key = member:sub({RANK_WIDTH + 2})
  found[n] = {{key, redis.call('HGET', KEYS[1], key)}}
end
return found
""",
    "no-writes",
)

CLAIM_DUE = _script(
    """
local come = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, due in ipairs(come) do redis.call('ZADD', KEYS[1], ARGV[2], due) end
return come
""",
    "allow-oom",
)

# A last pulse that lies ahead shows that the clock went back, unless another server has just
# written it: that one's clock is merely ahead, and going back would make its every pulse an outage.
PULSE = _script(f"""
local now, gap, time = tonumber(ARGV[1]), tonumber(ARGV[2]), redis.call('TIME')
time = time[1] * 1000 + math.floor(time[2] / 1000)
local last, by, written = unpack(redis.call('HMGET', KEYS[1], 'last', 'by', 'written'))
if last and last - now > gap and (by == ARGV[3] or math.abs(time - (written or 0)) > gap) then
  local fields, latest = redis.call('HGETALL', KEYS[1]), 0
  for n = 1, #fields, 2 do
    local ended = tonumber(fields[n]) and tonumber(string.match(fields[n + 1], ' (%d+)')) or 0
    if ended > now then redis.call('HDEL', KEYS[1], fields[n])
    else latest = math.max(latest, ended) end
  end
  redis.call('HSET', KEYS[1], 'ended', latest)
  for _, due in ipairs(redis.call('ZRANGEBYSCORE', KEYS[2], '(' .. ARGV[1], '+inf')) do
    redis.call('ZADD', KEYS[2], ARGV[1], ARGV[1] .. string.match(due, ' .*'))
  end
  last = false
end
if last and now - last > gap then
  local n = redis.call('HINCRBY', KEYS[1], 'outages', 1)
  redis.call('HSET', KEYS[1], n % {OUTAGES_KEPT}, last .. ' ' .. ARGV[1], 'ended', ARGV[1])
end
if not last or now > tonumber(last) then
  redis.call('HSET', KEYS[1], 'last', ARGV[1], 'by', ARGV[3], 'written', time)
end
return tonumber(redis.call('HGET', KEYS[1], 'ended') or 0)
""")

# Timed by Redis's clock, so the servers' clocks need not agree.
LEASE = _script(
    """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local lapsed = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]) or 0) <= now
if ARGV[2] ~= '0' then redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1]) end
local alive = redis.call('ZRANGEBYSCORE', KEYS[1], now + 1, '+inf')
local late = redis.call('ZRANGEBYSCORE', KEYS[1], now - ARGV[3] + 1, now)
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - ARGV[3])
return {lapsed and 1 or 0, alive, late}
""",
    "allow-oom",
)

WRITABLE = _script("return 1")
"""Refused, like any write, by a node that is full, read-only or unable to save."""

BARRIER = "#!lua flags=allow-oom\nreturn redis.call('SET', KEYS[1], '')"
