"""Diagnostics, which go through `logging` to standard error."""


def warn(module: str, message: object) -> None:
    import logging  # late: it would be a fifteenth of a start, and most runs log nothing

    logging.basicConfig(format="cabinet: %(message)s")
    logging.getLogger(module).warning("%s", message)
