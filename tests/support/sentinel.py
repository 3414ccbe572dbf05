"""A real primary and its replica on loopback, watched by Sentinels, for tests to fail over."""

from contextlib import suppress

import redis

from tests.support.cluster import wait_until
from tests.support.processes import RedisServer

SERVICE = "games"


class Member(RedisServer):
    """Started from a configuration file, in which Sentinel records its role across restarts."""

    def __init__(self, folder, *lines, **options):
        super().__init__(folder, **options)
        self.file = self.folder / "redis.conf"
        self.file.write_text("".join(f"{line}\n" for line in lines))

    def command(self):
        program, *flags = super().command()
        return [program, str(self.file), *flags]

    def run(self, *command):
        with self.client() as client:
            return client.execute_command(*command)

    @property
    def is_primary(self):
        return self.run("ROLE")[0] == b"master"


class Watcher(Member):
    def command(self):
        program, file, *flags = super().command()
        settings = dict(zip(flags[::2], flags[1::2], strict=True))
        # A Sentinel refuses the settings about storing data.
        kept = [
            name for name in settings if name.startswith(("--bind", "--port", "--tls", "--req"))
        ]
        return [program, file, "--sentinel", *(w for name in kept for w in (name, settings[name]))]

    @property
    def primary_port(self):
        return int(self.run("SENTINEL", "GET-MASTER-ADDR-BY-NAME", SERVICE)[1])

    @property
    def is_ready(self):
        """Whether it could start a failover now."""
        with self.client() as client:
            flags = client.sentinel_master(SERVICE)["flags"]
            replicas = client.sentinel_slaves(SERVICE)
            client.sentinel_ckquorum(SERVICE)
        states = [(replica["flags"], replica["master-link-status"]) for replica in replicas]
        return flags == "master" and states == [("slave", "ok")]


class RedisSentinel:
    """Every method blocks. A primary that is silent for `down_after_ms` is replaced."""

    def __init__(
        self, folder, sentinels=3, down_after_ms=30_000, sentinel_password=None, **options
    ):
        first = Member(folder / "0", **options)
        self.nodes = [first, Member(folder / "1", f"replicaof 127.0.0.1 {first.port}", **options)]
        lines = [
            f"sentinel monitor {SERVICE} 127.0.0.1 {first.port} {sentinels // 2 + 1}",
            f"sentinel down-after-milliseconds {SERVICE} {down_after_ms}",
            f"sentinel failover-timeout {SERVICE} 3000",
            *([f"sentinel auth-pass {SERVICE} {first.password}"] if first.password else []),
        ]
        options["password"] = sentinel_password
        self.sentinels = [Watcher(folder / f"s{n}", *lines, **options) for n in range(sentinels)]
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        self.url = first.url.replace("://", "+sentinel://")
        self.url = self.url.replace(f"127.0.0.1:{first.port}", f"{hosts}/{SERVICE}")
        if sentinel_password:
            self.url += f"{'&' if '?' in self.url else '?'}sentinel_password={sentinel_password}"

    def __enter__(self):
        try:
            for node in self.nodes:
                node.start()
            wait_until(self._in_step)
            for sentinel in self.sentinels:
                self._start(sentinel)
            self.heal()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for server in self.nodes + self.sentinels:
            with suppress(AttributeError):
                server.kill()

    @property
    def primaries(self):
        return self.pair[:1]

    @property
    def pair(self):
        """The primary and its replica, once they are healed."""
        return sorted(self.nodes, key=lambda node: not node.is_primary)

    def fail_over(self):
        """Promote the replica, even though the primary may be well."""
        with suppress(redis.ResponseError):
            self.sentinels[-1].run("SENTINEL", "FAILOVER", SERVICE)

    def heal(self):
        """Start or thaw every server, and wait until all agree on a primary with its replica."""
        for server in self.nodes + self.sentinels:
            if server.process.poll() is None:
                server.thaw()
            else:
                self._start(server)
        wait_until(self._whole)

    def _start(self, server):
        server.start()
        if server in self.sentinels:
            # By default a Sentinel takes over ten seconds to correct a node's role, and does
            # nothing for thirty after it was paused, as it may be on a busy machine.
            periods = ("info-period", 200, "publish-period", 200, "tilt-period", 1000)
            server.run("SENTINEL", "DEBUG", *periods)

    def _in_step(self):
        return self.pair[0].run("INFO").get("slave0", {}).get("state") == "online"

    def _whole(self):
        port = self.pair[0].port
        return self._in_step() and all(
            s.is_ready and s.primary_port == port for s in self.sentinels
        )
