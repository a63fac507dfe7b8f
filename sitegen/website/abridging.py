"""What is written once but shown many times is cut short, so that pages grow with their source."""

LONGEST_MENTION = 200


def abridged(text: str, longest: int = LONGEST_MENTION) -> str:
    """Both ends stay, since generated ids differ at the end."""
    if len(text) <= longest:
        return text
    half = longest // 2
    return f"{text[: half - 1]}…{text[-half:]}"
