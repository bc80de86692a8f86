from typing import Literal

from footwork.cli import app


def completion(shell: Literal["bash", "zsh", "fish", "powershell"], /) -> None:
    print(app.generate_completion(shell=shell))
