"""For text that is only ever English. What players read uses `messages.plural`."""


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
