"""Diagnostics, which go through `logging` to standard error."""


def warn(module: str, message: object) -> None:
    """Log a warning under the name of `module`."""
    import logging  # imported late: it costs a fifteenth of start-up, and most runs log nothing

    logging.basicConfig(format="cabinet: %(message)s")
    logging.getLogger(module).warning("%s", message)
