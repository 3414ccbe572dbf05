"""`longtable dev` on loopback, and an author's edits."""

from pathlib import Path

from tests.support.processes import LONGTABLE, Process, is_healthy


class DevServer(Process):
    def __init__(self, folder: Path, game: Path) -> None:
        super().__init__(folder)
        self.game = game
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        return [*LONGTABLE, "dev", str(self.game), "--port", str(self.port)]

    def answers(self) -> bool:
        return is_healthy(self.url)

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()


def edit(file: Path, before: str, after: str) -> int:
    """Returns the number of the line at which the edit begins."""
    text = file.read_text(encoding="utf-8")
    line = text[: text.index(before)].count("\n") + 1
    file.write_text(text.replace(before, after, 1), encoding="utf-8")
    return line
