"""A user's text as one short line, for a terminal or a picture."""


def caption(text: str, length: int = 28) -> str:
    """Control characters go, because a terminal would act on them and XML cannot hold them."""
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return line if len(line) <= length else line[: length - 1] + "…"
